"""Works out the verdict and the difficulty of the levels in sight, one level at a time."""

from collections.abc import Iterable

from editor.analysis.sets import LevelSummary, summarise
from editor.game.level import Level
from editor.workspace.jobs.job import Job

_MOST_KEPT = 2000


def _what_counts(level: Level) -> Level:
    return Level(level.grid, level.variant)


class LiveSummaries:
    def __init__(self, job: Job[list[LevelSummary]]) -> None:
        self._job = job
        self._known: dict[Level, LevelSummary | None] = {}
        """None marks a level whose job failed."""

    def of(self, level: Level) -> LevelSummary | None:
        return self._known.get(_what_counts(level))

    def is_due(self, level: Level) -> bool:
        return _what_counts(level) not in self._known

    def follow(self, levels: Iterable[Level]) -> None:
        if len(self._known) > _MOST_KEPT:
            self._known.clear()
        for level in map(_what_counts, filter(self.is_due, levels)):
            done = self._job.want(summarise, (level,))
            if not (done or self._job.error):
                return
            self._known[level] = done[0] if done else None
        self._job.drop()
