"""Groups the attempts of many players by the exact grid that they were made on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from statistics import median
from typing import NamedTuple

from editor.features.playtests.players import Player
from editor.features.playtests.statistics import PlaytestSummary
from editor.game.grid import Grid


class PlayerAttempt(NamedTuple):
    player: str
    """This is the player's label, which no other player has."""
    number: int
    """This numbers the player's attempts at the level, from 1."""
    log: str
    seconds: float


@dataclass(slots=True)
class PlayedLevel:
    grid: Grid
    names: list[str] = field(default_factory=list)
    """A level has several names if it was renamed between playtests."""
    attempts: list[PlayerAttempt] = field(default_factory=list)
    went_on: set[str] = field(default_factory=set)
    """These players made an attempt at a level of another name after their last one here."""

    @property
    def players(self) -> int:
        return len({each.player for each in self.attempts})

    @property
    def title(self) -> str:
        return self.names[0] if self.names else "Untitled"

    @property
    def logs(self) -> list[str]:
        return [each.log for each in self.attempts]


class PlayerFigures(NamedTuple):
    winners: frozenset[str]
    skips: int
    """This counts the players who tried the level, never won it, and went on to another."""
    median_seconds: float | None
    """This is the median of the time that each player spent on the level in all."""


class Turnout(NamedTuple):
    """Says how much one player did on some levels."""

    attempts: int
    tried: int
    won: int


def turnouts(
    players: Iterable[Player], levels: Iterable[tuple[PlayedLevel, PlayerFigures]]
) -> dict[str, Turnout]:
    """Returns each player's turnout by their label, even if they tried none of these levels."""
    attempts: Counter[str] = Counter()
    tried: Counter[str] = Counter()
    won: Counter[str] = Counter()
    for level, figures in levels:
        attempts.update(each.player for each in level.attempts)
        tried.update({each.player for each in level.attempts})
        won.update(figures.winners)
    labels = (player.label for player in players)
    return {label: Turnout(attempts[label], tried[label], won[label]) for label in labels}


def player_figures(level: PlayedLevel, summary: PlaytestSummary) -> PlayerFigures:
    replayed = zip(level.attempts, summary.outcomes, strict=True)
    winners = frozenset(attempt.player for attempt, outcome in replayed if outcome.won)
    seconds: dict[str, float] = defaultdict(float)
    for attempt in level.attempts:
        seconds[attempt.player] += attempt.seconds
    usual = median(seconds.values()) if seconds else None
    return PlayerFigures(winners, len(level.went_on - winners), usual)


def played_levels(players: Sequence[Player]) -> dict[Grid, PlayedLevel]:
    """Returns the levels in order of appearance."""
    levels: dict[Grid, PlayedLevel] = {}
    made: Counter[tuple[Grid, str]] = Counter()
    for who, attempts in ((each.label, sitting) for each in players for sitting in each.sittings):
        for attempt, following in zip_longest(attempts, attempts[1:]):
            level = levels.setdefault(attempt.grid, PlayedLevel(attempt.grid))
            if attempt.name and attempt.name not in level.names:
                level.names.append(attempt.name)
            made[level.grid, who] += 1
            number = made[level.grid, who]
            level.attempts.append(PlayerAttempt(who, number, attempt.moves, attempt.seconds))
            if following and following.grid != attempt.grid and following.name != attempt.name:
                level.went_on.add(who)
            else:
                level.went_on.discard(who)
    return levels
