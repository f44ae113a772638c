"""The benchmark's solver, and each of its stages alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from editor.analysis.benchmark_score import score_level
from editor.analysis.explain import why_no_route, why_not_searched
from editor.benchmark.solver import STAGES, Stage, StageRunner, solver_runs
from editor.game.pulse import Pulse
from editor.game.words import counted
from editor.search.budget import NoWin, Won
from editor.solvers.benchmark_recording import record
from editor.solvers.solver import Answer, Question, Solver

_GROUP = "Benchmark"


def _traced(answer: Answer, question: Question, stages: Sequence[Stage], pulse: Pulse) -> Answer:
    if not question.traced:
        return answer
    traces = (record(question.grid, stage, question.variant.solver, pulse) for stage in stages)
    return replace(answer, traces=tuple(traces))


def _all_stages(question: Question, pulse: Pulse) -> Iterator[Answer]:
    score = score_level(question.grid, question.variant, pulse)
    if not score.solution:
        yield Answer(NoWin.UNDECIDED, why_not_searched(question.grid))
        return
    pops = score.solution.pops
    if score.route:
        stage = f"stage {len(pops)} ({STAGES[len(pops) - 1].name})"
        answer = Answer(Won(score.route), f"Found by {stage} in {counted(pops[-1], 'pop')}.")
    else:
        lost = NoWin.IMPOSSIBLE if score.solution.last.exhausted else NoWin.UNDECIDED
        answer = Answer(lost, why_no_route(score))
    yield _traced(answer, question, STAGES[: len(pops)], pulse)


@dataclass(frozen=True, slots=True)
class _OneStage:
    stage: Stage

    def __call__(self, question: Question, pulse: Pulse) -> Iterator[Answer]:
        if not solver_runs(question.grid):
            yield Answer(NoWin.UNDECIDED, why_not_searched(question.grid))
            return
        result = StageRunner(question.grid).run(self.stage, question.variant.solver, pulse)
        pops = counted(result.pops, "pop")
        if result.won:
            answer = Answer(Won(result.route), f"Found in {pops}.")
        elif result.exhausted:
            answer = Answer(
                NoWin.IMPOSSIBLE, f"It tried every state in {pops}: no win is possible."
            )
        else:
            answer = Answer(NoWin.UNDECIDED, f"It gave up after {pops}.")
        yield _traced(answer, question, [self.stage], pulse)


def _stage(number: int, name: str, order: str) -> Solver:
    stage, description = STAGES[number - 1], f"Stage {number} alone: the {order} first"
    return Solver(name, stage.name, description, _OneStage(stage), _GROUP, leaves_trace=True)


BENCHMARK = Solver(
    "benchmark",
    "Benchmark solver",
    "Its four stages in turn, until one wins",
    _all_stages,
    _GROUP,
    leaves_trace=True,
)
ASTAR = _stage(1, "astar", "lowest h + depth")
WEIGHTED_ASTAR = _stage(2, "weighted-astar", "lowest h + depth / 2")
GREEDY = _stage(3, "greedy", "lowest h")
BREADTH_FIRST = _stage(4, "breadth-first", "oldest")
