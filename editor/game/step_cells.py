"""Reads and changes the keys of a lesson's step that name places in its level."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from editor.game.errors import InputError, quoted
from editor.game.grid import Cell, Grid
from editor.game.level import Step
from editor.game.rules import MOVES
from editor.game.tiles import Tile

_TILES = {tile.label: tile for tile in Tile}
_CELL_KEYS = ("tiles", "point")
_MOVE_OF_OFFSET = {offset: move for move, offset in MOVES.items()}


def _starts_with_cell(row: Any) -> bool:
    return isinstance(row, list) and [*map(type, row[:2])] == [int, int]


def _cell_rows(key: str, example: str, length: int, grid: Grid, rows: Any) -> list[list[Any]]:
    if not isinstance(rows, list) or not all(
        _starts_with_cell(row) and len(row) == length for row in rows
    ):
        raise InputError(f"{key} must be a list such as {example}")
    for x, y, *_ in rows:
        if (x, y) not in grid:
            raise InputError(f"{key} has {x}, {y}, outside the {grid.width}×{grid.height} level")
    return rows


def _tile(name: Any) -> Tile:
    if type(name) is int and 0 <= name < len(Tile):
        return Tile(name)
    if not isinstance(name, str) or name not in _TILES:
        raise InputError(f"a tile can't be {quoted(name)}; choose {', '.join(_TILES)}")
    return _TILES[name]


def read_point(grid: Grid, rows: Any) -> tuple[Cell, ...]:
    return tuple((x, y) for x, y in _cell_rows("point", "[[3, 0], [4, 0]]", 2, grid, rows))


def read_tiles(grid: Grid, rows: Any) -> tuple[tuple[int, int, Tile], ...]:
    checked = _cell_rows("tiles", '[[3, 0, "ogre"]]', 3, grid, rows)
    return tuple((x, y, _tile(name)) for x, y, name in checked)


def tiles_of(step: Step, grid: Grid) -> dict[Cell, Tile] | None:
    """Returns the tiles that the step lays over the level, or None if they can't be read."""
    try:
        return {(x, y): tile for x, y, tile in read_tiles(grid, step.options.get("tiles", []))}
    except InputError:
        return None


def count_cells(steps: Iterable[Step]) -> int:
    """Counts the tiles that the steps set or point at."""
    values = (step.options.get(key) for step in steps for key in _CELL_KEYS)
    return sum(len(rows) for rows in values if isinstance(rows, list))


def with_tiles(step: Step, tiles: Mapping[Cell, Tile]) -> Step:
    return _with_key(step, "tiles", [[x, y, tile.label] for (x, y), tile in tiles.items()])


def _with_key(step: Step, key: str, value: list[Any] | str) -> Step:
    """Sets one key, or removes it if the value is empty. The others keep their order."""
    options = step.options | {key: value}
    if not value:
        del options[key]
    return replace(step, options_json=json.dumps(options))


def carried(step: Step, old: Grid, new: Grid, place: Callable[[Cell], Cell]) -> Step:
    """Returns the step for a level that was turned or shifted, so each cell is now at `place`.

    Cells that were cropped are dropped. Whatever names no cell of `old` stays as it was written.
    """

    def moved(row: Any) -> list[Any]:
        if not (_starts_with_cell(row) and (row[0], row[1]) in old):
            return [row]
        cell = place((row[0], row[1]))
        return [[*cell, *row[2:]]] if cell in new else []

    def turned(move: str) -> str:
        (x, y), (left, top) = place(MOVES[move]), place((0, 0))
        return _MOVE_OF_OFFSET[x - left, y - top]

    for key in _CELL_KEYS:
        if (rows := step.options.get(key)) and isinstance(rows, list):
            step = _with_key(step, key, [each for row in rows for each in moved(row)])
    if (moves := step.options.get("moves")) and isinstance(moves, str):
        step = _with_key(step, "moves", moves.translate({ord(m): turned(m) for m in MOVES}))
    return step
