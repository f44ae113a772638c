"""Both verdicts on one level."""

from dataclasses import dataclass

from editor.analysis.benchmark_score import BenchmarkScore, score_level
from editor.analysis.rule_check import RuleCheck, check_rules
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going


@dataclass(frozen=True, slots=True)
class BothVerdicts:
    level: Level
    score: BenchmarkScore
    rule_check: RuleCheck

    @property
    def passes(self) -> bool:
        return self.score.passes and self.rule_check.passes is True

    @property
    def controlability(self) -> float | None:
        return self.score.controlability(self.level.targets) if self.level.targets else None


def assess(level: Level, seconds: float = 2, pulse: Pulse = keep_going) -> BothVerdicts:
    score = score_level(level.grid, level.variant, pulse)
    return BothVerdicts(
        level, score, check_rules(level.grid, level.variant.enemies, seconds, pulse)
    )
