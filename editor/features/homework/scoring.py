"""Turns what work was seen to do into points, each with the sentence that explains it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from editor.features.homework.examining import LevelRun, Observations
from editor.features.homework.level_sets import EFFORT_FACTOR, MarkingSet
from editor.features.homework.rubric import MOST_WITHOUT_A_SEARCH, Criterion, Rubric
from editor.game.words import counted, figure_above, percent

_MOST_DOUBTS_NAMED = 4
Share = tuple[float, str]
"""The part of a criterion's points that is earned, and why."""


@dataclass(frozen=True, slots=True)
class Score:
    points: float
    out_of: float
    reason: str


@dataclass(frozen=True, slots=True)
class Marks:
    out_of: float
    scores: dict[Criterion, Score] = field(default_factory=dict)
    """This is empty where the work needs a look."""
    needs_a_look: str = ""
    """The reason why no mark is given."""
    flags: tuple[str, ...] = ()
    """What the teacher may want to know about a mark that is given."""

    @property
    def points(self) -> float | None:
        return round(sum(x.points for x in self.scores.values()), 2) if self.scores else None


def no_marks(rubric: Rubric, *reasons: str) -> Marks:
    more = len(reasons) - _MOST_DOUBTS_NAMED
    named = [*reasons[:_MOST_DOUBTS_NAMED], *([f"and {more} more"] if more > 0 else [])]
    return Marks(round(sum(rubric.values()), 2), needs_a_look="; ".join(named))


def levels_right(runs: Sequence[LevelRun]) -> int:
    return sum(run.trial.passed for run in runs)


def marks_for(seen: Observations, sets: Sequence[MarkingSet], rubric: Rubric) -> Marks:
    out_of, flags = round(sum(rubric.values()), 2), []
    shortest, reason = _shortest(seen, sets)
    if no_search := _why_no_search_counts(seen):
        if shortest * rubric[Criterion.SHORTEST] > MOST_WITHOUT_A_SEARCH * out_of:
            shortest = MOST_WITHOUT_A_SEARCH * out_of / rubric[Criterion.SHORTEST]
            reason += f" With no own search, work earns {percent(MOST_WITHOUT_A_SEARCH)} at most."
        shares = dict.fromkeys(Criterion, (0.0, "This needs a search of its own."))
        shares[Criterion.OWN_SEARCH] = 0, no_search
        flags += ["wins, but by no search of its own"] if shortest else []
    else:
        shares = {
            Criterion.EXPANSIONS: (expansions := _expansions(seen, sets)),
            Criterion.ADMISSIBLE: _admissible(seen, is_quick=expansions[0] >= 0.5),
            Criterion.OWN_SEARCH: (1, "When we withheld a move, its search took another way."),
        }
        if shares[Criterion.ADMISSIBLE][0] and not (seen.heuristic and seen.heuristic.is_used):
            flags.append("its estimate couldn't be read, so it was judged by its effort")
    shares[Criterion.SHORTEST] = shortest, reason
    if any(run.seen.ends_the_process for run in seen.all_runs):
        flags.append("stopped at the limit of time or memory")
    scores = {name: _score(shares[name], points) for name, points in rubric.items()}
    return Marks(out_of, scores, flags=tuple(flags))


def _score(share: Share, out_of: float) -> Score:
    """Rounds down to a hundredth, so that a near miss never reads as full marks."""
    return Score(math.floor(share[0] * out_of * 100 + 1e-6) / 100, out_of, share[1])


def _why_no_search_counts(seen: Observations) -> str:
    runs = [run.seen for run in seen.all_runs]
    if any(run.used_our_search for run in runs):
        return "It runs one of the editor's own searches."
    if not any(run.effort for run in runs):
        return "It was never seen to call game.successors or game.step."
    if not any(run.reached_exit for run in runs):
        return "The states that it asked the game for never reached the exit."
    if not seen.follows_the_game:
        return "When we withheld one of two equal ways to the exit, it didn't take the other."
    return ""


def _shortest(seen: Observations, sets: Sequence[MarkingSet]) -> Share:
    if not any(run.trial.won for run in seen.all_runs):
        return 0, "It returned no winning route."
    shares = (levels_right(runs) / len(x.levels) for x, runs in zip(sets, seen.runs, strict=True))
    right, levels = levels_right(seen.all_runs), sum(len(each.levels) for each in sets)
    return fmean(shares), f"Right on {'all' if right == levels else f'{right} of'} {levels} levels."


def _admissible(seen: Observations, is_quick: bool) -> Share:
    check = seen.heuristic
    if check and (over := check.overestimate):
        truth = f"with {counted(over.left, 'move')} left" if over.left else "on the exit"
        return 0, f"It overestimates: {check.name} gives {figure_above(over.h, over.left)} {truth}."
    if check and check.is_used:
        states = counted(check.states_checked, "state")
        return 1, f"The search uses {check.name}, which was never too high on {states}."
    if is_quick:
        return 1, "We couldn't read its estimate, but its low effort shows that it has one."
    if check:
        return 0, f"It calls {check.name}, but takes no more effort when we make that give 0."
    return 0, "Its search calls no heuristic that falls towards the exit."


def _expansions(seen: Observations, sets: Sequence[MarkingSet]) -> Share:
    ((halls, runs),) = (x for x in zip(sets, seen.runs, strict=True) if x[0].measures_effort)
    arrived = [run for run in runs if run.seen.reached_exit and not run.trial.was_stopped]
    limits = [EFFORT_FACTOR * run.level.reference_expansions for run in arrived]
    within = sum(run.seen.effort <= limit for run, limit in zip(arrived, limits, strict=True))
    reason = f"Within the limit in {within} of the {len(halls.levels)} open halls."
    if arrived:
        taken = counted(round(sum(run.seen.effort for run in arrived)), "expansion")
        reason += f" It took {taken} in all, and the limits add to {sum(limits):,}."
    if missed := len(halls.levels) - len(arrived):
        reason += f" In {missed} it was stopped, or never reached the exit."
    return within / len(halls.levels), reason
