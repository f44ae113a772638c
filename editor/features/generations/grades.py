"""Both verdicts in brief, for the thousands of levels of an evolution."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Self

from editor.analysis.benchmark_score import score_level
from editor.analysis.design_rules import judge
from editor.benchmark.scores import passes
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import replay
from editor.game.variants import Variant
from editor.game.words import counted
from editor.search.budget import Budget, NoWin, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win
from editor.search.survival import find_win

_STEPS = 200_000  # Not seconds, so that a seed gives one evolution on every machine.


@dataclass(frozen=True, slots=True)
class Grade:
    quality: float
    passes_rules: bool | None
    """None is undecided."""
    kills: int | None = None
    """These are the shortest win's kills, if the layout is in order and that win was found."""

    @property
    def passes_benchmark(self) -> bool:
        return passes(self.quality)


def grade(grid: Grid, variant: Variant, pulse: Pulse = keep_going) -> Grade:
    quality = score_level(grid, variant, pulse).quality
    if not judge(grid, variant.enemies).layout_passes:
        return Grade(quality, False)
    budget, dungeon = Budget(steps=_STEPS, pulse=pulse), Dungeon(grid)
    win = find_win(budget.share(0.4), dungeon)
    shortest = win if win is NoWin.IMPOSSIBLE else shortest_win(budget, dungeon)
    kills = replay(grid, shortest.route).kills if isinstance(shortest, Won) else None
    winnable = None if shortest is NoWin.UNDECIDED else isinstance(shortest, Won)
    return Grade(quality, judge(grid, variant.enemies, winnable, kills).passes, kills)


def grade_all(levels: Sequence[Level], pulse: Pulse = keep_going) -> list[Grade]:
    grades = []
    for level in levels:
        pulse()
        grades.append(grade(level.grid, level.variant, pulse))
    return grades


@dataclass(frozen=True, slots=True)
class PassCounts:
    """An undecided level counts neither as a pass nor as a failure."""

    levels: int = 0
    benchmark: int = 0
    rules: int = 0
    undecided: int = 0
    both: int = 0
    benchmark_undecided: int = 0
    """Pass the benchmark, with the design rules undecided."""

    def plus(self, one: Grade) -> "PassCounts":
        proven, unknown = one.passes_rules is True, one.passes_rules is None
        return PassCounts(
            self.levels + 1,
            self.benchmark + int(one.passes_benchmark),
            self.rules + int(proven),
            self.undecided + int(unknown),
            self.both + int(one.passes_benchmark and proven),
            self.benchmark_undecided + int(one.passes_benchmark and unknown),
        )

    @property
    def in_words(self) -> str:
        """Describes the counts, taking the levels to be all different."""
        levels = counted(self.levels, "different level")
        text = f"Of {levels} in all generations, {_pass(self.benchmark)} the benchmark"
        if self.benchmark_undecided and not self.both:
            text += ", and none of those is known to pass the design rules"
        elif self.benchmark:
            text += f", and {_pass(self.both, ' of those')} the design rules"
        if self.benchmark_undecided:
            text += f" ({self.benchmark_undecided:,} undecided)"
        if only_rules := self.rules - self.both:
            text += f". Another {_pass(only_rules)} only the design rules"
        if others := self.undecided - self.benchmark_undecided:
            text += f". The rules are undecided for {others:,} of the rest"
        return f"{text}."


def _pass(count: int, among: str = "") -> str:
    return f"{count:,}{among} pass" if count > 1 else f"{count or 'none'}{among} passes"


@dataclass(frozen=True, slots=True)
class GenerationFigures:
    """The figures of one generation."""

    best: float
    mean: float
    tally: PassCounts

    @classmethod
    def of(cls, grades: Sequence[Grade]) -> Self:
        tally, qualities = PassCounts(), [each.quality for each in grades]
        for each in grades:
            tally = tally.plus(each)
        return cls(max(qualities), fmean(qualities), tally)
