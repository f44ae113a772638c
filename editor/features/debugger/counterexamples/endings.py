"""Experiments on how a search ends: its goal test, and the route that it then returns."""

from collections.abc import Callable

from editor.features.debugger.counterexamples.evidence import Evidence, recorded
from editor.features.debugger.counterexamples.report import Cause, CauseName
from editor.features.debugger.counterexamples.trials import Failure, Trial

_CORRIDORS = ("@../##./##H", "H#@/.#./...", "##@/H../###")
"""Levels with no choice and no item, on which no fault of the search itself can matter."""
_ROOM_BEHIND = "#H@.../#.#.../###.../###..."
_OPPOSITES = str.maketrans("LRUD", "RLDU")
_SLIPS: dict[str, Callable[[str], str]] = {
    "backwards": lambda route: route[::-1],
    "without its first move": lambda route: route[1:],
    "without its last move": lambda route: route[:-1],
    "as a walk from the exit to the player": lambda route: route[::-1].translate(_OPPOSITES),
}


def route_or_goal_test(evidence: Evidence) -> Cause | None:
    """Blames the route if it is garbled even in bare corridors, or lost after a true `is_goal`.

    The goal test is blamed if the search goes on as if the exit were closed.
    """
    corridors = [evidence.run(level) for level in _CORRIDORS]
    if any(corridor.passed for corridor in corridors):
        return _lost_its_win(evidence.trial)
    for words, slip in _SLIPS.items():
        if all(each.route == slip(each.puzzle.shortest or "") for each in corridors):
            if evidence.search and not all(each.seen.calls and _wins(each) for each in corridors):
                return None  # It stops short of the exit, and returns just the way that it went.
            seen = f"It does so even in {len(corridors)} bare corridors, which offer no choice."
            return Cause(CauseName.ROUTE, f"It finds the win, and returns it {words}.", seen)
    if all(each.seen.goal_tests and not each.was_stopped for each in corridors):
        seen = "Even in a bare corridor, is_goal is true and it then returns no win."
        return Cause(CauseName.ROUTE, "It finds the win, and returns something else.", seen)
    if not all(_wins(each) and not each.seen.goal_tests for each in corridors):
        return None
    return _noticed_or_not(evidence, returned_nothing=not any(each.route for each in corridors))


def _wins(trial: Trial) -> list[int]:
    return search.wins if (search := recorded(trial)) else []


def _noticed_or_not(evidence: Evidence, returned_nothing: bool) -> Cause | None:
    """Tells a search that reaches the exit but loses the route from one that never notices it.

    A search that has noticed the exit stops sooner than it does when the exit is closed.
    """
    if not evidence.bench.runner.can_close_the_exit:
        return None
    usual, closed = evidence.run(_ROOM_BEHIND), evidence.run(_ROOM_BEHIND, exit_closed=True)
    if not _wins(usual):
        return None
    if usual.seen.calls < closed.seen.calls - 4 and not usual.was_stopped:
        seen = "It stops sooner with the exit open than closed, yet fails even in a bare corridor."
        return Cause(CauseName.ROUTE, "It finds the win, and returns something else.", seen)
    if not returned_nothing:
        return None
    seen = "Even in a bare corridor it gets there, and it searches on as if the exit were closed."
    return Cause(CauseName.GOAL_TEST, "It stands on the exit, and doesn't notice.", seen)


def _lost_its_win(trial: Trial) -> Cause | None:
    if not (trace := trial.seen.trace) or trace.last_goal is None:
        return None
    found = trace.moves_to(trace.last_goal)
    if trial.failure is Failure.LONGER and len(found) > len(trial.puzzle.shortest or ""):
        return None
    seen = f"Its last call was a true is_goal, for the state that it reached by {found}."
    return Cause(CauseName.ROUTE, "It finds the win, and returns something else.", seen)


def passed_over_the_exit(evidence: Evidence) -> Cause | None:
    """Finds a goal test that is true only of some wins, such as those with all the treasure."""
    trial, search = evidence.trial, evidence.search
    if not search or trial.failure is not Failure.NO_ROUTE or trial.seen.goal_tests:
        return None
    if not any(place == search.space.exit for place, *_ in search.expanded_in_last_pass):
        return None
    control = recorded(evidence.run(_CORRIDORS[0]))
    if not control or not control.trial.passed or control.trace.is_expanded[control.wins].any():
        return None
    seen = "Here it expands a state on the exit like any other. In a bare corridor it stops there."
    return Cause(CauseName.GOAL_TEST, "It stands on the exit, and doesn't notice.", seen)
