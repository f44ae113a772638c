"""Finds the smallest level that breaks a student's solver. It earns and costs no points."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.words import counted
from editor.solvers.counterexamples.report import Counterexample
from editor.solvers.counterexamples.search import find_counterexample
from editor.solvers.counterexamples.shrinking import size_of
from editor.solvers.marking.examining import Attempt, Observations
from editor.solvers.scripts.messages import NO_SOLVE, End
from editor.solvers.scripts.script import script_solver

_SECONDS = 8


@dataclass(frozen=True, slots=True)
class BreakingLevel:
    grid: Grid
    route: str | None
    shortest: str | None
    failure: str
    cause: tuple[str, ...] = ()
    """What is wrong, and then the experiment that shows it. It is empty if none is known."""
    caveats: tuple[str, ...] = ()


def breaking_level(script: Path, seen: Observations) -> BreakingLevel | None:
    wrong = [attempt for attempt in seen.all_attempts if not attempt.trial.passed]
    if not wrong or seen.borrowed:
        return None
    smallest = min(wrong, key=lambda x: (x.trial.was_stopped, size_of(x.level.grid)))
    reply, grid = smallest.trial.seen.reply, smallest.level.grid
    if reply.detail.endswith(NO_SOLVE):
        return None
    if not smallest.trial.was_stopped:
        with suppress(InputError):
            solver = script_solver(script, unattended=True)
            if found := find_counterexample(solver, grid, seconds=_SECONDS).found:
                cause = (found.cause.finding, found.cause.evidence) if found.cause else ()
                trial, caveats = found.trial, tuple(found.caveats)
                answers = trial.route, trial.puzzle.shortest
                return BreakingLevel(trial.grid, *answers, found.failure_text, cause, caveats)
    return _as_marked(smallest)


def _as_marked(attempt: Attempt) -> BreakingLevel:
    level = attempt.level
    return BreakingLevel(level.grid, attempt.trial.route, level.shortest, what_went_wrong(attempt))


def what_went_wrong(attempt: Attempt) -> str:
    reply = attempt.trial.seen.reply
    if reply.borrowed:
        return f"It calls {reply.borrowed}."
    if reply.end is End.OUT_OF_EXPANSIONS:
        needed = attempt.level.reference_expansions
        taken = counted(attempt.expansions, "expansion")
        outlook = "" if attempt.level.shortest else " That level has no win."
        return f"It was still searching after {taken}, where A* needs at most {needed:,}.{outlook}"
    if reply.end is End.OUT_OF_TIME:
        return f"It ran out of time{f' at {reply.detail}' if reply.detail else ''}."
    if reply.end is End.OUT_OF_MEMORY:
        return "It ran out of memory."
    return Counterexample(attempt.trial).failure_text
