"""Watches every `Game` in the process, so that a search on a private one is seen too."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, wraps
from pathlib import Path
from typing import Any

from editor import resources
from editor.game.grid import Cell
from editor.game.rules import Status
from editor.resources import resource_folder
from editor.solvers.game import Game, State, Transition
from editor.solvers.traces import recorded_game
from editor.solvers.traces.recorded_game import RecordedGame, Stopped

_EFFORT_OF_A_STEP = 0.25


@dataclass(slots=True)
class Calls:
    """What one run asked of its games."""

    most_effort: float = float("inf")
    withheld: Cell | None = None
    effort: float = 0
    reached_exit: bool = False
    used_our_search: bool = False


class GameWatch:
    """Counts a solver's calls to any `Game`, including those that it makes for itself.

    Making one changes the classes until it is closed.
    """

    def __init__(self) -> None:
        self.calls = Calls()
        self._originals: list[tuple[type[Game], str, Any]] = []
        for kind in Game, RecordedGame:
            self._count(kind, "successors", 1, lambda found: [state for _, state in found])
            self._count(kind, "step", _EFFORT_OF_A_STEP, lambda state: [state])
        transitions = Game._transitions

        def offered(game: Game, cell: Cell) -> dict[str, Transition]:
            ways = transitions(game, cell).items()
            return {move: way for move, way in ways if way[0] != self.calls.withheld}

        self._replace(Game, "_transitions", offered)

    def close(self) -> None:
        for kind, name, method in self._originals:
            setattr(kind, name, method)

    def _replace(self, kind: type[Game], name: str, method: Callable[..., Any]) -> None:
        self._originals.append((kind, name, getattr(kind, name)))
        setattr(kind, name, method)

    def _count(
        self, kind: type[Game], name: str, effort: float, states_in: Callable[[Any], list[State]]
    ) -> None:
        method = getattr(kind, name)

        @wraps(method)
        def counted(*arguments: Any, **named: Any) -> Any:
            calls, caller = self.calls, sys._getframe(1).f_code.co_filename
            if caller == recorded_game.__file__:  # It is passing on a call that has been counted.
                return method(*arguments, **named)
            calls.effort += effort
            if calls.effort > calls.most_effort:
                raise Stopped
            calls.used_our_search |= _is_ours(caller)
            result = method(*arguments, **named)
            calls.reached_exit |= any(each.status == Status.WIN for each in states_in(result))
            return result

        self._replace(kind, name, counted)


@cache
def _is_ours(file: str) -> bool:
    folders = Path(resources.__file__).parent, resource_folder("assets")
    return file != __file__ and any(map(Path(file).is_relative_to, folders))
