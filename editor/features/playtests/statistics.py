"""What many attempts at one level add up to, and the moves at which their games were lost."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from editor.analysis.difficulty import difficulty
from editor.features.playtests.attempts import StandingMoves, replayed
from editor.game.cell_set import CellSet
from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import State, Status, start_state
from editor.game.tiles import Tile
from editor.search.budget import Budget, Spent
from editor.search.losing import win_left

SECONDS = 10
"""The searches of one level share this time."""
_SHARE_A_QUESTION = 0.2
_replayed = lru_cache(maxsize=4096)(replayed)  # A live class is summarised again and again.


class WinnableStates:
    """Tells whether a win is left from a state, and remembers it from attempt to attempt.

    An answer of None means undecided.
    """

    def __init__(self, grid: Grid, budget: Budget) -> None:
        self._grid, self._budget = grid, budget
        self._treasure = CellSet(grid.find(Tile.TREASURE))
        self._searchable = grid.has_ends
        self._known: dict[tuple[int, CellSet], bool | None] = {}
        if not grid.count(Tile.EXIT):
            self.learn(start_state(grid), False)

    def _key(self, state: State) -> tuple[int, CellSet]:
        """Returns the part of a state that decides whether a win is left.

        Cleared ground is free to cross, so neither the place nor the treasure matters.
        """
        return state.health, state.taken.without(self._treasure)

    def learn(self, state: State, winnable: bool) -> None:
        self._known[self._key(state)] = winnable

    def of(self, state: State) -> bool | None:
        if state.status is Status.LOSE:
            return False
        if (key := self._key(state)) not in self._known:
            self._known[key] = self._search(state)
        return self._known[key]

    def _search(self, state: State) -> bool | None:
        if not self._searchable or self._budget.seconds_left <= 0:
            return None
        try:
            return win_left(self._budget.share(_SHARE_A_QUESTION), self._grid, state)
        except Spent:
            return None

    def loses(self, before: State, after: State) -> bool | None:
        """Returns whether the move between the two states threw the last win away."""
        if (had_one := self.of(before)) is False:
            self.learn(after, False)
            return False
        if (has_one := self.of(after)) is True:
            return False
        return True if had_one and has_one is False else None


class AttemptOutcome(NamedTuple):
    """Holds what replaying one attempt showed."""

    won: bool
    deaths: int
    undos: int
    lines: tuple[StandingMoves, ...]


@dataclass(slots=True)
class PlaytestSummary:
    difficulty: float | None
    outcomes: list[AttemptOutcome] = field(default_factory=list)
    trodden: Counter[Cell] = field(default_factory=Counter)
    """This counts the attempts that came to each cell."""
    died: Counter[Cell] = field(default_factory=Counter)
    lost: Counter[Cell] = field(default_factory=Counter)
    """This counts the moves onto each cell that left no win."""
    undecided: int = 0
    """Moves that may or may not have done that."""
    winnable: bool | None = None
    wins: int = 0
    undos: int = 0

    @property
    def attempts(self) -> int:
        return len(self.outcomes)

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.attempts if self.attempts else None


def ranked(heat: Counter[Cell]) -> list[tuple[Cell, int]]:
    """Returns the cells by falling count, in an order that doesn't depend on the files'."""
    return sorted(heat.items(), key=lambda item: (-item[1], item[0]))


def summarise_attempts(
    grid: Grid, logs: Iterable[str], seconds: float = SECONDS, pulse: Pulse = keep_going
) -> PlaytestSummary:
    """Replays the attempts, and finds where each was lost. The level must have a player."""
    total = PlaytestSummary(difficulty(grid, pulse))
    health_changes: Counter[tuple[State, State]] = Counter()
    survived: set[State] = set()
    for log in logs:
        pulse()
        attempt = _replayed(grid, log)
        total.outcomes.append(
            AttemptOutcome(attempt.won, len(attempt.deaths), attempt.undos, attempt.lines)
        )
        total.wins += int(attempt.won)
        total.undos += attempt.undos
        total.trodden.update(attempt.trodden)
        total.died.update(attempt.deaths)
        health_changes.update(attempt.health_changes)
        survived.update(attempt.survived)
    if not total.attempts:
        return total
    winnable_states = WinnableStates(grid, Budget(seconds, pulse=pulse))
    for state in survived:
        winnable_states.learn(state, True)
    total.winnable = winnable_states.of(start_state(grid))
    for (before, after), times in health_changes.items():
        loses = winnable_states.loses(before, after)
        if loses:
            total.lost[after.position] += times
        elif loses is None:
            total.undecided += times
    return total
