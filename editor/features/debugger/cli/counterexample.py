"""Find the smallest level on which a solver fails, and the cause."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from editor.cli import common, paths
from editor.cli.common import FAILED, PASSED
from editor.cli.output import say, warn
from editor.cli.solver_options import add_solver_options, knob_settings
from editor.cli.writing import Writer
from editor.features.debugger.conditions import Conditions
from editor.features.debugger.counterexamples.report import level_name
from editor.features.debugger.counterexamples.search import find_counterexample
from editor.features.debugger.counterexamples.small_levels import level_text, series_lines
from editor.features.debugger.leads import lead_of
from editor.formats.gathering import Unusable
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import blank_level
from editor.game.variants import NAMED
from editor.game.words import counted
from editor.solvers.scripts.script import script_solver
from editor.solvers.solver import needs_ends
from editor.solvers.table import solver_named

_LEGEND = "@ player, H exit, # wall, * potion, $ treasure, g goblin, o ogre"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_solver_options(parser, default=None)
    parser.add_argument(
        "--from",
        dest="levels",
        nargs="+",
        action="extend",
        metavar="LEVEL",
        help="try only these level files, packs and folders",
    )
    parser.add_argument("--any-win", action="store_true", help="accept a win that isn't a shortest")
    common.add_seconds_option(parser, 10, "time to look for a failure")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="which levels to try")
    parser.add_argument("--out", type=paths.out_file, metavar="FILE", help="save the small level")
    common.add_force_option(parser)
    common.add_reading_options(parser, single=True)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.epilog = "Exit status: 0 none was found, 1 one was, 2 a script or argument is unusable."


def run(options: argparse.Namespace) -> int:
    script = options.script
    solver = script_solver(Path(script)) if script else solver_named(options.solver_name)
    start = _given_levels(options) if options.levels else []
    settings = knob_settings(options, solver)
    writer = Writer("counterexample", options)
    if options.out:
        stand_in = replace(blank_level(NAMED[0]), name=level_name(solver.title))
        writer.check_found_level(options.out, stand_in)
    report = find_counterexample(
        solver, start, options.any_win, options.seconds, options.seed, **settings
    )
    history = lead_of(solver, report.found, **settings)
    if options.json:
        say(json.dumps(report.fields(history)))
    elif report.found:
        tried = counted(report.levels_tried, "level")
        say(f"{solver.title} fails on this level, found after {tried}:", "")
        say(*_drawn(report.found.trial.grid))
        if before := report.found.conditions.before:
            say("It must first have solved, in this order (a slash starts a new row):", "")
            say(*(f"    {line}" for line in series_lines(before)), "")
        say(f"({_LEGEND})", *report.sentences, *(["", *history] if history else ()))
    else:
        say(f"{solver.title}: {report.explanation}")
    if report.found and options.out:
        writer.write_found_level(options.out, report.found.level(solver.title))
    return FAILED if report.found else PASSED


def _drawn(grid: Grid) -> list[str]:
    return [*(f"    {row}" for row in level_text(grid).split("/")), ""]


def _given_levels(options: argparse.Namespace) -> list[Grid]:
    """Leaves out, with a note, what can't be used. Raises InputError if that is everything."""
    if options.index is not None:
        if len(options.levels) > 1:
            raise InputError("--index picks from one file, but --from names several")
        options.file = paths.cleaned(options.levels[0])
        return [common.load_one(options).level.grid]
    grids: list[Grid] = []
    problems = []
    for item in common.gathered(options.levels, common.Overrides(options)):
        if isinstance(item, Unusable):
            problems.append(str(item))
        elif not (grid := item.level.grid).has_ends:
            problems.append(f"{item.place}: {needs_ends(grid).remark.rstrip('.')}")
        else:
            grids += (*Conditions.of(item.level).before, grid)
    if not grids:
        raise InputError(problems[0] if problems else "--from names no level")
    for problem in problems:
        warn(f"{problem} (left out)")
    return grids
