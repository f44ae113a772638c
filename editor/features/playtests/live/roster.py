"""Checks what each player sends, replays it, and keeps it in that player's results file.

A message is `{"player": ID, "name": TEXT, "renames": N, "attempts": [...]}`. An attempt has an
`id`, a `level` (its place in the pack), `moves`, `seconds` and an `outcome`. It may be sent again
as it grows.
"""

import os
import re
from dataclasses import replace
from http import HTTPStatus
from itertools import count
from pathlib import Path
from typing import Any

from editor.features.playtests.attempt_merging import ResultsFile, progress
from editor.features.playtests.attempts import replayed
from editor.features.playtests.formats import results
from editor.features.playtests.formats.page import MOST_NAME_LENGTH, level_title
from editor.features.playtests.formats.results import Attempt, Results
from editor.features.playtests.live.limits import Limits, RateLimit, Refusal
from editor.features.playtests.results_files import read_live
from editor.formats.atomic import cause, write_atomically
from editor.formats.files import natural_order, raw_bytes
from editor.formats.loaded import Pack
from editor.game.errors import InputError
from editor.game.rules import MOVES, UNDO
from editor.game.variants import number
from editor.game.words import counted, displayable

_ID = re.compile(r"[0-9A-Za-z_-]{1,40}")
_MOVES = re.compile(f"[{''.join(MOVES)}{UNDO}]+")
_MOST_SECONDS = 10**7
_MOVES_A_TOKEN = 4_000  # Replaying takes time, so a long message counts as several.


def _text(message: Any, key: str, pattern: re.Pattern[str] | None = None) -> str:
    value = message.get(key) if isinstance(message, dict) else None
    if not isinstance(value, str) or (pattern and not pattern.fullmatch(value)):
        raise Refusal(HTTPStatus.BAD_REQUEST, f'"{key}" is missing or malformed.')
    return value


def _check_size(size: int, most: int, what: str) -> None:
    if size > most:
        raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"The limit is {most:,} {what}.")


def _name_and_renames(message: Any) -> tuple[str, int]:
    typed = _text(message, "name")
    _check_size(len(typed), MOST_NAME_LENGTH, "characters in a name")
    try:
        return displayable(" ".join(typed.split())), results.renames_in(message)
    except InputError as error:
        raise Refusal(HTTPStatus.BAD_REQUEST, f"{error}.") from None


class PlayerRoster:
    def __init__(self, pack: Pack, folder: Path, limits: Limits) -> None:
        self._folder, self._limits = folder, limits
        self._levels = {
            index: (level.grid, level_title(level, index))
            for index, level in enumerate(pack.levels)
            if level.grid.has_one_player
        }
        self._files: dict[str, ResultsFile] = {}
        self._owners: dict[str, str] = {}
        self._rate = RateLimit(limits.requests_a_second)

    def resume(self) -> list[ResultsFile]:
        """Goes on with the files that an earlier run left, and returns them.

        One that can't be read, or that someone has added keys to, is left as it is. Its player's
        page sends everything again.
        """
        paths = sorted(self._folder.glob("player *.json"), key=lambda at: natural_order(at.name))
        for file in read_live(paths):
            player = file.results.player_id
            if player and not results.unknown_keys(raw_bytes(file.path)):
                self._files[player] = file
                self._owners |= {each.id: player for each in file.results.attempts}
        return list(self._files.values())

    def take(self, message: Any) -> ResultsFile | None:
        """Adds the attempts in a player's message to their file, and returns it if it changed.

        A refused message changes nothing.
        """
        player, limits = _text(message, "player", _ID), self._limits
        held = self._files.get(player)
        if not held and len(self._files) >= limits.players:
            raise Refusal(
                HTTPStatus.FORBIDDEN, f"The game is full, at {counted(limits.players, 'player')}."
            )
        self._rate.spend(player)
        name, renames = _name_and_renames(message)
        if held and held.results.renames > renames:  # The message was overtaken by a rename.
            name, renames = held.results.player, held.results.renames
        if not isinstance(listed := message.get("attempts"), list):
            raise Refusal(HTTPStatus.BAD_REQUEST, '"attempts" is missing or malformed.')
        _check_size(len(listed), limits.attempts_a_request, "attempts in a request")
        sent = [self._attempt(each, player) for each in listed]
        self._rate.spend(player, sum(len(each.moves) for each in sent) // _MOVES_A_TOKEN)
        attempts = self._merged(held.results.attempts if held else (), sent)
        now = Results(name, attempts, player_id=player, renames=renames)
        if held and held.results == now:
            return None
        file = ResultsFile(held.path if held else self._free_path(), now)
        self._write(file)
        self._files[player] = file
        self._owners |= {each.id: player for each in sent}
        return file

    def _attempt(self, sent: Any, player: str) -> Attempt:
        attempt_id, moves = _text(sent, "id", _ID), _text(sent, "moves", _MOVES)
        _check_size(len(moves), self._limits.moves_an_attempt, "moves in an attempt")
        if self._owners.get(attempt_id, player) != player:
            raise Refusal(HTTPStatus.CONFLICT, "That attempt is another player's.")
        if type(index := sent.get("level")) is not int or index not in self._levels:
            raise Refusal(HTTPStatus.BAD_REQUEST, "The pack has no such level.")
        try:
            seconds = number("seconds", sent.get("seconds"), 0, _MOST_SECONDS)
        except InputError as error:
            raise Refusal(HTTPStatus.BAD_REQUEST, f"{error}.") from None
        outcome = sent["outcome"] if sent.get("outcome") in ("playing", "restart") else "left"
        return Attempt(*self._levels[index], moves, round(seconds, 1), outcome, attempt_id)

    def _merged(self, held: tuple[Attempt, ...], sent: list[Attempt]) -> tuple[Attempt, ...]:
        """Adds new attempts and continues known ones. It ignores a late or rewritten copy."""
        by_id = {each.id: each for each in held}
        for attempt in sent:
            earlier = by_id.get(attempt.id)
            if not earlier or (
                earlier.outcome != "win"
                and attempt.grid == earlier.grid
                and attempt.moves.startswith(earlier.moves)
                and progress(attempt) > progress(earlier)
            ):
                won = replayed(attempt.grid, attempt.moves).won
                by_id[attempt.id] = replace(attempt, outcome="win") if won else attempt
        _check_size(len(by_id), self._limits.attempts_a_player, "attempts a player")
        moves = sum(len(each.moves) for each in by_id.values())
        _check_size(moves, self._limits.moves_a_player, "moves a player")
        # A restarted host may get older attempts after newer ones, and the page knows their order.
        listed = dict.fromkeys(each.id for each in sent)
        in_order = iter(listed)
        return tuple(by_id[next(in_order) if key in listed else key] for key in by_id)

    def _free_path(self) -> Path:
        """Numbers the files, so that nothing that a player sends becomes part of a path."""
        paths = (self._folder / f"player {n}.json" for n in count(len(self._files) + 1))
        taken = {file.path for file in self._files.values()}
        return next(path for path in paths if path not in taken and not os.path.lexists(path))

    def _write(self, file: ResultsFile) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            # Waiting for the disk would hold up the class, and each page keeps its own copy.
            write_atomically(file.path, results.write(file.results), flush=False)
        except OSError as error:
            sentence = f"The host can't write the results: {cause(error)}."
            raise Refusal(HTTPStatus.INSUFFICIENT_STORAGE, sentence) from None
