"""Serve a pack on the local network, and collect everyone's attempts."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from editor.cli import paths
from editor.cli.output import say, warn
from editor.features.playtests.attempt_merging import ResultsFile
from editor.features.playtests.campaign import pack_title, read_for_play
from editor.features.playtests.live.addresses import own_adapters
from editor.features.playtests.live.invitation import Invitation
from editor.features.playtests.live.record import edition
from editor.features.playtests.players import distinct_labels
from editor.formats.loaded import Pack
from editor.game.errors import InputError
from editor.game.variants import number
from editor.game.words import counted

_SECONDS_BETWEEN_CHECKS = 0.1  # On Windows, Ctrl+C doesn't interrupt a wait.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pack", type=paths.in_file, metavar="PACK", help="a pack, a level or a folder of levels"
    )
    parser.add_argument(
        "--address", metavar="A", help="an address or adapter's name; needed if there are several"
    )
    parser.add_argument("--port", type=int, metavar="N", help="the port; 0 picks a free one")
    parser.add_argument(
        "--results",
        type=paths.out_folder,
        metavar="DIR",
        help="where the results files go; a folder that was used before resumes its class",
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
            say(f"Players on {invitation.network} can open {invitation.url}")
            say(f"Their attempts go to {invitation.folder}", _how_to_go_on(invitation))
            if invitation.has_moved:
                warn("note: the address has changed, so every player has to open the new one")
            elif invitation.resumed and edition(invitation.resumed.pack) != edition(pack):
                warn("note: the levels have changed, so open pages will ask to be reloaded")
            if options.address == "0.0.0.0":
                for adapter in own_adapters()[1:]:
                    warn(f"note: on the network of “{adapter.name}”, use {adapter.address}")
            for warning in warnings:
                warn(f"note: {warning}")
            _follow(invitation)
    finally:
        invitation.stop()
    raise InputError(invitation.problem)  # Ctrl+C is the only good way to end.


def _how_to_go_on(invitation: Invitation) -> str:
    if invitation.resumed:
        players = counted(len(invitation.returning), "player")
        return f"Resumed with {players}; a new class needs another folder. Ctrl+C stops listening."
    return "Ctrl+C stops listening. Give that folder as --results to resume at this address."


def _follow(invitation: Invitation) -> None:
    """Prints what happens, until the server ends."""
    earlier = dict(invitation.returning)
    changed, told = list(invitation.players.values()), ""
    while invitation.running:
        for file in changed:
            everyone = earlier | {file.path: file}
            labels = dict(zip(everyone, distinct_labels(list(everyone.values())), strict=True))
            say(*_news(earlier.get(file.path), file, labels[file.path]))
            earlier[file.path] = file
        if invitation.problem != told:
            told = invitation.problem
            warn(f"a player was turned away. {told}")
        changed = invitation.poll(_SECONDS_BETWEEN_CHECKS)


def _news(before: ResultsFile | None, now: ResultsFile, label: str) -> Iterator[str]:
    if not before:
        yield f"{label} joined."
    elif before.player_label != now.player_label:
        yield f"{before.player_label} is now {label}."
    known = set(before.results.attempts if before else ())
    for attempt in now.results.attempts:
        if attempt.outcome == "win" and attempt not in known:
            yield f"{label} won “{attempt.name}”."
