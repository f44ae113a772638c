"""Play a pack, a level or a folder of levels, and keep every attempt."""

import argparse
from pathlib import Path

from editor.cli import common, paths
from editor.cli.common import complain
from editor.cli.output import say, warn
from editor.cli.writing import Writer
from editor.game.errors import InputError
from editor.workspace.playtests.campaign import Campaign, pack_title, read_for_play
from editor.workspace.playtests.results_log import usual_results_file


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
    from editor.ui.window import loop

    levels, warnings = read_for_play(options.pack)
    for warning in warnings:
        warn(f"note: {warning}")
    title = pack_title(Path(options.pack), levels)
    path = options.results or usual_results_file(title, options.player)
    Writer("play", options).clear_for_results(path, options.player)
    try:
        campaign = Campaign(title, levels, path, options.player)
    except InputError as error:
        raise InputError(f"{path}: {error}; --results FILE chooses another place") from None
    status = loop.run_pack(campaign, options.settings)
    if campaign.log.problem:
        return complain(campaign.log.rescue())
    kept = " and ".join(map(str, [campaign.path, *(fork.path for fork in campaign.log.forks)]))
    say(f"Your attempts are in {kept}")
    return status
