"""One level's benchmark result, as the window and the command line both use it."""

from dataclasses import dataclass

from editor.analysis.shortfalls import Part, quality_parts
from editor.benchmark import scores
from editor.benchmark.info import Info, build_info
from editor.benchmark.solver import Solution, solve
from editor.game.grid import Grid
from editor.game.level import Targets
from editor.game.pulse import Pulse, keep_going
from editor.game.variants import Variant


@dataclass(frozen=True, slots=True)
class BenchmarkScore:
    grid: Grid
    variant: Variant
    solution: Solution | None
    """None where the solver does not run."""
    info: Info
    quality: float
    parts: tuple[Part, ...]

    @property
    def passes(self) -> bool:
        return scores.passes(self.quality)

    @property
    def route(self) -> str | None:
        return self.solution.last.route if self.solution and self.solution.last.won else None

    def controlability(self, targets: Targets) -> float:
        return scores.controlability(self.info, targets, self.variant)


def score_level(grid: Grid, variant: Variant, pulse: Pulse = keep_going) -> BenchmarkScore:
    solution = solve(grid, variant.solver, pulse)
    info = build_info(grid, solution)
    quality = scores.quality(info, variant)
    parts = quality_parts(grid, variant, solution, info, quality)
    return BenchmarkScore(grid, variant, solution, info, quality.score, parts)
