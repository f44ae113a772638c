"""Score levels and prove the design rules."""

import argparse
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial

from editor.analysis.asked import Asked, asked_by
from editor.analysis.both_verdicts import BothVerdicts, assess
from editor.analysis.sets import LevelSummary, set_scores
from editor.cli import common, paths, reports
from editor.cli.common import FAILED, PASSED, Overrides, complain
from editor.cli.output import progress_bar, say, say_above
from editor.cli.parallel import in_parallel
from editor.formats.gathering import SourcedLevel, gather
from editor.game.errors import InputError
from editor.game.level import Level

_VERDICTS: dict[str, Callable[[BothVerdicts], bool]] = {
    "benchmark": lambda assessment: assessment.score.passes,
    "rules": lambda assessment: assessment.rule_check.passes is True,
    "both": lambda assessment: assessment.passes,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="level files, folders and patterns"
    )
    common.add_reading_options(parser)
    common.add_parameter_options(parser)
    common.add_target_options(parser)
    common.add_seconds_option(parser, 2)
    parser.add_argument(
        "--require", choices=_VERDICTS, default="both", help="the verdict that a level must pass"
    )
    parser.add_argument(
        "--analyse", action="store_true", help="also say what each level asks of a player"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON a level")
    parser.add_argument(
        "--summary", action="store_true", help="with --json, add a line for the set"
    )
    parser.add_argument(
        "--csv", type=paths.target, metavar="FILE", help="also write a row a level to FILE"
    )
    parser.epilog = "Exit status: 0 all pass, 1 a level fails, 2 a file or argument is unusable."


def run(options: argparse.Namespace) -> int:
    overrides, status = Overrides(options), PASSED
    if options.csv:
        reports.check_replaceable(options.csv)
    levels: list[SourcedLevel] = []
    for item in _gathered(options.paths):
        try:
            if isinstance(item, InputError):
                raise item
            levels.append(overrides.apply(item))
        except InputError as error:
            status = complain(str(error))
    deck, rows = [], []
    with ExitStack() as stack:
        bar = stack.enter_context(progress_bar(len(levels)))
        task = partial(_examine, seconds=options.seconds, analyse=options.analyse)
        results = stack.enter_context(in_parallel(task, [each.level for each in levels]))
        for found, (result, asked) in zip(levels, results, strict=True):
            checked = reports.Checked(found, result, _VERDICTS[options.require](result), asked)
            say_above(bar, json.dumps(checked.record()) if options.json else checked.text())
            status = max(status, PASSED if checked.passed else FAILED)
            deck.append(LevelSummary.of(result))
            if options.csv:
                rows.append(checked.row())
    summary = options.summary if options.json else len(deck) > 1
    if deck and (summary or options.csv):
        *_, scores = set_scores(deck)
        if summary:
            say(reports.summary(levels, scores, options.json))
        if options.csv:
            common.write_file(options.csv, reports.table(rows, scores))
    return status


def _examine(level: Level, seconds: float, analyse: bool) -> tuple[BothVerdicts, Asked | None]:
    return assess(level, seconds), asked_by(level.grid, seconds) if analyse else None


def _gathered(given: Sequence[str]) -> Iterator[SourcedLevel | InputError]:
    for typed in given:
        try:
            yield from gather(paths.matching(typed))
        except InputError as error:
            yield error
