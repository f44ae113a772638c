"""Groups the attempts of many players by the exact grid that they were made on."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from statistics import median
from typing import NamedTuple

from editor.features.playtests.attempt_merging import ResultsFile
from editor.features.playtests.statistics import PlaytestSummary
from editor.game.grid import Grid


class PlayerAttempt(NamedTuple):
    player: str
    """This is the player's name or, if they gave none, their file's name."""
    number: int
    """This numbers the player's attempts at the level, from 1."""
    log: str
    seconds: float
    who: str | int
    """This tells players apart, even two unnamed ones whose files have the same name."""


@dataclass(slots=True)
class PlayedLevel:
    grid: Grid
    names: list[str] = field(default_factory=list)
    """A level has several names if it was renamed between playtests."""
    attempts: list[PlayerAttempt] = field(default_factory=list)
    went_on: set[str | int] = field(default_factory=set)
    """These players made an attempt at a level of another name after their last one here."""

    @property
    def players(self) -> int:
        return len({each.who for each in self.attempts})

    @property
    def title(self) -> str:
        return self.names[0] if self.names else "Untitled"

    @property
    def logs(self) -> list[str]:
        return [each.log for each in self.attempts]


class PlayerFigures(NamedTuple):
    winners: frozenset[str | int]
    skips: int
    """This counts the players who tried the level, never won it, and went on to another."""
    median_seconds: float | None
    """This is the median of the time that each player spent on the level in all."""


def player_figures(level: PlayedLevel, summary: PlaytestSummary) -> PlayerFigures:
    replayed = zip(level.attempts, summary.outcomes, strict=True)
    winners = frozenset(attempt.who for attempt, outcome in replayed if outcome.won)
    seconds: dict[str | int, float] = defaultdict(float)
    for attempt in level.attempts:
        seconds[attempt.who] += attempt.seconds
    usual = median(seconds.values()) if seconds else None
    return PlayerFigures(winners, len(level.went_on - winners), usual)


def played_levels(read: Sequence[ResultsFile]) -> dict[Grid, PlayedLevel]:
    """Returns the levels in order of appearance. Each unnamed file counts as one player."""
    levels: dict[Grid, PlayedLevel] = {}
    made: Counter[tuple[Grid, str | int]] = Counter()
    for index, file in enumerate(read):
        who, label = file.results.player or index, file.player_label
        attempts = file.results.attempts
        for attempt, following in zip_longest(attempts, attempts[1:]):
            level = levels.setdefault(attempt.grid, PlayedLevel(attempt.grid))
            if attempt.name and attempt.name not in level.names:
                level.names.append(attempt.name)
            made[level.grid, who] += 1
            number = made[level.grid, who]
            level.attempts.append(PlayerAttempt(label, number, attempt.moves, attempt.seconds, who))
            if following and following.grid != attempt.grid and following.name != attempt.name:
                level.went_on.add(who)
            else:
                level.went_on.discard(who)
    return levels
