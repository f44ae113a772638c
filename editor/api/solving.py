"""Loading a level, solving it, and looking at a route, as in a notebook."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from editor.analysis.route_review import review_route
from editor.formats import files
from editor.game import variants
from editor.game.errors import InputError, quoted
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.move_spelling import Route
from editor.game.route_spelling import read_route
from editor.game.tiles import Tile
from editor.game.variants import number
from editor.search.budget import MAX_SECONDS
from editor.solvers.builtin.heuristics import HEURISTICS
from editor.solvers.builtin.textbook import from_function
from editor.solvers.diagnosis.examination import examine_fully, public_fields
from editor.solvers.solver import MOST_WEIGHT, Question
from editor.solvers.table import solver_named

if TYPE_CHECKING:
    from PIL.Image import Image


def load(path: str | os.PathLike[str], index: int | None = None) -> list[list[int]]:
    """The rows of a level in any format that the editor opens. `index` picks one of several."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a file's path, not {quoted(path)}")
    try:
        levels = files.load(Path(os.path.expanduser(path))).levels
        if index is None and len(levels) > 1:
            raise InputError(f"it holds {len(levels):,} levels; pick one with index")
        chosen = number("index", 0 if index is None else index, 0, len(levels) - 1, whole=True)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return levels[int(chosen)].grid.rows()


def solve(
    content: Any,
    solver: str | Callable[..., Any] = "shortest",
    seconds: float = 10,
    *,
    heuristic: str = "manhattan",
    weight: float = 1,
) -> dict[str, Any]:
    """What `solve --json` prints, for a solver's name, `solve(game)` or `heuristic(game, state)`.

    A function runs in this process, and its exceptions reach the caller.
    """
    grid = Grid.from_rows(content)
    chosen = from_function(solver) if callable(solver) else solver_named(solver)
    if not isinstance(heuristic, str) or heuristic not in HEURISTICS:
        raise InputError(f"heuristic must be {', '.join(HEURISTICS)}, not {quoted(heuristic)}")
    question = Question(
        grid,
        variants.assume(*grid.size),
        number("seconds", seconds, 0, MAX_SECONDS),
        heuristic=heuristic,
        weight=number("weight", weight, 0, MOST_WEIGHT),
    )
    name = solver if isinstance(solver, str) else chosen.name
    return {"solver": name, **public_fields(examine_fully(chosen, question), question)}


def review(content: Any, route: Any, seconds: float = 2) -> dict[str, Any]:
    """`status`, `bumps`, `first_wasted`, `first_losing`, `instead`, `undecided` and `remark`."""
    grid, seconds = Grid.from_rows(content), number("seconds", seconds, 0, MAX_SECONDS)
    moves, note = _route(route, grid)
    fields = review_route(grid, moves, seconds).fields()
    return {"route": moves, **fields, "remark": f"{note} {fields['remark']}".strip()}


def picture(content: Any, route: Any = None) -> "Image":
    """The level as a Pillow image, with a route and its slips if one is given."""
    from editor.drawing import export

    grid = Grid.from_rows(content)
    shot = export.Shot(Level(grid, variants.assume(*grid.size)), seconds=2)
    reviewed = (
        None if route is None else review_route(grid, _route(route, grid).moves, shot.seconds)
    )
    return export.route_image(shot, reviewed)


def _route(route: Any, grid: Grid) -> Route:
    if (players := grid.count(Tile.PLAYER)) != 1:
        raise InputError(f"a route needs a level with one player, and this has {players}")
    return read_route(route, grid)
