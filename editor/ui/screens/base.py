"""What a mode's screen does. Input and time change it; drawing only reads."""

from abc import ABC, abstractmethod

from pygame import Event

from editor.ui.commands import Command
from editor.ui.context import Context
from editor.ui.controls import Controls
from editor.ui.layout import Layout


class Screen(ABC):
    shows_board = True

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def commands(self) -> list[Command]: ...

    @abstractmethod
    def draw(self, controls: Controls, layout: Layout) -> None: ...

    @abstractmethod
    def status(self) -> str:
        """A line of advice for the status bar."""

    @property
    def animating(self) -> bool:
        return False

    def settle(self) -> None:
        """Complete any gesture in progress."""

    def handle(self, event: Event) -> None:
        """Pointer input that no control wanted."""

    def update(self, elapsed: float) -> None:
        pass
