"""One table of commands feeds the menus, buttons, shortcuts, tooltips and help."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from editor.ui.kit import keys

Action = Callable[[], object]


@dataclass(frozen=True, slots=True)
class Command:
    id: str
    title: str
    run: Action
    keys: tuple[str, ...] = ()
    icon: str | None = None
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    mode: str | None = None
    """The only mode in which it works, if there is one."""
    repeats: bool = False
    """Fires again while its key is held."""
    when_held: Action | None = None
    """What it does then, if not the same."""
    while_typing: bool = False
    during_gesture: bool = False
    """Leaves a stroke in progress alone. Any other command completes it first."""
    priority: int = 0
    """Of the enabled commands with one key, the highest gets it."""

    @property
    def shortcut(self) -> str:
        return keys.shown(keys.handiest_first(self.keys)[0]) if self.keys else ""

    @property
    def tip(self) -> str:
        return f"{self.title.rstrip('…')} ({self.shortcut})" if self.keys else self.title


class Commands:
    def __init__(self, mode: Callable[[], str], settle: Action) -> None:
        self._mode = mode
        self._settle = settle
        self._table: dict[str, Command] = {}

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            assert command.id not in self._table, command.id
            self._table[command.id] = command

    def __getitem__(self, command_id: str) -> Command:
        return self._table[command_id]

    def __iter__(self) -> Iterator[Command]:
        return iter(self._table.values())

    def available(self, command: Command) -> bool:
        return command.mode in (None, self._mode()) and bool(command.enabled())

    def for_chord(self, chord: str) -> Command | None:
        """A mode's own command comes before a general one with the same key."""
        bound = [each for each in self if chord in each.keys and each.mode in (None, self._mode())]
        return min(
            bound,
            key=lambda each: (not each.enabled(), -each.priority, not each.mode),
            default=None,
        )

    def run(self, command: Command, held: bool = False) -> None:
        if not command.during_gesture:
            self._settle()
        if self.available(command):
            (command.when_held if held and command.when_held else command.run)()
