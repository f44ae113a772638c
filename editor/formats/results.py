"""The results file: every attempt that one player made at a pack's levels."""

import json
from dataclasses import dataclass
from typing import Any

from editor.formats.own import check_version
from editor.game.errors import InputError, quoted
from editor.game.grid import Grid
from editor.game.route_spelling import MOST_MOVES
from editor.game.rules import MOVES
from editor.game.variants import number

FORMAT_VERSION = 1
KIND = "minidungeons-results"
UNDO = "Z"
OUTCOMES = ("win", "restart", "left", "playing")
"""`playing` is that of the attempt under way, and so of one that a kill cut short."""
_MOST_SECONDS = 10**9


@dataclass(frozen=True, slots=True)
class Attempt:
    """From a start or a restart to a win, a restart or leaving. It may hold several deaths."""

    grid: Grid
    name: str
    moves: str
    """LRUD, and Z for each undo of one move."""
    seconds: float
    outcome: str
    """As the game noted it. Whoever counts wins replays the moves instead."""


@dataclass(frozen=True, slots=True)
class Results:
    player: str
    attempts: tuple[Attempt, ...] = ()


def write(results: Results) -> bytes:
    """Each level's tiles are written once, and each attempt on a line of its own."""
    levels = {
        key: n for n, key in enumerate(dict.fromkeys((a.name, a.grid) for a in results.attempts))
    }
    listed: dict[str, list[Any]] = {
        "levels": [
            {"name": name, "rows": ["".join(map(str, row)) for row in grid.rows()]}
            for name, grid in levels
        ],
        "attempts": [
            {
                "level": levels[each.name, each.grid],
                "moves": each.moves,
                "undos": each.moves.count(UNDO),
                "seconds": round(each.seconds, 1),
                "outcome": each.outcome,
            }
            for each in results.attempts
        ],
    }
    head = {"kind": KIND, "format_version": FORMAT_VERSION, "player": results.player}
    entries = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in head.items()]
    for key, items in listed.items():
        lines = ",\n".join(f"    {json.dumps(item)}" for item in items)
        entries.append(f'  "{key}": [\n{lines}\n  ]')
    return ("{\n" + ",\n".join(entries) + "\n}\n").encode()


def looks_like_results(data: bytes) -> bool:
    """True of a damaged file too, so that it is named as such."""
    return KIND.encode() in data[:400].replace(b"\0", b"")


def read(data: bytes) -> Results:
    """Raises InputError."""
    try:
        stored = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"it is damaged: {error}" if looks_like_results(data) else "it is not a results file"
        ) from None
    if not isinstance(stored, dict) or stored.get("kind") != KIND:
        raise InputError("it is not a results file")
    check_version(stored.get("format_version"), FORMAT_VERSION)
    try:
        levels = [
            (Grid.from_rows([list(map(int, row)) for row in level["rows"]]), str(level["name"]))
            for level in stored["levels"]
        ]
        attempts = tuple(_attempt(each, levels) for each in stored["attempts"])
    except (LookupError, TypeError, ValueError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise InputError(f"it is damaged: {cause}") from None
    return Results(str(stored.get("player") or ""), attempts)


def _attempt(stored: dict[str, Any], levels: list[tuple[Grid, str]]) -> Attempt:
    grid, name = levels[int(number("level", stored["level"], 0, len(levels) - 1, whole=True))]
    moves = stored["moves"]
    if not isinstance(moves, str) or set(moves) - {*MOVES, UNDO} or len(moves) > MOST_MOVES:
        raise InputError(f"{quoted(moves)} is not a string of moves")
    seconds = number("seconds", stored["seconds"], 0, _MOST_SECONDS)
    return Attempt(grid, name, moves, seconds, str(stored["outcome"]))
