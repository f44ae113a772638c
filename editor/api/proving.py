"""Answers exactly whether a level can be won, and in how few moves."""

from typing import Any

from editor.api import arguments
from editor.game.grid import Grid
from editor.search import proof
from editor.search.budget import Budget


def prove(content: Any, seconds: float = 2) -> dict[str, Any]:
    """Returns `winnable`, `shortest_moves`, `shortest_kills`, `fewest_kills` and `route`, exactly.

    A field that was not decided in time, or has no meaning, is None. It is never a guess.
    """
    budget = Budget(arguments.seconds(seconds))
    return proof.prove(Grid.from_rows(content), budget).fields()
