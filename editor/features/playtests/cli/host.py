"""Serve a pack on the local network, and collect everyone's attempts."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from editor.cli import paths
from editor.cli.output import say, warn
from editor.features.playtests.attempt_merging import ResultsFile
from editor.features.playtests.campaign import pack_title, read_for_play
from editor.features.playtests.live.invitation import Invitation
from editor.formats.loaded import Pack
from editor.game.errors import InputError
from editor.game.variants import number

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
    """Prints what happens, until the server ends."""
    earlier: dict[Path, ResultsFile] = {}
    changed, told = list(invitation.players.values()), ""
    while invitation.running:
        for file in changed:
            say(*_news(earlier.get(file.path), file))
            earlier[file.path] = file
        if invitation.problem != told:
            told = invitation.problem
            warn(f"a player was turned away. {told}")
        changed = invitation.poll(_SECONDS_BETWEEN_CHECKS)


def _news(before: ResultsFile | None, now: ResultsFile) -> Iterator[str]:
    if not before:
        yield f"{now.player_label} joined."
    elif before.player_label != now.player_label:
        yield f"{before.player_label} is now {now.player_label}."
    known = set(before.results.attempts if before else ())
    for attempt in now.results.attempts:
        if attempt.outcome == "win" and attempt not in known:
            yield f"{now.player_label} won “{attempt.name}”."
