"""Both verdicts on one level."""

from dataclasses import dataclass

from editor.analysis.findings import Review, review_level
from editor.analysis.score import Score, score_level
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going


@dataclass(frozen=True, slots=True)
class Assessment:
    level: Level
    score: Score
    review: Review

    @property
    def passes(self) -> bool:
        return self.score.passes and self.review.passes is True

    @property
    def controlability(self) -> float | None:
        return self.score.controlability(self.level.targets) if self.level.targets else None


def assess(level: Level, seconds: float = 2, pulse: Pulse = keep_going) -> Assessment:
    score = score_level(level.grid, level.variant, pulse)
    return Assessment(level, score, review_level(level.grid, level.variant.enemies, seconds, pulse))
