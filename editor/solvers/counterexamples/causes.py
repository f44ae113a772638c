"""Names the cause of a failure, but only where an experiment with a control bears it out."""

from collections.abc import Sequence
from contextlib import suppress

from editor.search.budget import Spent
from editor.solvers.counterexamples import endings, forgetting, ordering, own_rules
from editor.solvers.counterexamples.evidence import Evidence
from editor.solvers.counterexamples.report import Cause, Counterexample
from editor.solvers.counterexamples.trials import Bench, Failure, Puzzle

_EXPERIMENTS = (
    endings.route_or_goal_test,
    own_rules.changed_rule,
    forgetting.visited_set,
    endings.passed_over_the_exit,
    forgetting.dropped_states,
    ordering.heuristic,
    ordering.queue_order,
)
"""Each is tried only once those before it have found nothing, which it may rely on."""


def find_cause(bench: Bench, found: Counterexample, others: Sequence[Puzzle]) -> Cause | None:
    """`others` are more levels on which the solver failed. An exception speaks for itself."""
    if found.trial.failure is Failure.ERROR or not found.trial.puzzle.space:
        return None
    # Chance alone could explain what the later experiments see.
    only_endings = found.is_random or found.trial.failure is Failure.ENDLESS
    evidence = Evidence(bench, found.trial, others)
    with suppress(Spent):
        for experiment in _EXPERIMENTS[:1] if only_endings else _EXPERIMENTS:
            if cause := experiment(evidence):
                return cause
    return None
