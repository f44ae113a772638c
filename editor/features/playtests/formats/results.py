"""Reads and writes the results file, which holds one player's attempts at a pack's levels."""

import json
import re
from dataclasses import dataclass
from typing import Any, TypeVar

from editor.formats.decoding import decode
from editor.formats.errors import SourceError
from editor.formats.format import Format
from editor.formats.json_text import object_bytes
from editor.formats.level_file import check_version, text_field
from editor.formats.loaded import Loaded
from editor.formats.routes.spelling import MOST_MOVES
from editor.formats.source import Source
from editor.game.errors import InputError, quoted
from editor.game.grid import Grid
from editor.game.rules import MOVES, UNDO
from editor.game.tiles import Tile
from editor.game.variants import number

T = TypeVar("T")
FORMAT_VERSION = 1
KIND = "minidungeons-results"
NOT_A_LEVEL = (
    "holds a playtest's results, not a level; "
    "drop it on the editor's window, or give it to minidungeons results"
)
_MOST_SECONDS = 10**9
_OUR_KEYS = {
    *("kind", "format_version", "player", "player_id", "renames", "name_typed"),
    *("current", "levels", "attempts"),
    *("name", "rows", "level", "moves", "undos", "seconds", "outcome", "id"),
}
_KIND_KEY = re.compile(r'"kind"\s*:\s*"' + KIND)


@dataclass(frozen=True, slots=True)
class Attempt:
    """Records play from a start or restart until a win, restart or leaving. Deaths don't end it."""

    grid: Grid
    name: str
    moves: str
    """The moves are L, R, U and D, with Z for each undo of one move."""
    seconds: float
    outcome: str
    """The game noted this outcome. Code that counts wins replays the moves instead."""
    id: str = ""
    """This random text tells the attempt from every other. Older files have none."""


@dataclass(frozen=True, slots=True)
class Results:
    player: str
    """The name is only a label, unless there is no `player_id`."""
    attempts: tuple[Attempt, ...] = ()
    current: tuple[Grid, str] | None = None
    """These are the tiles and the name of the level that the player was last on."""
    name_typed: bool = False
    """If true, the name was typed in a game that was started without one."""
    player_id: str = ""
    """This random text tells the player from every other. Older results have none."""
    renames: int = 0
    """This counts the changes of name, so that the latest one is known without a clock."""


def write(results: Results) -> bytes:
    """Writes each level's tiles once, and each attempt on a line of its own."""
    visited = [*((each.grid, each.name) for each in results.attempts), results.current]
    indices = {key: n for n, key in enumerate(dict.fromkeys(filter(None, visited)))}
    head = {"kind": KIND, "format_version": FORMAT_VERSION, "player": results.player}
    if results.player_id:
        head["player_id"] = results.player_id
    if results.renames:
        head["renames"] = results.renames
    if results.name_typed:
        head["name_typed"] = True
    if results.current:
        head["current"] = indices[results.current]
    levels = [json.dumps({"name": name, "rows": grid.digit_rows()}) for grid, name in indices]
    attempts = []
    for each in results.attempts:
        data = {
            "level": indices[each.grid, each.name],
            "moves": each.moves,
            "undos": each.moves.count(UNDO),
            "seconds": round(each.seconds, 1),
            "outcome": each.outcome,
        }
        attempts.append(json.dumps(data | {"id": each.id} if each.id else data))
    entries = {key: json.dumps(value) for key, value in head.items()}
    return object_bytes({**entries, "levels": levels, "attempts": attempts})


def looks_like_results(text: str) -> bool:
    """Recognises a results file even if it is damaged, so that the error can say so."""
    return bool(_KIND_KEY.search(text))


def read(data: bytes) -> Results:
    """Reads a results file. Raises InputError if it is none, or is damaged."""
    decoded = decode(data)
    if decoded.fault and looks_like_results(decoded.text):
        raise InputError(decoded.fault)  # The player's name may be garbled.
    try:
        stored = json.loads(decoded.text)
    except (ValueError, RecursionError) as error:
        if looks_like_results(decoded.text):
            raise InputError(f"it is damaged: {error}") from None
        raise InputError(
            "it is not a results file, and holds no code" if data.strip() else "it is empty"
        ) from None
    if not isinstance(stored, dict) or stored.get("kind") != KIND:
        raise InputError("it is not a results file")
    check_version(stored.get("format_version"), FORMAT_VERSION)
    return from_data(stored)


def unknown_keys(data: bytes) -> list[str]:
    """Returns the keys of a readable file that writing it again would drop."""
    stored = json.loads(decode(data).text)
    parts = stored, *stored["levels"], *stored["attempts"]
    return sorted({key for part in parts for key in part} - _OUR_KEYS)


def from_data(stored: dict[str, Any]) -> Results:
    try:
        levels = list(map(_level, _field(stored, "levels", list)))
        attempts = tuple(_attempt(each, levels) for each in _field(stored, "attempts", list))
        player, player_id = text_field(stored, "player"), text_field(stored, "player_id")
        renames = renames_in(stored)
    except InputError as error:
        raise InputError(f"it is damaged: {error}") from None
    current = stored.get("current")
    is_listed = type(current) is int and current in range(len(levels))
    last_on = levels[stored["current"]] if is_listed else None
    return Results(player, attempts, last_on, stored.get("name_typed") is True, player_id, renames)


def renames_in(stored: dict[str, Any]) -> int:
    renames = stored.get("renames", 0)
    if type(renames) is not int or renames < 0:
        raise InputError(f"renames must be a whole number from 0, not {quoted(renames)}")
    return renames


def _field(stored: object, key: str, kind: type[T]) -> T:
    if not isinstance(stored, dict) or key not in stored:
        raise InputError(f'"{key}" is missing')
    if not isinstance(value := stored[key], kind):
        wanted = "a list" if kind is list else "text"
        raise InputError(f"{key} must be {wanted}, not {quoted(value)}")
    return value


def _level(stored: object) -> tuple[Grid, str]:
    rows: list[Any] = _field(stored, "rows", list)
    for row in rows:
        if not isinstance(row, str) or not row.isdecimal():
            raise InputError(f"{quoted(row)} is not a row of tiles")
    grid = Grid.from_rows([list(map(int, row)) for row in rows])
    if not grid.count(Tile.PLAYER):
        raise InputError("a level has no player")
    return grid, _field(stored, "name", str)


def _attempt(stored: Any, levels: list[tuple[Grid, str]]) -> Attempt:
    index = _field(stored, "level", object)
    if type(index) is not int or index not in range(len(levels)):
        raise InputError(f"an attempt is at level {quoted(index)}, which the file doesn't list")
    moves = _field(stored, "moves", str)
    if set(moves) - {*MOVES, UNDO}:
        raise InputError(f"{quoted(moves)} is not a string of moves")
    if len(moves) > MOST_MOVES:
        raise InputError(f"an attempt has more than the limit of {MOST_MOVES:,} moves")
    seconds = number("seconds", _field(stored, "seconds", object), 0, _MOST_SECONDS)
    outcome = _field(stored, "outcome", str)
    return Attempt(*levels[index], moves, seconds, outcome, text_field(stored, "id"))


def _refuse(source: Source) -> Loaded:
    raise SourceError(NOT_A_LEVEL)


FORMAT = Format(
    "Results",
    (),
    lambda source: looks_like_results(source.decoded.text),
    _refuse,
    holds_levels=False,
)
"""This entry only explains the mistake when a results file is opened as a level."""
