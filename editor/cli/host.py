"""Serve a pack on the local network, and collect everyone's attempts."""

import argparse
from pathlib import Path

from editor.cli import paths
from editor.cli.output import say, warn
from editor.formats.loaded import Pack
from editor.game.errors import InputError
from editor.game.variants import number
from editor.workspace.playtests.attempt_merging import ResultsFile
from editor.workspace.playtests.campaign import pack_title, read_for_play
from editor.workspace.playtests.live.invitation import Invitation

_SECONDS_BETWEEN_CHECKS = 0.1  # On Windows, Ctrl+C doesn't interrupt a wait.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pack", type=paths.in_file, metavar="PACK", help="a pack, a level or a folder of levels"
    )
    parser.add_argument(
        "--address", metavar="A", help="where to listen (default: this computer's local address)"
    )
    parser.add_argument("--port", type=int, metavar="N", help="the port; 0 picks a free one")
    parser.add_argument(
        "--results", type=paths.out_folder, metavar="DIR", help="where the results files go"
    )
    parser.epilog = "The first line of output has the address. Ctrl+C stops it."


def run(options: argparse.Namespace) -> int:
    if options.port is not None:
        number("--port", options.port, 0, 65535)
    levels, warnings = read_for_play(options.pack)
    pack = Pack(tuple(each.named_level for each in levels), pack_title(Path(options.pack), levels))
    invitation = Invitation(pack, options.address, options.port, options.results)
    try:
        while invitation.running and not invitation.url:
            invitation.poll(_SECONDS_BETWEEN_CHECKS)
        if invitation.running:
            say(f"Players on this network can open {invitation.url}")
            say(f"Their attempts go to {invitation.folder}", "Ctrl+C stops listening.")
            for warning in warnings:
                warn(f"note: {warning}")
            _follow(invitation)
    finally:
        invitation.stop()
    raise InputError(invitation.problem)  # Ctrl+C is the only good way to end.


def _follow(invitation: Invitation) -> None:
    """Prints each piece of news once, until the server ends."""
    told: set[str] = set()
    changed = list(invitation.players.values())
    while invitation.running:
        for line in (line for file in changed for line in _news(file) if line not in told):
            told.add(line)
            say(line)
        if invitation.problem and invitation.problem not in told:
            told.add(invitation.problem)
            warn(f"a player was turned away. {invitation.problem}")
        changed = invitation.poll(_SECONDS_BETWEEN_CHECKS)


def _news(file: ResultsFile) -> list[str]:
    wins = (each.name for each in file.results.attempts if each.outcome == "win")
    return [
        f"{file.player_label} joined.",
        *(f"{file.player_label} won “{name}”." for name in wins),
    ]
