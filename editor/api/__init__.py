"""Defines the public Python interface. Bad input raises ValueError."""

from typing import Any

from editor.api import arguments
from editor.api.analysis import analyse, what_if
from editor.api.designing import generate, repair
from editor.api.problem import REQUIRED, MiniDungeonProblem
from editor.api.solving import counterexample, expansions, load, picture, review, solve
from editor.game import variants
from editor.game.grid import Grid
from editor.game.variants import Variant
from editor.search import proof
from editor.search.budget import Budget

__all__ = [
    "MiniDungeonProblem",
    "analyse",
    "counterexample",
    "expansions",
    "generate",
    "load",
    "make",
    "picture",
    "prove",
    "register",
    "repair",
    "review",
    "solve",
    "what_if",
]


def make(name: str) -> MiniDungeonProblem:
    """Returns the problem for one of the benchmark's variants, or for a registered one."""
    return MiniDungeonProblem(**arguments.variant(name).parameters())


def register(
    name: str,
    *,
    width: int = REQUIRED,
    height: int = REQUIRED,
    enemies: int = REQUIRED,
    solver: int = 5000,
    diversity: float = 0.4,
    **ignored: Any,
) -> None:
    """Names a custom variant for `make`, for the life of this process."""
    variants.register(Variant(width, height, enemies, solver, diversity, name))


def prove(content: Any, seconds: float = 2) -> dict[str, Any]:
    """Returns `winnable`, `shortest_moves`, `shortest_kills`, `fewest_kills` and `route`, exactly.

    A field that was not decided in time, or has no meaning, is None. It is never a guess.
    """
    budget = Budget(arguments.seconds(seconds))
    return proof.prove(Grid.from_rows(content), budget).fields()
