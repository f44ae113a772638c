"""Defines how a feature takes part in the window, beyond having a mode or a panel."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout


@dataclass(frozen=True, slots=True)
class StatusButton:
    label: str
    tip: str
    action: Callable[[], object] = field(compare=False)


class Plugin:
    """Lets a feature take part in the window.

    It is made at launch, with the `Context` as its one argument. Every method is optional.
    """

    suffixes: tuple[str, ...] = ()
    """The Open dialog lists these files too, which `open` takes."""

    def commands(self) -> list[Command]:
        """Returns the feature's commands.

        This is called once, at the first key or menu, so it is the place for slow imports.
        """
        return []

    def update(self) -> None:
        """Does the feature's work for one frame, before the mode is updated."""

    def close(self) -> None:
        pass

    def offers(self, mode: str) -> bool:
        """Returns False to hide a mode's button, while that mode has nothing to show."""
        return True

    def open(self, path: Path) -> bool:
        """Returns True if it has taken a file or folder that the user opened or dropped."""
        return False

    def paste(self, text: str) -> bool:
        """Returns True if it has taken pasted text that is no level."""
        return False

    @property
    def status_button(self) -> StatusButton | None:
        return None

    def draw_card(self, controls: Controls, layout: Layout) -> Layout:
        """Draws above the mode's right-hand panel, and returns the layout that is left."""
        return layout

    def draw_presentation(self, controls: Controls) -> None:
        """Draws the whole window, while the shell is presenting."""
