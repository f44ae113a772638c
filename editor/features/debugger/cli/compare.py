"""Run every solver on every level, and mark each answer against the shortest win."""

import argparse
import json
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import islice

from editor.cli import common, shell, tables
from editor.cli.common import FAILED, PASSED, Overrides, complain
from editor.cli.output import relay, say, with_progress
from editor.cli.parallel import ShareOut, workers
from editor.cli.solver_options import add_knob_options, question_for
from editor.cli.writing import Writer
from editor.features.debugger.cli import compare_report
from editor.features.debugger.cli.compare_entrants import Entrant, entrants
from editor.features.debugger.judging import (
    Judgement,
    judge_answer,
    judge_in_series,
    shortest_moves,
)
from editor.features.debugger.submissions.download import add_students_option
from editor.formats.gathering import SourcedLevel
from editor.game.errors import InputError
from editor.solvers.scripts.script import ScriptSearch
from editor.solvers.solver import Question
from editor.solvers.table import BY_NAME, SOLVERS

_LEAST_SECONDS_FOR_THE_SHORTEST = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "levels", nargs="+", metavar="LEVEL", help="level files, folders and patterns"
    )
    several = partial(parser.add_argument, nargs="+", action="extend", default=[])
    several("--script", dest="scripts", metavar="FILE", help="scripts, downloads and patterns")
    add_students_option(parser)
    names = ", ".join(each.name for each in SOLVERS)
    several("--solver", dest="solver_names", choices=BY_NAME, metavar="NAME", help=names)
    add_knob_options(parser)
    common.add_reading_options(parser)
    common.add_seconds_option(parser, 10)
    tables.add_output_options(parser, "pair")
    parser.epilog = (
        "A pair passes with a shortest win, or with no route where there is no win. "
        "Exit status: 0 all pass, 1 a pair fails, 2 a level, script or argument is unusable."
    )


def run(options: argparse.Namespace) -> int:
    with ExitStack() as stack:
        entered = entrants(options.scripts, options.solver_names, options.students, stack)
        if not entered:
            raise InputError("name what to compare, with --script or --solver")
        return _compare(entered, options)


def _compare(entered: Sequence[Entrant], options: argparse.Namespace) -> int:
    overrides = Overrides(options)
    writer = Writer("compare", options)
    writer.check(options.csv)
    levels, status = common.usable_levels(common.gathered(options.levels, overrides))
    if not levels:
        return status
    distinct_levels = list({found.place: found for found in levels}.values())
    with workers(slow=True) as share_out:
        pairs = _mark_and_print(entered, distinct_levels, options, share_out)
    tables.save(writer, options.csv, list(map(compare_report.row, pairs)))
    broken = {pair["solver"]: pair["reason"] for pair in pairs if pair["outcome"] == "error"}
    for name, reason in broken.items():
        is_named = reason.startswith((f"{name}:", f"{name},"))
        status = complain(reason if is_named else f"{name}: {reason}")
    if options.json:
        relay("\n".join(["", *compare_report.by_solver(pairs)]))
    else:
        say("", *compare_report.by_solver(pairs))
    return max(status, PASSED if all(pair["passed"] for pair in pairs) else FAILED)


def _mark_and_print(
    entered: Sequence[Entrant],
    levels: Sequence[SourcedLevel],
    options: argparse.Namespace,
    share_out: ShareOut,
) -> list[compare_report.Record]:
    solvers = [entrant.solver for entrant in entered if entrant.solver]
    question = Question(levels[0].level.grid, levels[0].level.variant, options.seconds)
    if solvers:
        question = question_for(options, levels[0].level, *solvers)
    shortest = _shortest_of(levels, options.seconds, share_out)
    questions = [replace(question, grid=x.level.grid, variant=x.level.variant) for x in levels]
    tasks = [(each, *case) for each in entered for case in zip(questions, shortest, strict=True)]
    alone = iter(list(with_progress(share_out(_judge, tasks), len(tasks), "pair")))
    batches = [(entrant, questions, list(islice(alone, len(levels)))) for entrant in entered]
    pairs = []
    shown = with_progress(share_out(_judge_batch, batches), len(batches), "solver")
    for entrant, results in zip(entered, shown, strict=True):
        for found, moves, result in zip(levels, shortest, results, strict=True):
            before, command = [levels[number] for number in result.before], None
            if entrant.option and (not result.passed or result.overestimate):
                command = _debug_command(entrant, found, before, options)
            places = [each.place for each in before]
            pair = compare_report.record(entrant.name, found.place, moves, result, places, command)
            say(*([json.dumps(pair)] if options.json else compare_report.lines(pair)))
            pairs.append(pair)
    return pairs


def _shortest_of(
    levels: Sequence[SourcedLevel], seconds: float, share_out: ShareOut
) -> list[int | None]:
    """Finds each level's shortest win once, so that every solver is held to the same figure."""
    task = partial(shortest_moves, seconds=max(seconds, _LEAST_SECONDS_FOR_THE_SHORTEST))
    results = share_out(task, [found.level.grid for found in levels])
    return list(with_progress(results, len(levels)))


def _judge(task: tuple[Entrant, Question, int | None]) -> Judgement:
    entrant, question, shortest = task
    if not entrant.solver:
        return Judgement("error", entrant.problem)
    return judge_answer(entrant.solver, question, shortest)


def _judge_batch(task: tuple[Entrant, list[Question], list[Judgement]]) -> list[Judgement]:
    entrant, questions, alone = task
    if entrant.solver and isinstance(entrant.solver.search, ScriptSearch):
        return judge_in_series(entrant.solver, questions, alone)
    return alone


def _debug_command(
    entrant: Entrant,
    found: SourcedLevel,
    before: Sequence[SourcedLevel],
    options: argparse.Namespace,
) -> str:
    assert entrant.solver
    words, variant = [shell.as_argument(found.file)], found.level.variant
    if before:  # The level alone would pass in the debugger.
        files = dict.fromkeys(each.file for each in (*before, found))
        words = ["counterexample", "--from", *map(shell.as_argument, files)]
    elif found.index is not None:
        words += "--index", str(found.index)
    # A chromosome's variant may have been decided by the files beside it.
    if options.variant or (found.variant_assumed and found.fitting == (variant,)):
        words += "--variant", options.variant or variant.name
    if options.swap_01:
        words.append("--swap-01")
    words += entrant.option, shell.as_argument(entrant.name)
    for knob in entrant.solver.knobs:
        if (value := getattr(options, knob)) is not None:
            words += f"--{knob}", str(value)
    return shell.command(words)
