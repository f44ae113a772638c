"""Lists the maps that Results can lay over a level."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from editor.features.playtests.statistics import PlaytestSummary
from editor.game.grid import Cell


@dataclass(frozen=True, slots=True)
class Heat:
    title: str
    key: str
    legend: str
    counts: Callable[[PlaytestSummary], Counter[Cell]]


HEATS = {
    "paths": Heat("Paths", "P", "attempts that came here", attrgetter("trodden")),
    "deaths": Heat("Deaths", "D", "deaths", attrgetter("died")),
    "lost": Heat("Really lost", "L", "moves that left no win", attrgetter("lost")),
}
