"""Works out the verdict and the difficulty of the levels in sight, one level at a time."""

from collections.abc import Iterable
from dataclasses import dataclass

from editor.analysis.intentions import check_intentions
from editor.analysis.sets import summarise
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going
from editor.search.budget import Budget
from editor.workspace.jobs.job import Job

_MOST_KEPT = 2000
_SECONDS_FOR_INTENTIONS = 10


@dataclass(frozen=True, slots=True)
class Standing:
    passes: bool | None
    verdict: str
    """This is a word or two: what fails, if anything does."""
    difficulty: float | None = None


def standing_of(level: Level, pulse: Pulse = keep_going) -> Standing:
    [summary] = summarise([level], pulse)
    budget = Budget(_SECONDS_FOR_INTENTIONS, pulse=pulse)
    holds = {each.holds for each in check_intentions(level.grid, level.intentions, budget)}
    estimate = summary.metrics["difficulty"]
    if summary.passes_rules is False:
        return Standing(False, "rules" if summary.passes_benchmark else "fails both", estimate)
    if not summary.passes_benchmark:
        return Standing(False, "benchmark", estimate)
    if False in holds:
        return Standing(False, "intention", estimate)
    if None in (summary.passes_rules, *holds):
        return Standing(None, "undecided", estimate)
    return Standing(True, "passes", estimate)


def _what_counts(level: Level) -> Level:
    return Level(level.grid, level.variant, intentions=level.intentions)


class LiveStandings:
    def __init__(self, job: Job[Standing]) -> None:
        self._job = job
        self._known: dict[Level, Standing] = {}

    def of(self, level: Level) -> Standing | None:
        return self._known.get(_what_counts(level))

    def follow(self, levels: Iterable[Level]) -> None:
        if len(self._known) > _MOST_KEPT:
            self._known.clear()
        for level in map(_what_counts, levels):
            if level not in self._known:
                done = self._job.want(standing_of, level)
                if not (done or self._job.error):
                    return
                self._known[level] = done or Standing(None, "not checked")
        self._job.drop()
