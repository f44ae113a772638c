"""Run every solver on every level, and mark each answer against the shortest win."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from editor.cli import common, paths, shell, standings, tables
from editor.cli.common import FAILED, PASSED, Overrides, complain
from editor.cli.entrants import Entrant, entrants
from editor.cli.output import progress_bar, relay, say, say_above
from editor.cli.parallel import in_parallel
from editor.cli.solver_options import add_knob_options, question_for
from editor.cli.standings import Row
from editor.formats.gathering import SourcedLevel, Unusable
from editor.game.errors import InputError
from editor.solvers.marking.marking import Mark, mark, shortest_moves
from editor.solvers.solver import Question
from editor.solvers.table import BY_NAME, SOLVERS

_LEAST_SECONDS_FOR_THE_SHORTEST = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "levels", nargs="+", metavar="LEVEL", help="level files, folders and patterns"
    )
    several = partial(parser.add_argument, nargs="+", action="extend", default=[])
    several("--script", dest="scripts", metavar="FILE", help="scripts, folders and patterns to run")
    names = ", ".join(each.name for each in SOLVERS)
    several("--solver", dest="solver_names", choices=BY_NAME, metavar="NAME", help=names)
    add_knob_options(parser)
    common.add_reading_options(parser)
    common.add_seconds_option(parser, 10)
    parser.add_argument("--json", action="store_true", help="print one line of JSON a pair")
    parser.add_argument(
        "--csv", type=paths.target, metavar="FILE", help="also write a row a pair to FILE"
    )
    parser.epilog = (
        "A pair passes with a shortest win, or with no route where there is no win. "
        "Exit status: 0 all pass, 1 a pair fails, 2 a level, script or argument is unusable."
    )


def run(options: argparse.Namespace) -> int:
    overrides, status = Overrides(options), PASSED
    if not (field := entrants(options.scripts, options.solver_names)):
        raise InputError("name what to compare, with --script or --solver")
    if options.csv:
        tables.check_replaceable(options.csv)
    levels: dict[str, SourcedLevel] = {}
    for item in common.gathered(options.levels, overrides):
        if isinstance(item, Unusable):
            status = complain(str(item))
        else:
            levels[item.place] = item
    if not levels:
        return status
    rows = _marked_rows(field, list(levels.values()), options)
    if options.csv:
        common.write_file(options.csv, standings.table(rows))
    broken = {row.solver: row.mark.reason for row in rows if row.mark.outcome == "error"}
    for name, reason in broken.items():
        status = complain(
            reason if reason.startswith((f"{name}:", f"{name},")) else f"{name}: {reason}"
        )
    (relay if options.json else say)(f"\n{standings.by_solver(rows)}")
    return max(status, PASSED if all(row.mark.passed for row in rows) else FAILED)


def _marked_rows(
    field: Sequence[Entrant], levels: Sequence[SourcedLevel], options: argparse.Namespace
) -> list[Row]:
    """Each is printed as it comes."""
    solvers = [entrant.solver for entrant in field if entrant.solver]
    asked = Question(levels[0].level.grid, levels[0].level.variant, options.seconds)
    if solvers:
        asked = question_for(options, levels[0].level, *solvers)
    pairs = list(product(field, zip(levels, _shortest_of(levels, options.seconds), strict=True)))
    tasks = [
        (entrant, replace(asked, grid=found.level.grid, variant=found.level.variant), shortest)
        for entrant, (found, shortest) in pairs
    ]
    rows = []
    with progress_bar(len(pairs), "pair") as bar, in_parallel(_mark, tasks, slow=True) as marks:
        for (entrant, (found, shortest)), result in zip(pairs, marks, strict=True):
            to_debug = entrant.solver and (not result.passed or result.overestimate)
            command = _debug_command(entrant, found, options) if to_debug else None
            rows.append(row := Row(entrant.name, found.place, shortest, result, command))
            say_above(bar, json.dumps(row.record()) if options.json else row.text())
    return rows


def _shortest_of(levels: Sequence[SourcedLevel], seconds: float) -> list[int | None]:
    """Once a level, so that every solver is held to the same figure."""
    task = partial(shortest_moves, seconds=max(seconds, _LEAST_SECONDS_FOR_THE_SHORTEST))
    grids, figures = [found.level.grid for found in levels], []
    with progress_bar(len(grids)) as bar, in_parallel(task, grids, slow=True) as results:
        for figure in results:
            figures.append(figure)
            bar.update()
    return figures


def _mark(task: tuple[Entrant, Question, int | None]) -> Mark:
    entrant, question, shortest = task
    if not entrant.solver:
        return Mark("error", entrant.problem)
    return mark(entrant.solver, question, shortest)


def _debug_command(entrant: Entrant, found: SourcedLevel, options: argparse.Namespace) -> str:
    assert entrant.solver
    words, variant = [shell.as_argument(found.file)], found.level.variant
    if found.index is not None:
        words += "--index", str(found.index)
    # A chromosome's variant may have been decided by the files beside it.
    if options.variant or (found.variant_assumed and found.fitting == (variant,)):
        words += "--variant", options.variant or variant.name
    if options.swap_01:
        words.append("--swap-01")
    is_script = entrant.option == "--script"
    words += entrant.option, shell.as_argument(entrant.name) if is_script else entrant.name
    for knob in entrant.solver.knobs:
        if (value := getattr(options, knob)) is not None:
            words += f"--{knob}", str(value)
    return shell.command(words)
