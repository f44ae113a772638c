"""Levels drawn in characters: the engine's text, and the maps of the 2014 MiniDungeons."""

import textwrap

from editor.formats.loaded import Loaded, check_count, imported, is_named_size
from editor.game.errors import InputError, quoted
from editor.game.grid import MAX_SIDE, Grid, check_size
from editor.game.level import Level

ENGINE = "# @H*$go"
_ENGINE_TILES = {char.lower(): tile for tile, char in enumerate(ENGINE)} | {".": 1}
_ORIGINAL_TILES = {"#": 0, ".": 1, "e": 2, "x": 3, "p": 4, "r": 5, "m": 6}
_BORDERED = "level with its border"
_ORIGINAL_REMARK = (
    "A map of the 2014 MiniDungeons. That game's health rules differ, so it may play differently."
)


def _share(line: str, tiles: dict[str, int]) -> float:
    marks = line.lower().replace(" ", "")
    return sum(char in tiles for char in marks) / len(marks) if marks else 0


def recognises(lines: list[str]) -> bool:
    sample = [line for line in lines[:200] if line.strip()]
    drawn = sum(
        max(_share(line, _ENGINE_TILES), _share(line, _ORIGINAL_TILES)) > 0.7 for line in sample
    )
    return 2 * drawn > len(sample)


def read(lines: list[str]) -> Loaded:
    sample = "".join(lines[:200])
    original = _share(sample, _ORIGINAL_TILES) > _share(sample, _ENGINE_TILES)
    tiles = _ORIGINAL_TILES if original else _ENGINE_TILES
    blocks: list[list[str]] = [[]]
    width = max((len(line) for line in lines[:200] if _share(line, tiles) > 0.7), default=0)
    for line in lines:
        damaged = len(line) == width and "#" in line[1:]
        is_title = line.strip() and _share(line, tiles) < 0.6 and not damaged
        if line and not is_title:
            blocks[-1].append(line)
        elif blocks[-1]:
            blocks.append([])
    blocks = [block for block in blocks if "".join(block).strip()]
    if all(len(block) == 1 for block in blocks):
        blocks = [[block[0] for block in blocks]]
    check_count(len(blocks))
    if len({len(block) for block in blocks}) > 1:
        raise InputError("it is unclear whether an empty line in it is floor or parts two levels")
    if original:
        return imported(
            (_grid([row.strip() for row in b], tiles) for b in blocks), _ORIGINAL_REMARK
        )
    found = [_engine_level(block, _BORDERED in lines) for block in blocks]
    (across, down), empty = found[0][0].size, lines[:-1].count("")
    if (
        down == len(blocks[0])
        and len(blocks) == 1
        and any(is_named_size(across, down + n) for n in range(1, min(3, empty) + 1))
    ):
        raise InputError("it is unclear whether an empty line at its edge is a row of floor")
    return imported((grid for grid, _ in found), found[0][1])


def _grid(rows: list[str], tiles: dict[str, int]) -> Grid:
    for y, row in enumerate(rows, 1):
        for x, char in enumerate(row, 1):
            if char.lower() not in tiles:
                raise InputError(f"{quoted(char)} at row {y}, column {x} is not a tile")
    return Grid.from_rows([[tiles[char.lower()] for char in row] for row in rows])


def _engine_level(rows: list[str], said_bordered: bool) -> tuple[Grid, str]:
    drawn = [row for row in rows if row.strip()]
    tight = [row.rstrip() for row in textwrap.dedent("\n".join(drawn)).split("\n")]
    if len(tight) > MAX_SIDE + 2:
        check_size(len(tight[0]), len(tight))
    ends_solid = all(row[0] == row[-1] == "#" for row in tight)
    ringed = (
        len(tight) > 2 and len(tight[0]) > 2 and ends_solid and set(tight[0] + tight[-1]) == {"#"}
    )
    if ringed and (said_bordered or not is_named_size(len(tight[0]), len(tight))):
        grid = _grid([row[1:-1] for row in tight[1:-1]], _ENGINE_TILES)
        sure = said_bordered or is_named_size(*grid.size)
        return grid, "" if sure else "The ring of walls was taken as the border, not as tiles."
    if ringed:
        return _grid(tight, _ENGINE_TILES), "The ring of walls was taken as tiles, not as a border."
    width = max(map(len, rows))
    trimmed = any(len(row) < width for row in rows)
    grid = _grid([row.ljust(width) for row in rows], _ENGINE_TILES)
    return grid, "Short lines were filled up with floor." * trimmed


def write(level: Level) -> bytes:
    """With the border, which also keeps editors from trimming floor off the ends of lines."""
    wall = "#" * (level.grid.width + 2)
    rows = ("#" + "".join(ENGINE[tile] for tile in row) + "#" for row in level.grid.rows())
    doubtful = is_named_size(level.grid.width + 2, level.grid.height + 2)
    return "\n".join([*[_BORDERED] * doubtful, wall, *rows, wall, ""]).encode()
