"""Play a pack, a level or a folder of levels, and keep every attempt."""

import argparse
import json
from pathlib import Path

from editor.cli import common, paths
from editor.cli.common import complain
from editor.cli.output import say, warn
from editor.cli.writing import Writer, refusal
from editor.features.playtests.campaign import Campaign, pack_title, read_for_play
from editor.features.playtests.formats import results
from editor.features.playtests.results_log import usual_results_file
from editor.formats import files
from editor.game.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pack", type=paths.in_file, metavar="PACK")
    parser.add_argument(
        "--results",
        type=paths.out_file,
        metavar="FILE",
        help="where attempts and progress are kept",
    )
    parser.add_argument("--player", default="", metavar="NAME", help="the name in that file")
    common.add_force_option(parser)


def run(options: argparse.Namespace) -> int:
    from editor.features.playtests.ui import player_app  # It loads pygame.

    levels, warnings = read_for_play(options.pack)
    for warning in warnings:
        warn(f"note: {warning}")
    title = pack_title(Path(options.pack), levels)
    path = options.results or usual_results_file(title, options.player)
    _clear_for_results(path, options)
    try:
        campaign = Campaign(title, levels, path, options.player)
    except InputError as error:
        raise InputError(f"{path}: {error}; --results FILE chooses another place") from None
    status = player_app.run_pack(campaign, options.settings)
    if campaign.log.problem:
        return complain(campaign.log.rescue())
    kept = " and ".join(map(str, [campaign.path, *(fork.path for fork in campaign.log.forks)]))
    say(f"Your attempts are in {kept}")
    return status


def _clear_for_results(path: Path, options: argparse.Namespace) -> None:
    """Makes sure that this player's attempts can be added to the file.

    If they can't, it raises InputError, or with --force empties the file.
    """
    if not files.has_content(path):
        return
    with common.naming(path):
        data = files.raw_bytes(path)
    try:
        owner = results.read(data).player
        if options.player and owner not in ("", options.player):
            raise InputError(f"it holds the results of {owner}")
    except InputError as error:
        if not options.force:
            raise refusal(path, str(error)) from None
        Writer("play", options).write(path, b"")
        return
    if not options.force and (added := results.unknown_keys(data)):
        raise refusal(path, f"someone has added {', '.join(map(json.dumps, added))} to it")
