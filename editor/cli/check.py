"""Score levels and prove the design rules."""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from editor.analysis.copies import copies_among
from editor.analysis.sets import set_scores
from editor.cli import check_report, common, tables
from editor.cli.check_report import Checks, LevelReport
from editor.cli.common import PASSED, Overrides
from editor.cli.output import say, warn, with_progress
from editor.cli.parallel import in_parallel
from editor.cli.writing import Writer
from editor.formats.files import is_same, natural_order
from editor.formats.gathering import SourcedLevel, Unusable, gather
from editor.game.errors import InputError
from editor.game.words import counted
from editor.resources import resource_folder

_VERDICTS = ("benchmark", "rules", "both")
_MOST_COPIES_NAMED = 10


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
        help="for marking: gives unusable files a row, failures a reason, and names copies",
    )
    layout.add_argument(
        "--by-folder", action="store_true", help="a line a folder, with the shares that pass"
    )
    tables.add_output_options(parser, "level")
    parser.add_argument(
        "--summary", action="store_true", help="with --json, add a line for the set"
    )
    parser.epilog = "Exit status: 0 all pass, 1 a level fails, 2 a file or argument is unusable."


def run(options: argparse.Namespace) -> int:
    overrides = Overrides(options)
    if options.by_folder and options.analyse:
        raise InputError("--analyse is about each level, which --by-folder doesn't show")
    writer = Writer("check", options)
    writer.check(options.csv)
    found = common.gathered(options.paths, overrides, options.every_file)
    items, status = (list(found), PASSED) if options.every_file else common.usable_levels(found)
    if options.by_folder:
        items.sort(key=lambda item: (natural_order(_folder(item)), _folder(item)))
    levels = [item for item in items if isinstance(item, SourcedLevel)]
    checks = Checks(options.seconds, options.require, options.analyse, options.every_file)
    with in_parallel(checks.report, items) as reports:
        if options.every_file:
            reports = map(check_report.with_copies, reports, _copies(items))
        show = _by_folder if options.by_folder else _by_level
        shown_status, rows = show(with_progress(reports, len(items)), levels, options)
    tables.save(writer, options.csv, rows)
    return max(status, shown_status)


def _copies(items: Sequence[SourcedLevel | Unusable]) -> Iterator[list[check_report.Copy]]:
    """Yields, for each item, the other levels and those of ours that it repeats."""
    folders = resource_folder("levels"), resource_folder("assets") / "assignment" / "levels"
    every = [*gather(map(str, folders)), *items]
    ours = len(every) - len(items)
    grids = [each.level.grid if isinstance(each, SourcedLevel) else None for each in every]
    for item, twins in zip(items, islice(copies_among(grids), ours, None), strict=True):
        others = ((every[at], at < ours, relation) for at, relation in twins)
        named = (
            check_report.Copy(Path(other.file).name if is_ours else other.place, is_ours, relation)
            for other, is_ours, relation in others
            if not (other.index == item.index and is_same(other.file, item.file))
        )
        yield list(islice(named, _MOST_COPIES_NAMED))


def _by_level(
    reports: Iterable[LevelReport], levels: Sequence[SourcedLevel], options: argparse.Namespace
) -> tuple[int, list[dict[str, Any]]]:
    status, summaries, rows, level_rows = PASSED, [], [], []
    for report in reports:
        say(*([json.dumps(report.record)] if options.json else report.lines))
        status = max(status, report.status)
        rows.append(report.row)
        if report.summary:
            summaries.append(report.summary)
            level_rows.append(report.row)
    wants_summary = options.summary if options.json else len(levels) > 1
    if levels and (wants_summary or options.csv):
        *_, scores = set_scores(summaries)
        check_report.add_diversity(level_rows, scores)
        if wants_summary:
            say(check_report.summary(levels, scores, options.json))
    if not options.json and (unusable := len(rows) - len(levels)):
        say(f"Unusable: {unusable:,} of {counted(len(rows), 'row')}.")
    return status, rows


def _by_folder(
    reports: Iterator[LevelReport], levels: Sequence[SourcedLevel], options: argparse.Namespace
) -> tuple[int, list[dict[str, Any]]]:
    status, rows, all_summaries = PASSED, [], []
    for folder, count in Counter(map(_folder, levels)).items():
        summaries = []
        for report in islice(reports, count):
            assert report.summary  # Only --every-file reports on unusable files.
            summaries.append(report.summary)
            status = max(status, report.status)
        *_, scores = set_scores(summaries)
        head, shares = {"folder": folder, "levels": count}, check_report.shares(scores)
        text = f"{folder}: {check_report.shares_text(count, scores)}"
        say(json.dumps({**head, "shares": shares}) if options.json else text)
        rows.append({**head, **shares})
        all_summaries += summaries
    if levels and options.summary:
        *_, scores = set_scores(all_summaries)
        say(check_report.summary(levels, scores, options.json))
    elif note := check_report.assumptions(levels):
        warn(note)
    return status, rows


def _folder(item: SourcedLevel | Unusable) -> str:
    return str(Path(item.file).parent)
