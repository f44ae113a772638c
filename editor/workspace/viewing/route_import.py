"""Reads a pasted or dropped route or search trace. The text is never run as code."""

import contextlib
import re

from editor.formats.loaded import Loaded
from editor.formats.reading import read_pasted
from editor.formats.routes.spelling import read_route
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.solvers.answers.fixed import fixed_route
from editor.solvers.answers.posthoc import trace_solver
from editor.solvers.solver import Solver

_EVENTS_KEY = re.compile(r'"events"\s*:|^events:', re.MULTILINE)
_PARENT_KEY = re.compile(r'\bpId"?\s*:')
_LEVEL_KEY = re.compile(r'"(?:format_version|content)"\s*:')
_LONGEST_ROUTE_TEXT = 2_000_000
_A_LEVEL = "it is a level, not a route"


def solver_from_text(text: str, title: str, grid: Grid) -> Solver:
    """Builds a solver from a route or a trace. Raises InputError for all else, levels included."""
    may_be_a_trace = not _LEVEL_KEY.search(text)
    if may_be_a_trace and _PARENT_KEY.search(text):
        return trace_solver(f"given:{title}", title, text)
    loaded = _as_levels(text) if len(text) <= _LONGEST_ROUTE_TEXT else None
    if may_be_a_trace and not loaded and _EVENTS_KEY.search(text):
        return trace_solver(f"given:{title}", title, text)
    if len(text) > _LONGEST_ROUTE_TEXT or (loaded and _cannot_be_a_route(loaded, text)):
        raise InputError(_A_LEVEL)
    if not grid.has_one_player:
        raise InputError("a route needs a level with one player")
    try:
        route = read_route(text, grid)
    except InputError:
        if loaded and loaded.level.grid.width > 3:
            raise InputError(_A_LEVEL) from None
        raise
    if not route.moves:
        raise InputError("it holds no move")
    return fixed_route(f"given:{title}", title, "A route that you gave", *route)


def _as_levels(text: str) -> Loaded | None:
    with contextlib.suppress(InputError):
        return read_pasted(text)
    return None


def _cannot_be_a_route(loaded: Loaded, text: str) -> bool:
    """Returns whether the text must be a level. A table of small numbers could be either."""
    grid = loaded.level.grid
    strip_or_map = grid.has_ends and (grid.height <= 2 or "#" in text)
    return loaded.own_format or (grid.width != 2 and (bool(loaded.holds_more) or strip_or_map))
