"""Defines what the window asks of a mode. Input and time change it, and drawing only reads."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from pygame import Event, Rect

from editor.drawing.legend import Key
from editor.game.grid import Cell
from editor.ui.kit.column import Column, Scroller
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.workspace.gallery.set_export import SetExport
from editor.workspace.viewing.pause import Pause


@dataclass(frozen=True, slots=True)
class Highlights:
    """Holds the few facts that a presentation shows beside the board."""

    health: int | None = None
    figures: dict[str, str] = field(default_factory=dict)
    keys: Sequence[Key] = ()
    checks: Sequence[tuple[str, bool | None]] = ()
    """Each is a sentence and whether it passes. None marks a warning."""
    prompt: str = ""
    """This says what the keys do now, where that is unusual."""
    details: Callable[[Column], None] | None = None
    """This draws more about the picture, such as a search's queue."""
    scroller: Scroller | None = None
    """A mode that pages through its details gives its own."""


class Mode(ABC):
    name: ClassVar[str]
    """Commands and lessons refer to the mode by this name."""
    about: ClassVar[Literal["tab", "level set", "its own"]] = "tab"
    """The mode shows the open tab, the gallery's level set, or levels of its own."""
    opens_selected_level: ClassVar[bool] = False
    """If true, coming here from the gallery opens the selected level in a tab first."""
    draws_regions: ClassVar[bool] = False
    """If true, the sides aren't cleared each frame: the mode draws them with `Controls.region`."""

    @abstractmethod
    def commands(self) -> list[Command]: ...

    @abstractmethod
    def draw(self, controls: Controls, layout: Layout) -> None: ...

    @abstractmethod
    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        """Draws the board without the panels, which is all that a presentation shows."""

    @property
    def tells_route(self) -> bool:
        """Returns whether a presentation keeps room under the picture for `draw_stops`."""
        return False

    def draw_stops(self, controls: Controls, area: Rect, keys: Sequence[Key]) -> None:
        """Draws the strip of stops of the route in the picture, whose legend is `keys`."""

    @property
    def shows_board(self) -> bool:
        """Returns whether there is a board that can be pointed at, zoomed and panned."""
        return True

    def is_emptied(self, cell: Cell) -> bool:
        """Returns whether the level's sprite on this cell has gone from the picture."""
        return False

    @property
    def lists_pack(self) -> bool:
        """Returns whether there is room beside the board for an open pack's levels."""
        return self.opens_selected_level

    def list_area(self, controls: Controls, layout: Layout) -> Rect:
        return layout.pack_list(layout.board_stops_and_strip()[0])

    @property
    def wants_width(self) -> bool:
        return False

    @abstractmethod
    def status(self) -> str:
        """Returns a line of advice for the status bar."""

    @property
    def animating(self) -> bool:
        return False

    def view_settings(self) -> dict[str, Any]:
        """Returns what it takes to set this view up again, as a lesson's step does.

        Raises InputError if that can't be done.
        """
        return {}

    def advance(self, first: Pause, last: Pause, direction: int) -> bool:
        """Moves by one between two pauses. Returns False if it can go no further."""
        return False

    def progress(self, first: Pause, last: Pause) -> tuple[int, int] | None:
        """Returns which of the places between two pauses is on show, from 1, and their number."""
        return None

    @property
    def level_set_export(self) -> Callable[[], SetExport] | None:
        """A function that collects the levels on show for a contact sheet or a plot, if any are."""
        return None

    def leave(self) -> None:
        pass

    def settle(self) -> None:
        """Completes any gesture in progress."""

    def handle(self, event: Event) -> None:
        """Handles pointer input that no control took."""

    def update(self, elapsed: float) -> None:
        pass
