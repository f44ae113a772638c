"""The textbook searches, and a user's own function, as solvers."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any

from editor.game.errors import InputError
from editor.game.pulse import Pulse
from editor.solvers.answers.logged import run_here
from editor.solvers.builtin import algorithms
from editor.solvers.builtin.heuristics import HEURISTICS, giving_numbers
from editor.solvers.game import Game, State
from editor.solvers.solver import Answer, Question, Solver
from editor.solvers.traces.recorded_game import Stopped

_MOST_BYTES, _EXPANSIONS_A_LOOK = 450_000_000, 1024


@dataclass(frozen=True, slots=True)
class SearchOnGame:
    title: str
    search: Callable[..., Any]
    knobs: tuple[str, ...]
    built_in: bool

    def with_settings(self, heuristic: str, weight: float) -> Callable[[Game], Any]:
        if self.knobs and not self.built_in:  # The user's function is a heuristic.
            return partial(algorithms.astar, heuristic=giving_numbers(self.search), weight=weight)
        settings = {"heuristic": HEURISTICS[heuristic][0], "weight": weight}
        return partial(self.search, **{knob: settings[knob] for knob in self.knobs})

    def __call__(self, question: Question, pulse: Pulse) -> Iterator[Answer]:
        search = self.with_settings(question.heuristic, question.weight)
        search = partial(_within_memory, search) if self.built_in else search
        yield run_here(search, self.title, question, pulse, self.built_in)


def _within_memory(search: Callable[[Game], Any], game: Game) -> Any:
    """Stops the search once the process has grown by too much, as these keep every state."""
    import psutil  # It is slow to import, and the window starts without it.

    process, successors, calls = psutil.Process(), game.successors, count()
    limit = process.memory_info().rss + _MOST_BYTES

    def guarded(state: State) -> list[tuple[str, State]]:
        if not next(calls) % _EXPANSIONS_A_LOOK and process.memory_info().rss > limit:
            raise Stopped
        return successors(state)

    game.successors = guarded  # type: ignore[method-assign]
    try:
        return search(game)
    finally:
        del game.successors


def _solver(
    name: str,
    title: str,
    about: str,
    search: Callable[..., Any],
    *knobs: str,
    built_in: bool = True,
) -> Solver:
    search = SearchOnGame(title, search, knobs, built_in)
    return Solver(name, title, about, search, "Textbook", leaves_trace=True, knobs=knobs)


def from_function(function: Callable[..., Any]) -> Solver:
    """Makes a solver of `solve(game)`, or of `heuristic(game, state)` for A* to use."""
    name = getattr(function, "__name__", "function")
    for arguments, knobs in (1, ()), (2, ("weight",)):
        try:
            inspect.signature(function).bind(*[None] * arguments)
        except (TypeError, ValueError):
            continue
        return _solver(name, name, "", function, *knobs, built_in=False)
    raise InputError(f"{name} must take (game), as a solver, or (game, state), as a heuristic")


BFS = _solver("textbook-bfs", "Breadth-first", "The oldest state first", algorithms.breadth_first)
DFS = _solver("textbook-dfs", "Depth-first", "The newest state first", algorithms.depth_first)
GREEDY = _solver("textbook-greedy", "Greedy", "The lowest h first", algorithms.greedy, "heuristic")
ASTAR = _solver(
    "textbook-astar",
    "A*",
    "The lowest g + weight × h first",
    algorithms.astar,
    "heuristic",
    "weight",
)
MCTS = _solver(
    "mcts",
    "Monte Carlo",
    "Tree search, with short random rollouts",
    algorithms.monte_carlo,
    "heuristic",
)
ONCE_A_TILE = replace(
    _solver("once-a-tile", "Once a tile", "Its visited set holds places", algorithms.once_a_tile),
    group="Wrong on purpose",
)
