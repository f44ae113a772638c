"""Defines the base class of the modes. Input and time change a screen, and drawing only reads."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from pygame import Event, Rect

from editor.drawing.legend import Key
from editor.game.errors import InputError
from editor.ui.common.context import Context
from editor.ui.kit.column import Column
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.workspace.jobs.job import Job, Subject
from editor.workspace.lessons.steps import MODES, Cue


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


class Screen(ABC):
    name: ClassVar[str]
    """Commands and lessons refer to the mode by this name."""
    about: ClassVar[Literal["tab", "level set", "lineage"]] = "tab"
    """The mode shows the open tab, the gallery's level set, or the generations' lineage."""
    opens_selected_level: ClassVar[bool] = False
    """If true, coming here from the gallery opens the selected level in a tab first."""
    draws_regions: ClassVar[bool] = False
    """If true, the sides aren't cleared each frame: the mode draws them with `Controls.region`."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._jobs: list[Job[Any]] = []

    def new_job(self) -> Job[Any]:
        """Returns a job that is dropped whenever the user leaves this mode."""
        about = self.context.tab_on_show if self.about == "tab" else Subject
        self._jobs.append(self.context.scheduler.new_job(about=about))
        return self._jobs[-1]

    def leave(self) -> None:
        for job in self._jobs:
            job.drop()

    @abstractmethod
    def commands(self) -> list[Command]: ...

    @abstractmethod
    def draw(self, controls: Controls, layout: Layout) -> None: ...

    @abstractmethod
    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        """Draws the board without the panels, which is all that a presentation shows."""

    @property
    def shows_board(self) -> bool:
        """Returns whether there is a board that can be pointed at, zoomed and panned."""
        return True

    @property
    def wants_width(self) -> bool:
        return False

    @abstractmethod
    def status(self) -> str:
        """Returns a line of advice for the status bar."""

    @property
    def animating(self) -> bool:
        return False

    def as_cue(self) -> Cue:
        """Returns what a lesson's step needs to show this view again. Raises InputError."""
        if self.name not in MODES:
            raise InputError(f"a lesson can't show {self.name.title()}")
        return Cue(self.name)

    def advance(self, cue: Cue, direction: int) -> bool:
        """Moves by one between the cue's two pauses. Returns False if it can go no further."""
        return False

    def settle(self) -> None:
        """Completes any gesture in progress."""

    def handle(self, event: Event) -> None:
        """Handles pointer input that no control took."""

    def update(self, elapsed: float) -> None:
        pass
