"""The options that say whose route or search is meant, which several commands share."""

import argparse
import os
from pathlib import Path
from typing import Any

from editor.cli import paths
from editor.cli.common import naming
from editor.formats.files import text_of
from editor.formats.routes.moves import Route
from editor.formats.routes.spelling import read_route
from editor.game.errors import InputError
from editor.game.level import Level
from editor.game.variants import number
from editor.solvers.answers.fixed import fixed_route
from editor.solvers.answers.posthoc import trace_solver
from editor.solvers.builtin.heuristics import HEURISTICS
from editor.solvers.builtin.textbook import ASTAR
from editor.solvers.scripts.script import script_solver
from editor.solvers.solver import MOST_WEIGHT, Question, Solver
from editor.solvers.table import BY_NAME, SOLVERS, solver_named

_KNOBS = ("heuristic", "weight")


def add_solver_options(parser: argparse.ArgumentParser, default: str | None) -> None:
    """Adds the options that choose a solver.

    Without a default, a solver must be named, and a route or a trace won't do.
    """
    whose = parser.add_mutually_exclusive_group(required=default is None)
    names = ", ".join(each.name for each in SOLVERS) + (f" (default: {default})" if default else "")
    whose.add_argument("--solver", dest="solver_name", choices=BY_NAME, metavar="NAME", help=names)
    whose.add_argument(
        "--script",
        type=paths.in_file,
        metavar="FILE.py",
        help="run your solve(game) or heuristic(game, state)",
    )
    add_knob_options(parser)
    if default is None:
        return
    whose.add_argument("--route", metavar="MOVES|FILE", help="a route that you already have")
    whose.add_argument(
        "--trace",
        type=paths.in_file,
        metavar="FILE",
        help="a search's events, as Posthoc's YAML or JSON",
    )


def add_knob_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--heuristic", choices=HEURISTICS, help="for a textbook search (default: manhattan)"
    )
    parser.add_argument("--weight", type=float, metavar="W", help="of h in A* (default: 1)")


def given_solver(options: argparse.Namespace, level: Level) -> Solver | None:
    """Returns the solver that the options name, or None.

    A heuristic or weight alone means the textbook A*.
    """
    if options.script:
        return script_solver(Path(options.script))
    if options.trace:
        with naming(options.trace), text_of(options.trace) as text:
            return trace_solver(options.trace, Path(options.trace).name, text)
    if options.route is not None:
        return fixed_route("route", "Your route", "The route given", *_route(options.route, level))
    if options.solver_name:
        return solver_named(options.solver_name)
    return ASTAR if any(getattr(options, knob) is not None for knob in _KNOBS) else None


def _route(typed: str, level: Level) -> Route:
    if not level.grid.has_one_player:
        raise InputError("--route needs a level with one player")
    if os.path.isfile(path := paths.cleaned(typed)):
        with naming(path), text_of(path) as text:
            return read_route(text, level.grid)
    try:
        return read_route(typed, level.grid)
    except InputError as error:
        raise InputError(f"--route: there is no file of that name, and {error}") from None


def knob_settings(options: argparse.Namespace, *solvers: Solver) -> dict[str, Any]:
    """Returns the heuristic and the weight, if given. Raises InputError if no solver uses them."""
    settings = {knob: value for knob in _KNOBS if (value := getattr(options, knob)) is not None}
    for knob in settings:
        if not any(knob in solver.knobs for solver in solvers):
            users = ", ".join(each.name for each in SOLVERS if knob in each.knobs)
            raise InputError(f"--{knob} is for {users}, not for {solvers[0].title}")
    number("--weight", settings.get("weight", 1), 0, MOST_WEIGHT)
    return settings


def question_for(options: argparse.Namespace, level: Level, *solvers: Solver) -> Question:
    return Question(level.grid, level.variant, options.seconds, **knob_settings(options, *solvers))
