"""The benchmark's solver, and each of its stages alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from editor.analysis.benchmark_score import score_level
from editor.analysis.explain import why_no_route, why_not_searched
from editor.benchmark.solver import STAGES, Stage, StageRunner, solver_runs
from editor.game.pulse import Pulse
from editor.game.rules import MOVES
from editor.game.words import counted
from editor.search.budget import Budget, NoWin, Spent, Won
from editor.solvers.builtin.benchmark_recording import record
from editor.solvers.solver import Answer, Question, Solver
from editor.solvers.traces.fates import Ending

_LEAST_SECONDS = 1
"""This is enough for the named variants, so their answers don't depend on the time allowed."""


@dataclass(frozen=True, slots=True)
class _InTime:
    """Runs a search that the benchmark limits only by pops, and stops it when time is up."""

    search: Callable[[Question, Budget], Answer]

    def __call__(self, question: Question, pulse: Pulse) -> Iterator[Answer]:
        try:
            yield self.search(question, Budget(max(question.seconds, _LEAST_SECONDS), pulse=pulse))
        except Spent:
            yield Answer(NoWin.UNDECIDED, "Time ran out before it had used its tries.")


def _traced(
    answer: Answer, question: Question, stages: Sequence[Stage], pops: int, budget: Budget
) -> Answer:
    if not question.traced:
        return answer
    traces = tuple(record(question.grid, stage, pops, budget) for stage in stages)
    whole = all(trace.ending is not Ending.CUT_SHORT for trace in traces)
    expansions = sum(len(trace.expansions) for trace in traces) if whole else None
    return replace(answer, traces=traces, expansions=expansions)


def _all_stages(question: Question, budget: Budget) -> Answer:
    score = score_level(question.grid, question.variant, budget.check_clock)
    if not score.solution:
        return Answer(NoWin.UNDECIDED, why_not_searched(question.grid))
    pops = score.solution.pops
    if score.route:
        stage = f"stage {len(pops)} ({STAGES[len(pops) - 1].name})"
        answer = Answer(Won(score.route), f"Found by {stage} in {counted(pops[-1], 'try')}.")
    else:
        lost = NoWin.IMPOSSIBLE if score.solution.last.exhausted else NoWin.UNDECIDED
        answer = Answer(lost, why_no_route(score))
    return _traced(answer, question, STAGES[: len(pops)], question.variant.solver, budget)


@dataclass(frozen=True, slots=True)
class _OneStage:
    stage: Stage

    def __call__(self, question: Question, budget: Budget) -> Answer:
        if not solver_runs(question.grid):
            return Answer(NoWin.UNDECIDED, why_not_searched(question.grid))
        most_pops = question.variant.solver
        if question.most_expansions is not None:
            most_pops = 1 + len(MOVES) * question.most_expansions  # All that so many can push.
        result = StageRunner(question.grid).run(self.stage, most_pops, budget.check_clock)
        tries = counted(result.pops, "try")
        if result.won:
            answer = Answer(Won(result.route), f"Found in {tries}.")
        elif result.exhausted:
            answer = Answer(
                NoWin.IMPOSSIBLE, f"It reached every state in {tries}: no win is possible."
            )
        else:
            answer = Answer(NoWin.UNDECIDED, f"It gave up after {tries}.")
        return _traced(answer, question, [self.stage], most_pops, budget)


def _stage(number: int, name: str, title: str, order: str) -> Solver:
    search, about = _OneStage(STAGES[number - 1]), f"Stage {number} alone: the {order} first"
    label, group = title[0].upper() + title[1:], "Benchmark's stages"
    return Solver(
        name,
        f"Benchmark's {title}",
        about,
        _InTime(search),
        group,
        True,
        label=label,
        takes_any_level=True,
    )


BENCHMARK = Solver(
    "benchmark",
    "Benchmark solver",
    "Its four stages in turn, until one wins",
    _InTime(_all_stages),
    "Benchmark",
    leaves_trace=True,
    takes_any_level=True,
)
ASTAR = _stage(1, "astar", "A*", "lowest h + g")
WEIGHTED_ASTAR = _stage(2, "weighted-astar", "weighted A*", "lowest h + g / 2")
GREEDY = _stage(3, "greedy", "greedy", "lowest h")
BREADTH_FIRST = _stage(4, "breadth-first", "BFS", "oldest")
