"""Names the cause of a failure, but only where an experiment with a control bears it out."""

from collections.abc import Sequence
from dataclasses import replace

from editor.features.debugger.counterexamples import endings, forgetting, ordering, own_rules
from editor.features.debugger.counterexamples.evidence import Evidence
from editor.features.debugger.counterexamples.report import Counterexample
from editor.features.debugger.counterexamples.trials import Bench, Failure, Puzzle
from editor.search.budget import Spent

_EXPERIMENTS = (
    endings.route_or_goal_test,
    own_rules.changed_rule,
    forgetting.visited_set,
    endings.passed_over_the_exit,
    ordering.heuristic,
)
"""Each is tried only once those before it have found nothing, which it may rely on."""


def with_cause(bench: Bench, found: Counterexample, others: Sequence[Puzzle]) -> Counterexample:
    """Adds the cause that an experiment bears out, or that time ran out before one did.

    `others` are more levels on which the solver failed. An exception speaks for itself.
    """
    if found.trial.failure is Failure.ERROR or not found.trial.puzzle.space:
        return found
    if found.trial.failure is Failure.ENDLESS and found.trial.seen.goal_tests:
        return found  # It noticed the exit and returned nothing, which no experiment explains.
    # Chance alone could explain what the later experiments see.
    only_endings = found.is_random or found.trial.failure is Failure.ENDLESS
    evidence = Evidence(bench, found.trial, others)
    try:
        for experiment in _EXPERIMENTS[:1] if only_endings else _EXPERIMENTS:
            if cause := experiment(evidence):
                return replace(found, cause=cause)
    except Spent:
        return replace(found, is_cause_undecided=True)
    return replace(found, is_cause_undecided=evidence.has_run_out_of_time)
