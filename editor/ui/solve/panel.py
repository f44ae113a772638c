"""Defines what a feature can add to Solve."""

from editor.ui.kit.column import Column
from editor.ui.kit.commands import Command


class SolvePanel:
    """A section above the solver's answer. It is made with the `Context`, and a source of jobs."""

    def commands(self) -> list[Command]:
        return []

    def update(self) -> None:
        pass

    @property
    def tells_the_outcome(self) -> bool:
        """Whether it says how the solver does on the open level, so that a view needn't."""
        return False

    def draw(self, column: Column, has_failed: bool) -> None:
        """Draws the feature's part of the Solve panel.

        `has_failed` says whether the chosen solver is wrong on the open level.
        """
