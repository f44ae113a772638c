"""Draw a level, set, route or search as a PNG, a route, search or race as a GIF, or a lesson."""

import argparse
import os
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

from editor import feature_table
from editor.cli import common, paths
from editor.cli.common import PASSED, Overrides
from editor.cli.output import warn
from editor.cli.solver_options import add_solver_options, given_solver, question_for
from editor.cli.writing import Writer
from editor.formats.gathering import SourcedLevel
from editor.game.errors import InputError
from editor.game.variants import number
from editor.solvers.race import USUAL_FIELD, check_field
from editor.solvers.scripts.script import script_solver
from editor.solvers.solver import Solver
from editor.solvers.table import BY_NAME, solver_named
from editor.workspace.gallery.gallery import distinct_labels

_ROUTE_OPTIONS = ("solver_name", "script", "route", "trace", "heuristic", "weight")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from editor.drawing.overlays import OVERLAYS  # No other command needs pygame.

    racers = [name for name, solver in BY_NAME.items() if solver.leaves_trace]
    parser.add_argument(
        "file", type=paths.in_file, metavar="IN", help="a folder or a set makes a contact sheet"
    )
    parser.add_argument(
        "out",
        type=paths.out_file,
        metavar="OUT",
        help="ending in .png or .gif, or .pdf for a lesson",
    )
    parser.add_argument("--overlay", choices=OVERLAYS, default="none", help="for a PNG")
    add_solver_options(parser, "shortest, or benchmark with --search")
    parser.add_argument("--search", action="store_true", help="draw the search, not the route")
    parser.add_argument(
        "--step", type=int, metavar="N", help="for a PNG of a search (default: its last)"
    )
    parser.add_argument(
        "--race",
        nargs="*",
        metavar="NAME|FILE.py",
        help=f"animate two to four scripts, or of {', '.join(racers)}",
    )
    parser.add_argument("--tile", type=int, metavar="PIXELS", help="the largest size of a tile")
    parser.add_argument("--light", action="store_true", help="for a PDF: the light theme")
    common.add_reading_options(parser, single=True)
    common.add_seconds_option(parser, 10)
    common.add_force_option(parser)


def run(options: argparse.Namespace) -> int:
    kind = options.out.suffix.lower()
    if kind not in (".png", ".gif", ".pdf"):
        raise InputError(f"{options.out}: the name must end in .png or .gif, or .pdf for a lesson")
    writer = Writer("render", options)
    writer.check(options.out)
    if kind == ".pdf":
        if not feature_table.extensions("render"):
            raise InputError("this build has no lessons to make a PDF of")
        return _slides(options, writer)
    if options.light:
        raise InputError("--light is for a lesson's PDF")
    if kind == ".png" and options.race is not None:
        raise InputError("--race makes a GIF, not a PNG")
    if kind == ".gif" and options.step is not None:
        raise InputError("--step makes a PNG, not a GIF")
    options.search = options.search or options.step is not None
    if options.tile is not None:
        number("--tile", options.tile, 2, 144)
    if os.path.isdir(options.file):
        return _sheet_of_folder(options, writer)
    if len(entries := common.load_levels(options)) > 1:
        _check_sheet(options, f"it holds {len(entries):,} levels; pick one with --index")
        _write_sheet(options, entries, writer)
        return PASSED
    level = entries[0].level
    given = given_solver(options, level)
    if options.race is not None:
        solvers = _racers(options, given)
    else:
        solvers = (given or solver_named("benchmark" if options.search else "shortest"),)
    if kind == ".png" and (given or options.search) and options.overlay != "none":
        raise InputError("a PNG shows a route, a search or an --overlay, not two of them")
    from editor.drawing import export

    question = question_for(options, level, *solvers)
    shot = export.Shot(level, options.tile, options.seconds, question.heuristic, question.weight)
    with common.naming(options.file):
        if kind == ".png" and options.search:
            data = export.as_png(export.search_image(shot, solvers[0], options.step))
        elif kind == ".png":
            data = export.route_png(shot, given) if given else export.png(shot, options.overlay)
        elif options.race is not None:
            data = export.race_gif(shot, solvers)
        else:
            data = (export.search_gif if options.search else export.route_gif)(shot, solvers[0])
    writer.write(options.out, data)
    return PASSED


def _slides(options: argparse.Namespace, writer: Writer) -> int:
    """Writes a page for each step. A faulty step is named on its page, as in the window."""
    chosen = (getattr(options, name) for name in (*_ROUTE_OPTIONS, "step", "race", "tile"))
    if options.search or options.overlay != "none" or any(each is not None for each in chosen):
        raise InputError("a PDF shows what the lesson's steps say, so it takes no other view")
    if os.path.isdir(options.file):
        raise InputError(f"{options.file}: a PDF is of one lesson, but this is a folder")
    found = common.load_one(options)
    with common.naming(options.file):
        data, flaws = resolve_name(feature_table.extensions("render")[0])(
            found.level, found.title, options.light
        )
    writer.write(options.out, data)
    for flaw in flaws:
        warn(f"{options.out}: {flaw}")
    return PASSED


def _check_sheet(options: argparse.Namespace, advice: str) -> None:
    routed = any(getattr(options, name) is not None for name in _ROUTE_OPTIONS)
    if routed or options.search or options.out.suffix.lower() != ".png":
        raise InputError(f"{options.file}: a route or a GIF is of one level, but {advice}")


def _sheet_of_folder(options: argparse.Namespace, writer: Writer) -> int:
    """Draws the folder's usable levels, and names the files that can't be used."""
    _check_sheet(options, "this is a folder")
    if options.index is not None:
        raise InputError(f"{options.file}: --index picks from a file, but this is a folder")
    entries, status = common.usable_levels(common.gathered([options.file], Overrides(options)))
    if entries:
        _write_sheet(options, entries, writer)
    return status


def _write_sheet(options: argparse.Namespace, entries: list[SourcedLevel], writer: Writer) -> None:
    from editor.drawing.sheet import Sheet, sheet_png

    levels, labels = tuple(found.level for found in entries), tuple(distinct_labels(entries))
    with common.naming(options.file):
        data = sheet_png(Sheet(levels, labels, options.overlay, options.tile, options.seconds))
    writer.write(options.out, data)


def _racers_named(typed: str) -> list[Solver]:
    if not paths.cleaned(typed).lower().endswith((".py", ".pyw")):
        return [solver_named(typed)]
    return [script_solver(Path(name)) for name in paths.matching(typed)]


def _racers(options: argparse.Namespace, given: Solver | None) -> tuple[Solver, ...]:
    """Returns the solvers named by --race, and the script or trace if one was given."""
    own = (given,) if given and (options.script or options.trace) else ()
    named = tuple(solver for typed in options.race for solver in _racers_named(typed))
    named = named or USUAL_FIELD[len(own) :]
    check_field(field := named + own)
    titles = [solver.title for solver in field]
    # Two students' scripts may both be solver.py.
    return tuple(
        replace(each, title="/".join(Path(each.name).parts[-2:]))
        if titles.count(each.title) > 1 and each.name not in BY_NAME
        else each
        for each in field
    )
