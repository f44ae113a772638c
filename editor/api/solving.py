"""Loads a level, solves it, and examines a route or a solver, as in a notebook."""

import os
import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from editor.analysis.route_review import review_route
from editor.api import arguments
from editor.formats import files
from editor.formats.routes.moves import Route
from editor.formats.routes.spelling import read_route
from editor.game import variants
from editor.game.errors import InputError, quoted
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.tiles import Tile
from editor.game.variants import number
from editor.solvers.builtin.heuristics import HEURISTICS
from editor.solvers.builtin.textbook import from_function
from editor.solvers.diagnosis.examination import examine_fully, public_fields
from editor.solvers.scripts.script import script_solver
from editor.solvers.solver import MOST_WEIGHT, NOT_RECORDED, Question, Solver, best_answer
from editor.solvers.table import solver_named
from editor.solvers.traces.snapshots import expansion_rows

if TYPE_CHECKING:
    from PIL.Image import Image

GivenSolver = str | os.PathLike[str] | Callable[..., Any]
"""A solver's name, a script's path, `solve(game)` or `heuristic(game, state)`."""
_SECONDS_TO_REVIEW = 2


def load(path: str | os.PathLike[str], index: int | None = None) -> list[list[int]]:
    """Returns the rows of a level in any format that we open. `index` picks one of several."""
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


def _solver(solver: GivenSolver) -> Solver:
    if callable(solver):
        return from_function(solver)
    if isinstance(solver, os.PathLike) or (isinstance(solver, str) and solver.endswith(".py")):
        return script_solver(Path(os.path.expanduser(solver)))
    return solver_named(solver)


def _question(content: Any, seconds: float, heuristic: str, weight: float) -> Question:
    grid = Grid.from_rows(content)
    if not isinstance(heuristic, str) or heuristic not in HEURISTICS:
        raise InputError(f"heuristic must be {', '.join(HEURISTICS)}, not {quoted(heuristic)}")
    seconds, weight = arguments.seconds(seconds), number("weight", weight, 0, MOST_WEIGHT)
    return Question(grid, variants.assume(*grid.size), seconds, heuristic=heuristic, weight=weight)


def solve(
    content: Any,
    solver: GivenSolver = "shortest",
    seconds: float = 10,
    *,
    heuristic: str = "manhattan",
    weight: float = 1,
) -> dict[str, Any]:
    """Returns the keys of `solve --json`.

    A function runs in this process, and its exceptions reach the caller.
    """
    question, chosen = _question(content, seconds, heuristic, weight), _solver(solver)
    name = solver if isinstance(solver, str) else chosen.name
    return {"solver": name, **public_fields(examine_fully(chosen, question), question)}


def expansions(
    content: Any,
    solver: GivenSolver,
    seconds: float = 10,
    *,
    heuristic: str = "manhattan",
    weight: float = 1,
) -> list[dict[str, Any]]:
    """Returns a row for each recorded expansion, in order, as `pandas.DataFrame` takes them."""
    question = replace(_question(content, seconds, heuristic, weight), traced=True)
    answer = best_answer(_solver(solver), question)
    if not answer.traces:
        raise InputError(
            NOT_RECORDED if answer.is_unrecorded else f"nothing is recorded. {answer.remark}"
        )
    return list(expansion_rows(answer.traces))


def counterexample(
    solver: GivenSolver,
    start: Any = None,
    *,
    any_win: bool = False,
    seconds: float = 10,
    seed: int = 0,
) -> dict[str, Any]:
    """Returns the keys of `counterexample --json`. `start` is a level, or several, to try."""
    from editor.features.debugger.counterexamples.runners import untouched
    from editor.features.debugger.counterexamples.search import find_counterexample
    from editor.features.debugger.leads import lead_of

    grids = [] if start is None else list(map(Grid.from_rows, arguments.iter_levels(start)[0]))
    seed = int(number("seed", seed, -(2**64), 2**64, whole=True))
    copy = untouched(tried := _solver(solver))
    report = find_counterexample(tried, grids, any_win, arguments.seconds(seconds), seed)
    return report.fields(lead_of(copy, report.found))


def lines(
    content: Any,
    solver: GivenSolver,
    seconds: float = 10,
    *,
    heuristic: str = "manhattan",
    weight: float = 1,
) -> list[dict[str, Any]]:
    """Returns a row for each line that the solver runs, with its variables just before that.

    It warns if the recording ends before the solver does.
    """
    from editor.features.debugger.lines.code_run import record_lines
    from editor.features.debugger.lines.wording import line_rows

    question = _question(content, seconds, heuristic, weight)
    run = record_lines(_solver(solver), question)
    if not len(run.lines):
        raise InputError(f"no line is recorded. {run.remark}")
    if run.lines.is_cut_short:
        warnings.warn(run.remark, stacklevel=2)
    return line_rows(run.lines, question.grid)


def review(content: Any, route: Any, seconds: float = 2) -> dict[str, Any]:
    """Returns where a route bumps, wastes a move and loses the game."""
    grid, seconds = Grid.from_rows(content), arguments.seconds(seconds)
    moves, note = _route(route, grid)
    fields = review_route(grid, moves, seconds).fields()
    return {"route": moves, **fields, "remark": f"{note} {fields['remark']}".strip()}


def picture(
    content: Any, route: Any = None, *, search: GivenSolver | None = None, step: int | None = None
) -> "Image":
    """Returns the level as a Pillow image, with a route and its slips or a search at one step."""
    from editor.drawing import export

    grid = Grid.from_rows(content)
    level = Level(grid, variants.assume(*grid.size))
    if search is None and step is None:
        moves = None if route is None else _route(route, grid).moves
        reviewed = None if moves is None else review_route(grid, moves, _SECONDS_TO_REVIEW)
        return export.route_image(export.Shot(level), reviewed)
    if search is None or route is not None:
        raise InputError("give either a route, or a search with an optional step")
    return export.search_image(export.Shot(level), _solver(search), step)


def _route(route: Any, grid: Grid) -> Route:
    if not grid.has_one_player:
        players = grid.count(Tile.PLAYER)
        raise InputError(f"a route needs a level with one player, and this has {players}")
    return read_route(route, grid)
