"""Say how players fared on each level of a pack."""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from editor.analysis.playtests import SECONDS, Tally, ranked, tally
from editor.cli import common, paths, tables
from editor.cli.common import PASSED, complain
from editor.cli.output import say, warn
from editor.cli.parallel import in_parallel
from editor.formats.gathering import SourcedLevel, gather
from editor.game.errors import InputError
from editor.game.grid import Cell, Grid
from editor.game.words import counted, displayable, percent
from editor.workspace.playtests.attempt_merging import ResultsFile, without_repeats
from editor.workspace.playtests.played_levels import PlayedLevel, played_levels
from editor.workspace.playtests.results_files import read_all

Record = dict[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pack", metavar="PACK", help="a pack, a level or a folder of levels")
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="results files, folders and patterns"
    )
    common.add_seconds_option(parser, SECONDS)
    parser.add_argument("--json", action="store_true", help="print one line of JSON a level")
    parser.add_argument(
        "--csv", type=paths.target, metavar="FILE", help="also write a row a level to FILE"
    )
    parser.epilog = "Exit status: 0, or 2 if a file or argument is unusable."


def run(options: argparse.Namespace) -> int:
    if options.csv:
        tables.check_replaceable(options.csv)
    gathered = list(gather(paths.matching(options.pack)))
    pack = [item for item in gathered if isinstance(item, SourcedLevel)]
    problems = [str(item) for item in gathered if isinstance(item, InputError)]
    read = _read(options.files, problems) if pack else []
    status = max(map(complain, problems), default=PASSED)
    if not pack:
        return status
    played = played_levels(read)
    current = [played.get(each.level.grid, PlayedLevel(each.level.grid)) for each in pack]
    grids = {level.grid for level in current}
    others = [level for grid, level in played.items() if grid not in grids]
    records = []
    with in_parallel(partial(_tally, seconds=options.seconds), current) as tallies:
        for found, level, total in zip(pack, current, tallies, strict=True):
            drafts = sum(len(other.attempts) for other in others if found.title in other.names)
            records.append(_record(found, level, total, drafts))
            say(json.dumps(records[-1]) if options.json else _text(records[-1]))
    titles = {found.title for found in pack}
    for level in others:
        if titles.isdisjoint(level.names):
            attempts = counted(len(level.attempts), "attempt")
            warn(f"note: left out {attempts} at “{level.title}”, which is not in {options.pack}")
    if options.csv:
        common.write_file(options.csv, _table(records))
    return status


def _read(given: Sequence[str], problems: list[str]) -> list[ResultsFile]:
    found: list[Path] = []
    for typed in given:
        try:
            found += map(Path, paths.matching(typed))
        except InputError as error:
            problems.append(str(error))
    read, unusable = read_all(found)
    problems += [f"{path}: {cause}" for path, cause in unusable.items()]
    kept, repeating = without_repeats(read)
    for path in repeating:
        warn(f"{path}: note: some of its attempts were given twice, and count once")
    return kept


def _tally(level: PlayedLevel, seconds: float) -> Tally:
    return tally(level.grid, level.logs, seconds)


def _record(found: SourcedLevel, level: PlayedLevel, total: Tally, drafts: int) -> Record:
    return {
        "file": found.file,
        "index": found.index,
        "name": found.title,
        "attempts": total.attempts,
        "wins": total.wins,
        "deaths": total.died.total(),
        "undos": total.undos,
        "win_rate": total.win_rate,
        "players": level.players,
        "seconds": round(sum(each.seconds for each in level.attempts), 1),
        "difficulty": total.difficulty,
        "other_draft_attempts": drafts,
        "undecided_moves": total.undecided,
        "lost_at": _places(level.grid, total.lost),
        "died_at": _places(level.grid, total.died),
    }


def _places(grid: Grid, heat: Counter[Cell]) -> list[Record]:
    return [
        {"x": x, "y": y, "tile": grid[x, y].label, "count": count} for (x, y), count in ranked(heat)
    ]


def _first(places: list[Record]) -> str | None:
    if not places:
        return None
    top = places[0]
    return f"{top['tile']} at {top['x']}, {top['y']} ({counted(top['count'], 'time')})"


def _text(record: Record) -> str:
    parts = ["no attempts"]
    if record["attempts"]:
        parts = [
            f"{counted(record['attempts'], 'attempt')} by {counted(record['players'], 'player')}, "
            f"{counted(record['wins'], 'win')} ({percent(record['win_rate'])}), "
            f"{counted(record['deaths'], 'death')}"
        ]
    if record["difficulty"] is not None:
        parts.append(f"estimated difficulty {record['difficulty']:.2f}")
    if place := _first(record["lost_at"]):
        parts.append(f"most often lost on the {place}")
    if moves := record["undecided_moves"]:
        parts.append(f"{counted(moves, 'move')} undecided")
    if drafts := record["other_draft_attempts"]:
        parts.append(f"not counted: {counted(drafts, 'attempt')} at an older draft")
    return displayable(f"{record['name']}: {'; '.join(parts)}")


def _table(records: list[Record]) -> bytes:
    """It starts as that of `check` does, which is how a folder of levels leaves it out."""
    rows = [each | {key: _first(each[key]) for key in ("lost_at", "died_at")} for each in records]
    return tables.encoded(list(records[0]), rows)
