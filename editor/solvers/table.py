"""Every solver that we ship. The command line, lessons and the window all go by this table."""

from editor.game.errors import InputError, quoted
from editor.solvers.builtin import benchmark, exact, textbook
from editor.solvers.solver import Solver

SOLVERS = (
    benchmark.BENCHMARK,
    benchmark.ASTAR,
    benchmark.WEIGHTED_ASTAR,
    benchmark.GREEDY,
    benchmark.BREADTH_FIRST,
    textbook.BFS,
    textbook.DFS,
    textbook.GREEDY,
    textbook.ASTAR,
    textbook.MCTS,
    exact.SHORTEST,
    exact.FEWEST_KILLS,
    exact.MONSTER_KILLER,
    exact.TREASURE_COLLECTOR,
    exact.SURVIVALIST,
)
FOR_LESSONS = (textbook.ONCE_A_TILE,)
"""These are wrong on purpose, so they are listed only once they are asked for by name."""
BY_NAME = {solver.name: solver for solver in (*SOLVERS, *FOR_LESSONS)}


def solver_named(name: object) -> Solver:
    if not isinstance(name, str) or name not in BY_NAME:
        choices = ", ".join(solver.name for solver in SOLVERS)
        raise InputError(f"no solver is named {quoted(name)}; choose {choices}")
    return BY_NAME[name]
