"""Find the smallest level on which a solver fails, and the cause."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from editor.cli import common, paths
from editor.cli.common import FAILED, PASSED
from editor.cli.output import say
from editor.cli.solver_options import add_solver_options, knob_settings
from editor.cli.writing import Writer
from editor.features.debugger.counterexamples.report import level_name
from editor.features.debugger.counterexamples.search import find_counterexample
from editor.features.debugger.counterexamples.small_levels import level_text
from editor.game.level import blank_level
from editor.game.variants import NAMED
from editor.game.words import counted
from editor.solvers.scripts.script import script_solver
from editor.solvers.table import solver_named

_LEGEND = "@ player, H exit, # wall, * potion, $ treasure, g goblin, o ogre"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_solver_options(parser, default=None)
    parser.add_argument(
        "--from", dest="file", type=paths.in_file, metavar="LEVEL", help="shrink this level"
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
    start = common.load_one(options).level.grid if options.file else None
    settings = knob_settings(options, solver)
    writer = Writer("counterexample", options)
    if options.out:
        stand_in = replace(blank_level(NAMED[0]), name=level_name(solver.title))
        writer.check_found_level(options.out, stand_in)
    report = find_counterexample(
        solver, start, options.any_win, options.seconds, options.seed, **settings
    )
    if options.json:
        say(json.dumps(report.fields()))
    elif report.found:
        tried = counted(report.levels_tried, "level")
        rows = level_text(report.found.trial.grid).split("/")
        say(f"{solver.title} fails on this level, found after {tried}:", "")
        say(*(f"    {row}" for row in rows), "", f"({_LEGEND})", *report.sentences)
    else:
        say(f"{solver.title}: {report.explanation}")
    if report.found and options.out:
        writer.write_found_level(options.out, report.found.level(solver.title))
    return FAILED if report.found else PASSED
