"""The five design rules. Whatever asks whether a level meets them gets its answer here."""

import math
from dataclasses import dataclass
from enum import Enum

from editor.game.grid import Grid
from editor.game.terrain import regions
from editor.game.tiles import ENEMIES, Tile


class Verdict(Enum):
    PASSED = "ok"
    FAILED = "no"
    UNDECIDED = "?"
    MOOT = "-"
    """It can't be asked until an earlier rule passes."""


class Rule(Enum):
    REGION = 1
    ENDS = 2
    PLAIN = 3
    WINNABLE = 4
    KILLS = 5


@dataclass(frozen=True, slots=True)
class Verdicts:
    in_order: tuple[Verdict, ...]

    def __getitem__(self, rule: Rule) -> Verdict:
        return self.in_order[rule.value - 1]

    @property
    def passes(self) -> bool | None:
        """True if all five rules pass, False if any fails, and otherwise None."""
        if Verdict.FAILED in self.in_order:
            return False
        return all(verdict is Verdict.PASSED for verdict in self.in_order) or None

    @property
    def layout_passes(self) -> bool:
        """True if the three rules that need no search pass."""
        return all(self[rule] is Verdict.PASSED for rule in (Rule.REGION, Rule.ENDS, Rule.PLAIN))


def judge(
    grid: Grid,
    required_kills: int,
    winnable: bool | None = None,
    shortest_kills: int | None = None,
    fewest_kills: int | None = None,
    *,
    region: Verdict | None = None,
) -> Verdicts:
    """Decides each rule from the tiles and from what search has proven. None is not known.

    A caller that has judged a level with the same walls may pass that `region` verdict.
    """
    has_ends = grid.has_ends
    if not has_ends or winnable is False:
        kills = Verdict.MOOT
    elif shortest_kills is not None:
        kills = _verdict(shortest_kills >= required_kills)
    elif grid.count(*ENEMIES) < required_kills:
        kills = Verdict.FAILED
    elif winnable and (fewest_kills or 0) >= required_kills:
        kills = Verdict.PASSED
    else:
        kills = Verdict.UNDECIDED
    return Verdicts(
        (
            region or _verdict(len(regions(grid)) == 1),
            _verdict(has_ends),
            _verdict(not plain_tiles_missing(grid)),
            _verdict(winnable) if has_ends else Verdict.MOOT,
            kills,
        )
    )


def plain_tiles_missing(grid: Grid) -> int:
    """Returns how many more tiles must be solid or empty to make half of them so."""
    return max(0, math.ceil(len(grid.tiles) / 2) - grid.count(Tile.SOLID, Tile.EMPTY))


def _verdict(passes: bool | None) -> Verdict:
    if passes is None:
        return Verdict.UNDECIDED
    return Verdict.PASSED if passes else Verdict.FAILED
