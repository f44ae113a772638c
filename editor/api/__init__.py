"""The public Python face. Bad input raises ValueError."""

from typing import Any

from editor.api.analysis import analyse, what_if
from editor.api.designing import generate, repair
from editor.api.problem import REQUIRED, MiniDungeonProblem
from editor.api.solving import load, picture, review, solve
from editor.game import variants
from editor.game.errors import InputError, quoted
from editor.game.grid import Grid
from editor.game.variants import Variant
from editor.search import proof
from editor.search.budget import MAX_SECONDS, Budget

__all__ = [
    "MiniDungeonProblem",
    "analyse",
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
    """The problem of one of the benchmark's variants, or of a registered one."""
    if not isinstance(name, str):
        raise InputError(f"a variant's name must be text, not {quoted(name)}")
    return MiniDungeonProblem(**variants.lookup(name).parameters())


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
    """Name a custom variant for `make`, for the life of this process."""
    variants.register(Variant(width, height, enemies, solver, diversity, name))


def prove(content: Any, seconds: float = 2) -> dict[str, Any]:
    """`winnable`, `shortest_moves`, `shortest_kills`, `fewest_kills` and `route`, exactly.

    A field that was not decided in time, or has no meaning, is None. It is never a guess.
    """
    budget = Budget(variants.number("seconds", seconds, 0, MAX_SECONDS))
    return proof.prove(Grid.from_rows(content), budget).fields()
