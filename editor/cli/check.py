"""Score levels and prove the design rules."""

import argparse
import json
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import groupby
from pathlib import Path

from editor.analysis.asked import Asked, asked_by
from editor.analysis.both_verdicts import BothVerdicts, assess
from editor.analysis.sets import LevelSummary, set_scores
from editor.cli import common, paths, reports, tables
from editor.cli.common import FAILED, PASSED, UNUSABLE, Overrides, complain
from editor.cli.output import progress_bar, say, say_above, warn
from editor.cli.parallel import in_parallel
from editor.formats.files import natural_order
from editor.formats.gathering import SourcedLevel, Unusable
from editor.game.errors import InputError
from editor.game.level import Level
from editor.game.words import counted, displayable
from editor.workspace.lessons.lessons import lesson_problems

_VERDICTS = ("benchmark", "rules", "both")
Examined = tuple[BothVerdicts, Asked | None, tuple[str, ...]]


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
    layout = parser.add_mutually_exclusive_group()
    layout.add_argument(
        "--every-file",
        action="store_true",
        help="for marking: unusable files get a row too, and each failure its reason",
    )
    layout.add_argument(
        "--by-folder", action="store_true", help="a line a folder, with the shares that pass"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON a level")
    parser.add_argument(
        "--summary", action="store_true", help="with --json, add a line for the set"
    )
    parser.add_argument(
        "--csv", type=paths.target, metavar="FILE", help="also write the rows to FILE"
    )
    parser.epilog = "Exit status: 0 all pass, 1 a level fails, 2 a file or argument is unusable."


def run(options: argparse.Namespace) -> int:
    overrides, status = Overrides(options), PASSED
    if options.by_folder and options.analyse:
        raise InputError("--analyse is about each level, which --by-folder doesn't show")
    if options.csv:
        tables.check_replaceable(options.csv)
    items: list[SourcedLevel | Unusable] = []
    for item in common.gathered(options.paths, overrides, options.every_file):
        if isinstance(item, Unusable) and not options.every_file:
            status = complain(str(item))
        else:
            items.append(item)
    levels = [item for item in items if isinstance(item, SourcedLevel)]
    if options.by_folder:
        return max(status, _by_folder(levels, options))
    return max(status, _by_level(items, levels, options))


def _by_level(
    items: Sequence[SourcedLevel | Unusable],
    levels: Sequence[SourcedLevel],
    options: argparse.Namespace,
) -> int:
    status, deck, rows, level_rows = PASSED, [], [], []
    with progress_bar(len(items)) as bar, _examined(levels, options) as results:
        for item in items:
            report: reports.Checked | reports.Refused
            if isinstance(item, Unusable):
                report, status = reports.Refused(item, options.analyse), UNUSABLE
            else:
                result, asked, slips = next(results)
                report = reports.Checked(
                    item, result, options.require, asked, options.every_file, slips
                )
                status = max(status, PASSED if report.passed else FAILED)
                deck.append(LevelSummary.of(result))
            say_above(bar, json.dumps(report.record()) if options.json else report.text())
            if options.csv:
                rows.append(report.row())
                if isinstance(item, SourcedLevel):
                    level_rows.append(rows[-1])
    summary = options.summary if options.json else len(deck) > 1
    if deck and (summary or options.csv):
        *_, scores = set_scores(deck)
        reports.add_diversity(level_rows, scores)
        if summary:
            say(reports.summary(levels, scores, options.json))
    if not options.json and (unusable := len(items) - len(levels)):
        say(f"Unusable: {unusable:,} of {counted(len(items), 'row')}.")
    if rows:
        common.write_file(options.csv, reports.table(rows, options.analyse, options.every_file))
    return status


def _by_folder(levels: Sequence[SourcedLevel], options: argparse.Namespace) -> int:
    levels = sorted(levels, key=lambda each: (natural_order(_folder(each)), _folder(each)))
    status, rows, whole_deck = PASSED, [], []
    with progress_bar(len(levels)) as bar, _examined(levels, options) as results:
        for folder, members in groupby(levels, _folder):
            deck = []
            for found in members:
                result, *_ = next(results)
                if not reports.Checked(found, result, options.require).passed:
                    status = FAILED
                deck.append(LevelSummary.of(result))
                bar.update()
            *_, scores = set_scores(deck)
            head, shares = {"folder": folder, "levels": len(deck)}, reports.shares(scores)
            text = displayable(f"{folder}: {reports.shares_text(len(deck), scores)}")
            bar.clear()
            say(json.dumps({**head, "shares": shares}) if options.json else text)
            rows.append({**head, **shares})
            whole_deck += deck
    if levels and options.summary:
        *_, scores = set_scores(whole_deck)
        say(reports.summary(levels, scores, options.json))
    elif note := reports.assumptions(levels):
        warn(note)
    if rows and options.csv:
        common.write_file(options.csv, tables.encoded(list(rows[0]), rows))
    return status


def _folder(found: SourcedLevel) -> str:
    return str(Path(found.file).parent)


def _examined(
    levels: Sequence[SourcedLevel], options: argparse.Namespace
) -> AbstractContextManager[Iterator[Examined]]:
    task = partial(_examine, seconds=options.seconds, analyse=options.analyse)
    return in_parallel(task, [each.level for each in levels])


def _examine(level: Level, seconds: float, analyse: bool) -> Examined:
    asked = asked_by(level.grid, seconds) if analyse else None
    return assess(level, seconds), asked, _slips_in_lesson(level) if level.lesson else ()


def _slips_in_lesson(level: Level) -> tuple[str, ...]:
    from editor.drawing.overlays import OVERLAYS  # It loads pygame, which is slow.

    return tuple(lesson_problems(level, OVERLAYS))
