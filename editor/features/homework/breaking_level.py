"""Finds the smallest level that breaks a student's solver. It earns and costs no points."""

from contextlib import suppress
from dataclasses import dataclass

from editor.features.debugger.counterexamples.report import Counterexample
from editor.features.debugger.counterexamples.search import find_counterexample
from editor.features.debugger.counterexamples.shrinking import size_of
from editor.features.debugger.leads import lead_of
from editor.features.debugger.running.solver import submission_solver
from editor.features.homework.examining import LevelRun, Observations
from editor.game.errors import InputError
from editor.game.words import counted
from editor.solvers.scripts.messages import End

_SECONDS = 8


@dataclass(frozen=True, slots=True)
class BreakingLevel:
    found: Counterexample
    failure: str
    lead: tuple[str, ...] = ()


def breaking_level(seen: Observations) -> BreakingLevel | None:
    if not (wrong := [run for run in seen.all_runs if not run.trial.passed]):
        return None
    smallest = min(wrong, key=lambda run: (run.trial.was_stopped, size_of(run.level.grid)))
    if smallest.trial.was_stopped:
        return BreakingLevel(Counterexample(smallest.trial), _why_it_was_stopped(smallest))
    found, solver = None, submission_solver(seen.work)
    with suppress(InputError):
        found = find_counterexample(solver, [smallest.level.grid], seconds=_SECONDS).found
    # Marking loads the work afresh for each level, so what it keeps between calls cost no points.
    if not found or found.conditions.before:
        found = Counterexample(smallest.trial)
    # An error names its own line, which needn't be the last one that began to run.
    has_raised = found.trial.seen.reply.end is End.RAISED
    lead = () if has_raised else tuple(lead_of(solver, found))
    return BreakingLevel(found, found.failure_text, lead)


def _why_it_was_stopped(run: LevelRun) -> str:
    outlook = "" if run.level.shortest else " This level has no win."
    if run.seen.end is End.OUT_OF_EXPANSIONS:
        taken, needed = counted(run.level.most_effort, "expansion"), run.level.reference_expansions
        return f"It was still searching after {taken}, where A* needs at most {needed:,}.{outlook}"
    if run.seen.end is End.OUT_OF_TIME:
        return f"It ran out of time{f' at {run.seen.detail}' if run.seen.detail else ''}.{outlook}"
    return f"It ran out of memory.{outlook}"
