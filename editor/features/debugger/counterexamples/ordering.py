"""Experiments on why a search takes a longer win before the shortest one."""

import numpy as np
from numpy.typing import NDArray

from editor.features.debugger.counterexamples.evidence import (
    Evidence,
    RecordedSearch,
    in_words,
    recorded,
)
from editor.features.debugger.counterexamples.report import Cause, CauseName
from editor.features.debugger.counterexamples.trials import Failure
from editor.game.words import counted, figure, figure_above
from editor.solvers.diagnosis.order import ROUNDING, first_overtaking
from editor.solvers.diagnosis.overestimate import varying_h

Figures = NDArray[np.floating]
_SHRUNK = 2**-10
"""A factor that leaves a heuristic only the power to break ties. It multiplies exactly."""
_WEIGHTS = (1, 1.1, 1.2, 1.25, 1.3, 1.4, 1.5, 1.75, 2, 2.5, 3, 4, 5, 6, 8, 10, 20, 50, 100)
_ALWAYS_WINNABLE = ("@.H", "@g.H", "@o.H", "@o$oH", "@.*$H")


def _h_of(search: RecordedSearch) -> Figures | None:
    """Returns each node's h, as it was noted or else as the script's heuristic gave it."""
    if "h" in search.trace.figures:
        return varying_h(search.trace)
    given = search.trial.seen.reply.estimates
    keys = [((s.position, s.health, frozenset(s.taken)), s.position) for s in search.states]
    h = np.array([given.get(state, given.get(cell, np.nan)) for state, cell in keys])
    return None if np.isnan(h).all() else h


def _watched_runs(evidence: Evidence) -> list[RecordedSearch]:
    """Runs the failing levels with the heuristic watched, and with the exit open and closed."""
    closed = (False, True) if evidence.bench.runner.can_close_the_exit else (False,)
    runs = (
        evidence.run(failure.puzzle, h_scale=1, exit_closed=exit_closed)
        for failure in evidence.failures
        for exit_closed in closed
    )
    return list(filter(None, map(recorded, (run for run in runs if not run.was_stopped))))


def _keeps_order(runs: list[RecordedSearch], weight: float) -> bool:
    """Returns whether every run goes by its noted f, or else by g + weight × h."""
    for run in runs:
        if (h := _h_of(run)) is not None:
            f = run.trace.figures.get("f", run.trace.depth + weight * h)
            if first_overtaking(run.trace, f):
                return False
    return True


def _passes_without_its_heuristic(evidence: Evidence) -> bool:
    trials = [evidence.run(failure.puzzle, h_scale=_SHRUNK) for failure in evidence.failures]
    return all(trial.seen.reply.estimates and trial.passed for trial in trials)


def _overestimate(run: RecordedSearch, weight: float) -> str | None:
    """Describes a state of a shortest win that was left waiting because its h is too high."""
    if (h := _h_of(run)) is None or run.trial.failure is not Failure.LONGER:
        return None
    taken = run.trace.win_by(run.trial.route or "")
    # The benchmark's h has a constant, so what counts is how far it is above the exit's.
    on_exit = min(0, h[taken]) if taken is not None and run.trace.has_constant else 0
    for node in run.left_waiting:
        if weight * (h[node] - on_exit) > (left := run.space.left[run.situations[node]]) + ROUNDING:
            shown = figure_above(h[node], left) if h[node] > left else figure(h[node])
            value = shown + (f" ({figure(on_exit)} on the exit)" if on_exit else "")
            value += f", which it counts {figure(weight)} times" if weight != 1 else ""
            where = in_words(run.situations[node])
            truth = f"a win is only {counted(left, 'move')} away" if left else "that is the exit"
            return f"At {where}, h is {value}, but {truth}."
    return None


def heuristic(evidence: Evidence) -> Cause | None:
    """Blames h if it overestimates a state of a shortest win.

    As a control, scaling h down must cure the search, or it must have kept to the order of its f.
    """
    if evidence.trial.failure is not Failure.LONGER:
        return None
    if not evidence.search:
        return _unrecorded_heuristic(evidence)
    runs = _watched_runs(evidence)
    if not runs or runs[0].trial.grid != evidence.trial.grid:
        return None
    cured, shares = _passes_without_its_heuristic(evidence), _shares_in_f(runs)
    if shares and not shares[0]:
        return None  # It goes by h alone, and so would take a longer win with any heuristic.
    weight = shares[1] / shares[0] if shares else 1
    if cured and not shares:
        weight = next((each for each in _WEIGHTS if _keeps_order(runs, each)), 1)
    if cured:
        control = "With h scaled down, it finds the shortest win."
    elif runs[0].passes > 1 or _keeps_order(runs, weight):
        control = "It kept to the order of its f, so that state was left waiting."
        control = control if runs[0].passes == 1 else "So that state was never expanded."
    else:
        return None
    if seen := _overestimate(runs[0], min(weight, 1)):
        return Cause(CauseName.HEURISTIC, "Its heuristic overestimates.", f"{seen} {control}")
    if seen := _overestimate(runs[0], weight):
        finding = "Its weight makes its heuristic overestimate."
        return Cause(CauseName.HEURISTIC, finding, f"{seen} {control}")
    return None


def _shares_in_f(runs: list[RecordedSearch]) -> tuple[float, float] | None:
    """The longest run says the most, since a few nodes fit many formulas."""
    return max(runs, key=lambda run: len(run.states)).trace.shares_in_f


def _unrecorded_heuristic(evidence: Evidence) -> Cause | None:
    """On a level where every state can win, any h above the longest way out overestimates."""
    for level in _ALWAYS_WINNABLE if _passes_without_its_heuristic(evidence) else ():
        trial = evidence.run(level, h_scale=1)
        assert trial.puzzle.space
        h = max(trial.seen.reply.estimates.values(), default=0)
        if h > max(trial.puzzle.space.left.values()):
            seen = (
                "Even in a short corridor, its h is above the moves left. With h scaled down, it "
                "finds the shortest win here."
            )
            return Cause(CauseName.HEURISTIC, "Its heuristic overestimates.", seen)
    return None
