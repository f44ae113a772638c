"""Defines what a feature can add to Edit."""

from pygame import Rect

from editor.ui.common.mode import Highlights
from editor.ui.kit.column import Column
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls


class EditPanel:
    """A section under the verdicts. It is made with the `Context`, and a source of jobs."""

    def commands(self) -> list[Command]:
        return []

    def update(self, elapsed: float) -> None:
        pass

    @property
    def state(self) -> object:
        """All that `draw` reads, since the panel is drawn only when this changes."""
        return None

    def draw(self, column: Column) -> None:
        pass

    @property
    def blocks_painting(self) -> str:
        """While this is a sentence, the panel stands alone, and a click on the board shows that."""
        return ""

    def draw_preview(self, controls: Controls, area: Rect) -> Highlights | None:
        """Draws another level in the place of the open one, or returns None."""
        return None
