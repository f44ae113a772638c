"""A route or a recorded search that was pasted or dropped. It is only ever read."""

import contextlib
import re

from editor.formats.reading import read_pasted
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.route_spelling import moves_from
from editor.game.tiles import Tile
from editor.solvers.fixed import fixed_route
from editor.solvers.posthoc import trace_solver
from editor.solvers.solver import Solver

_EVENTS = re.compile(r'"events"\s*:|"pId"\s*:')
_LONGEST_ROUTE_TEXT = 2_000_000


def solver_in(text: str, title: str, grid: Grid) -> Solver:
    """Raises InputError, also for text that is rather a level. Only pairs could be either."""
    if _EVENTS.search(text[:20_000]):
        return trace_solver(f"given:{title}", title, text)
    if len(text) > _LONGEST_ROUTE_TEXT or _is_a_level(text):
        raise InputError("it is a level, not a route")
    if grid.count(Tile.PLAYER) != 1:
        raise InputError("a route needs a level with one player")
    if not (moves := moves_from(text, grid)):
        raise InputError("it holds no move")
    return fixed_route(f"given:{title}", title, "A route that you gave", moves)


def _is_a_level(text: str) -> bool:
    with contextlib.suppress(InputError):
        loaded = read_pasted(text)
        return loaded.own_format or loaded.level.grid.width != 2
    return False
