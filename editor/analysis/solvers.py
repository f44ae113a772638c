"""Every way to find a route, by the name that the command line and lessons use."""

from collections.abc import Iterator
from dataclasses import dataclass

from editor.analysis.explain import why_no_route, why_not_searched
from editor.analysis.layout import layout_flaws
from editor.analysis.score import score_level
from editor.benchmark.solver import STAGES, Solver, Stage, solver_runs
from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import replay
from editor.game.variants import Variant
from editor.game.words import counted
from editor.search import styles
from editor.search.budget import Budget, NoWin, Outcome, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win
from editor.search.survival import find_win


@dataclass(frozen=True, slots=True)
class Method:
    title: str
    description: str
    style: styles.Style | None = None
    """None for the benchmark's solver."""
    stage: Stage | None = None
    """Where only one of that solver's stages runs."""


BENCHMARK = "benchmark"
_STAGE_NAMES = ("astar", "weighted-astar", "greedy", "breadth-first")
_STAGE_ORDERS = ("lowest h + depth", "lowest h + depth / 2", "lowest h", "oldest")
METHODS = {
    BENCHMARK: Method("Benchmark solver", "Its four stages in turn, until one wins"),
    **{
        name: Method(stage.name, f"Stage {number} alone: the {order} first", stage=stage)
        for number, (name, stage, order) in enumerate(
            zip(_STAGE_NAMES, STAGES, _STAGE_ORDERS, strict=True), 1
        )
    },
    "shortest": Method("Shortest", "The fewest moves, then the fewest kills", styles.fewest_moves),
    "fewest-kills": Method("Fewest kills", "The fewest kills, however long", styles.fewest_kills),
    "runner": Method("Runner", "Leaves in the fewest moves", styles.fewest_moves),
    "monster-killer": Method("Monster Killer", "Leaves with the most kills", styles.most_kills),
    "treasure-collector": Method(
        "Treasure Collector", "Leaves with the most treasure", styles.most_treasure
    ),
    "survivalist": Method("Survivalist", "Keeps the lowest health highest", styles.highest_low),
}


@dataclass(frozen=True, slots=True)
class Answer:
    outcome: Outcome
    remark: str
    """How good the route is, or why there is none."""
    proven_best: bool = False

    @property
    def route(self) -> str | None:
        return self.outcome.route if isinstance(self.outcome, Won) else None


def answers(
    name: str, grid: Grid, variant: Variant, seconds: float, pulse: Pulse = keep_going
) -> Iterator[Answer]:
    """At least one, and each better than the last."""
    method = METHODS[name]
    if method.style:
        yield from _styled(method.style, grid, Budget(seconds, pulse=pulse))
    elif not solver_runs(grid):
        yield Answer(NoWin.UNDECIDED, why_not_searched(grid))
    elif method.stage:
        result = Solver(grid).run(method.stage, variant.solver, pulse)
        pops = counted(result.pops, "pop")
        if result.won:
            yield Answer(Won(result.route), f"Found in {pops}.")
        elif result.exhausted:
            yield Answer(NoWin.IMPOSSIBLE, f"It tried every state in {pops}: no win is possible.")
        else:
            yield Answer(NoWin.UNDECIDED, f"It gave up after {pops}.")
    else:
        yield _benchmark_answer(grid, variant, pulse)


def _benchmark_answer(grid: Grid, variant: Variant, pulse: Pulse) -> Answer:
    score = score_level(grid, variant, pulse)
    assert score.solution
    if score.route:
        pops = score.solution.pops
        stage = f"stage {len(pops)} ({STAGES[len(pops) - 1].name})"
        return Answer(Won(score.route), f"Found by {stage} in {counted(pops[-1], 'pop')}.")
    lost = score.solution.last.exhausted
    return Answer(NoWin.IMPOSSIBLE if lost else NoWin.UNDECIDED, why_no_route(score))


def _styled(style: styles.Style, grid: Grid, budget: Budget) -> Iterator[Answer]:
    if not grid.has_ends:
        flaw = layout_flaws(grid)[0].text
        yield Answer(NoWin.UNDECIDED, f"{flaw}. A route needs one player and one exit.")
        return
    dungeon = Dungeon(grid)
    win = find_win(budget.share(0.6), dungeon)
    if win is NoWin.UNDECIDED:
        win = shortest_win(budget, dungeon)
    if not isinstance(win, Won):
        why = "the hero dies on every way out" if dungeon.connected else "the exit is walled off"
        lost = win is NoWin.IMPOSSIBLE
        yield Answer(
            win, f"No win is possible: {why}." if lost else "Time ran out before a win was found."
        )
        return
    unproven = "The best found; not proven the best."
    yield Answer(win, unproven)
    for route, proven in style(budget, dungeon, replay(grid, win.route)):
        yield Answer(Won(route), "Proven the best." if proven else unproven, proven)
