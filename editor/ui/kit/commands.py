"""One table of commands feeds the menus, buttons, shortcuts, tooltips and help."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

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
    """If this is set, the command works only in that mode."""
    repeats: bool = False
    """If true, the command runs again while its key is held."""
    when_held: Action | None = None
    """If this is set, those repeats run it in the place of `run`."""
    while_typing: bool = False
    during_gesture: bool = False
    """If true, the command leaves a stroke in progress alone. Others complete it first."""
    priority: int = 0
    """When enabled commands share a key, the one with the highest priority gets it."""

    @property
    def shortcut(self) -> str:
        return keys.shown(keys.easiest_first(self.keys)[0]) if self.keys else ""

    @property
    def tip(self) -> str:
        return f"{self.title.rstrip('…')} ({self.shortcut})" if self.keys else self.title


class Commands:
    def __init__(self, mode: Callable[[], str], settle: Action) -> None:
        """Makes an empty table of commands.

        `settle` completes any gesture or typing that is in progress.
        """
        self._mode, self._settle = mode, settle
        self._groups: list[tuple[Callable[[], list[Command]], str | None]] = []
        self._table: dict[str, Command] = {}

    def add(self, build: Callable[[], list[Command]], mode: str | None = None) -> None:
        """Adds a group of commands, which is built once, when one of them is first looked for.

        Building may import a whole mode, so a lookup tries the groups of other modes last.
        """
        self._groups.append((cache(build), mode))

    def __getitem__(self, command_id: str) -> Command:
        if command_id not in self._table:
            for build, _ in sorted(self._groups, key=lambda it: it[1] not in (None, self._mode())):
                self._table |= {command.id: command for command in build()}
                if command_id in self._table:
                    break
        return self._table[command_id]

    def __iter__(self) -> Iterator[Command]:
        return (command for build, _ in self._groups for command in build())

    def available(self, command: Command) -> bool:
        return command.mode in (None, self._mode()) and bool(command.enabled())

    def for_chord(self, chord: str) -> Command | None:
        """Returns the command for a key. A mode's own command comes before a general one."""
        here = None, self._mode()
        nearby = (each for build, mode in self._groups if mode in here for each in build())
        best = None
        for commands in (nearby, self) if chord else ():
            best = min(
                (each for each in commands if chord in each.keys and each.mode in here),
                key=lambda each: (not each.enabled(), -each.priority, not each.mode),
                default=None,
            )
            if best and best.enabled():
                break
        return best

    def run(self, command: Command, held: bool = False) -> None:
        if not command.during_gesture:
            self._settle()
        if self.available(command):
            (command.when_held if held and command.when_held else command.run)()
