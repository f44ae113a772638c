"""Say how players fared on each level of a pack."""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from editor.cli import common, paths, tables
from editor.cli.common import complain
from editor.cli.output import say, warn
from editor.cli.parallel import in_parallel
from editor.cli.writing import Writer
from editor.features.playtests.attempt_merging import ResultsFile, without_repeats
from editor.features.playtests.played_levels import (
    PlayedLevel,
    PlayerFigures,
    Turnout,
    played_levels,
    player_figures,
    turnouts,
)
from editor.features.playtests.players import Player, players_of
from editor.features.playtests.results_files import read_all
from editor.features.playtests.statistics import (
    SECONDS,
    PlaytestSummary,
    ranked,
    summarise_attempts,
)
from editor.formats.gathering import SourcedLevel, gather
from editor.game.errors import InputError
from editor.game.grid import Cell, Grid
from editor.game.words import counted, percent

Record = dict[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pack", metavar="PACK", help="a pack, a level or a folder of levels")
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="results files, chats with codes, folders and patterns",
    )
    common.add_seconds_option(parser, SECONDS)
    parser.add_argument(
        "--players", action="store_true", help="give a line or a row a player, and not a level"
    )
    tables.add_output_options(parser, "level")
    parser.epilog = "Exit status: 0, or 2 if a file or argument is unusable."


def run(options: argparse.Namespace) -> int:
    writer = Writer("results", options)
    writer.check(options.csv)
    pack, status = common.usable_levels(gather(paths.matching(options.pack)))
    if not pack:
        return status
    read, problems = _read(options.files)
    for problem in problems:
        status = complain(problem)
    players = players_of(read)
    played = played_levels(players)
    current = [played.get(each.level.grid, PlayedLevel(each.level.grid)) for each in pack]
    grids = {level.grid for level in current}
    others = [level for grid, level in played.items() if grid not in grids]
    records, figures = [], {}
    with in_parallel(partial(_tally, seconds=options.seconds), current) as tallies:
        for found, level, total in zip(pack, current, tallies, strict=True):
            drafts = sum(len(other.attempts) for other in others if found.title in other.names)
            figures[level.grid] = level, player_figures(level, total)
            records.append(_record(found, *figures[level.grid], total, drafts))
            if not options.players:
                say(json.dumps(records[-1]) if options.json else _text(records[-1]))
    turnout = turnouts(players, figures.values())
    listed = [_player_record(player, turnout[player.label]) for player in players]
    if options.players:
        say(*map(json.dumps if options.json else _player_text, listed))
    elif not options.json and players:
        say(f"{counted(len(players), 'player')}:", *(f"  {_player_text(each)}" for each in listed))
    titles = {found.title for found in pack}
    for level in others:
        if titles.isdisjoint(level.names):
            attempts = counted(len(level.attempts), "attempt")
            warn(f"note: left out {attempts} at “{level.title}”, which is not in {options.pack}")
    # The columns start like those of `check`, so a folder of levels leaves this table out too.
    rows = [
        each | {key: _most_frequent(each[key]) for key in ("lost_at", "died_at")}
        for each in records
    ]
    tables.save(writer, options.csv, listed if options.players else rows)
    return status


def _read(given: Sequence[str]) -> tuple[list[ResultsFile], list[str]]:
    found: list[Path] = []
    problems = []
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
    return kept, problems


def _tally(level: PlayedLevel, seconds: float) -> PlaytestSummary:
    return summarise_attempts(level.grid, level.logs, seconds)


def _player_record(player: Player, turnout: Turnout) -> Record:
    return {
        "player": player.label,
        "name": player.name,
        "id": player.id or None,
        "attempts": turnout.attempts,
        "levels_tried": turnout.tried,
        "levels_won": turnout.won,
    }


def _player_text(record: Record) -> str:
    if not record["attempts"]:
        return f"{record['player']}: no attempts"
    tried, attempts = (
        counted(record["levels_tried"], "level"),
        counted(record["attempts"], "attempt"),
    )
    return f"{record['player']}: tried {tried} and won {record['levels_won']}, in {attempts}"


def _record(
    found: SourcedLevel,
    level: PlayedLevel,
    figures: PlayerFigures,
    total: PlaytestSummary,
    drafts: int,
) -> Record:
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
        "players_won": len(figures.winners),
        "skips": figures.skips,
    }


def _places(grid: Grid, counts: Counter[Cell]) -> list[Record]:
    return [
        {"x": x, "y": y, "tile": grid[x, y].label, "count": count}
        for (x, y), count in ranked(counts)
    ]


def _most_frequent(places: list[Record]) -> str | None:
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
            f"{counted(record['deaths'], 'death')}",
            f"won by {counted(record['players_won'], 'player')}, skipped by {record['skips']}",
        ]
    if record["difficulty"] is not None:
        parts.append(f"estimated difficulty {record['difficulty']:.2f}")
    if place := _most_frequent(record["lost_at"]):
        parts.append(f"most often lost on the {place}")
    if moves := record["undecided_moves"]:
        parts.append(f"{counted(moves, 'move')} undecided")
    if drafts := record["other_draft_attempts"]:
        parts.append(f"not counted: {counted(drafts, 'attempt')} at an older draft")
    return f"{record['name']}: {'; '.join(parts)}"
