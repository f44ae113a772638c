"""Play a pack, a level or a folder of levels, and keep every attempt."""

import argparse
from pathlib import Path

from editor.cli import paths
from editor.cli.common import naming
from editor.cli.output import say
from editor.game.words import displayable
from editor.workspace.campaign import Campaign, pack_title, playable_levels, usual_results_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pack", type=paths.source, metavar="PACK")
    parser.add_argument(
        "--results", type=paths.target, metavar="FILE", help="where attempts and progress are kept"
    )
    parser.add_argument("--player", default="", metavar="NAME", help="the name in that file")


def run(options: argparse.Namespace) -> int:
    from editor.ui.window import loop

    levels = playable_levels(options.pack)
    title = pack_title(Path(options.pack), levels)
    path = options.results or usual_results_file(title, options.player)
    with naming(path):
        campaign = Campaign(title, levels, path, options.player)
    status = loop.run_pack(campaign, options.settings)
    say(displayable(f"Your attempts are in {campaign.path}"))
    return status
