"""Reads rows of numbers: CSV and TSV from spreadsheets, pandas, savetxt and Tiled, or digits."""

import csv
import re
from collections import Counter
from itertools import groupby

from editor.formats import comments
from editor.formats.errors import SourceError
from editor.formats.format import Format
from editor.formats.loaded import Loaded, check_count, from_grids, is_benchmark_size
from editor.formats.tiled_layers import WITHOUT_FLIPS
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.tiles import Tile

Value = float | str
TableRows = list[list[Value]]
_NUMBER = re.compile(
    r"[-+]?(?:\d{1,20}(?:[.,]\d{0,30})?|\.\d{1,30})(?:[eE][-+]?\d{1,3})?", re.ASCII
)
_DIGITS = {str(digit): digit for digit in range(10)}
_TILES: frozenset[Value] = frozenset(Tile)
_NO_TILE = -1


def read(lines: list[str]) -> Loaded:
    lines = list(map(comments.without_comment, lines))
    separator = _separator(lines)
    rows = [_cells(line, separator) for line in lines]
    width = max((len(row) for row in rows if _is_data(row, 0)), default=0)
    last = next((row for row in reversed(rows) if row), None)

    def is_row(row: list[Value]) -> bool:
        """Accepts a damaged row of the full width too, so that an error names its bad cell."""
        has_number = not all(isinstance(cell, str) for cell in row)
        damaged = len(row) == width > 1 and (row is last or has_number)
        return damaged or _is_data(row, width)

    blocks = [list(group) for is_data, group in groupby(rows, is_row) if is_data]
    if not blocks:
        raise SourceError("holds no rows of tiles")
    check_count(len(blocks))
    unlabelled = [_without_labels(_trimmed(block)) for block in _as_levels(blocks, rows)]
    remark = next((remark for _, remark in unlabelled if remark), "")
    if edge := _empty_edge(lines, rows, blocks, separator):
        remark = f"{remark} Left out for holding no tiles: its {edge}.".strip()
    tiles = [block for block, _ in unlabelled]
    odd = {cell for block in tiles for row in block for cell in row} - _TILES
    if exported := {cell: tile for cell in odd if (tile := _as_tiled_means_it(cell)) is not None}:
        tiles = [[[exported.get(cell, cell) for cell in row] for row in block] for block in tiles]
        remark = f"{remark} {_tiled_remark(set(exported))}".strip()
    return from_grids(map(Grid.from_rows, tiles), remark)


def _as_tiled_means_it(cell: Value) -> int | None:
    """Returns the tile for Tiled's -1, or for an id that has flips in its top bits."""
    if cell == _NO_TILE:
        return Tile.SOLID
    if isinstance(cell, str) or cell % 1 or not -(2**31) <= cell < 2**32:
        return None
    return tile if (tile := int(cell) & WITHOUT_FLIPS) in _TILES else None


def _tiled_remark(cells: set[Value]) -> str:
    done = ["-1, for no tile, is solid"] if _NO_TILE in cells else []
    if cells - {_NO_TILE}:
        done.append("a flipped or turned tile is the plain one")
    return f"It was read as Tiled's export: {', and '.join(done)}."


def _empty_edge(
    lines: list[str], rows: TableRows, blocks: list[TableRows], separator: str | None
) -> str:
    """Names the edges of the table that have cells but no tiles, which may have been lost."""
    if separator in (None, " "):
        return ""
    ends = [line.rstrip(" \"'").endswith(separator) for line in lines]
    top, bottom = _line_index(rows, blocks[0][0]), _line_index(rows, blocks[-1][-1])
    is_empty = {
        "first row": top > 0 and ends[top - 1] and not rows[top - 1],
        "last row": any(ends[bottom + 1 : bottom + 2]) and not rows[bottom + 1],
        "first column": all(row[0] == "" for row in blocks[0]),
        "last column": ends[top] or ends[bottom],
    }
    return " and ".join(edge for edge, empty in is_empty.items() if empty)


def _line_index(rows: TableRows, wanted: list[Value]) -> int:
    return next(index for index, row in enumerate(rows) if row is wanted)


def _separator(lines: list[str]) -> str | None:
    """Returns the separator that most lines use. ' ' means any space, and None bare digits."""
    sample = [
        line for line in lines[:200] if sum(map(str.isdigit, line)) > sum(map(str.isalpha, line))
    ]
    patterns = {char: rf"\d[\"' ]*[{char}]" for char in "\t;|,"} | {" ": r"[\d.] +\d"}
    counts = Counter(char for char in patterns for row in sample if re.search(patterns[char], row))
    separator = max(patterns, key=counts.__getitem__)
    return separator if 2 * counts[separator] > len(sample) else None


def _cells(line: str, separator: str | None) -> list[Value]:
    if separator is None:
        bare = line.strip().strip("\"'")
        wordy = sum(map(str.isdigit, bare)) * 2 <= len(bare)
        cells = [bare] if wordy else list(bare)
    elif separator == " ":
        cells = line.split()
    else:
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise SourceError(f"is not a table: {error}") from None
    values = [_DIGITS[cell] if cell in _DIGITS else _value(cell) for cell in cells]
    while values and values[-1] == "":
        values.pop()
    return values


def _value(cell: str) -> Value:
    cell = cell.strip().strip("\"'")
    if not _NUMBER.fullmatch(cell):
        return cell
    number = float(cell.replace(",", "."))
    return int(number) if abs(number) < 1e9 and number.is_integer() else number


def _is_data(row: list[Value], width: int) -> bool:
    """Tells a row of tiles, even with a mistyped cell, from a blank line, title or header."""
    words = sum(isinstance(cell, str) and cell != "" for cell in row)
    numbers = sum(not isinstance(cell, str) for cell in row)
    return numbers > words and (not words or 2 * len(row) > width)


def _as_levels(blocks: list[TableRows], rows: TableRows) -> list[TableRows]:
    """Returns each level's rows. Gaps separate levels, unless there is one after every row."""
    if all(len(block) == 1 for block in blocks):
        return [[block[0] for block in blocks]]
    if len(blocks) == 1:
        return blocks
    merged = [row for block in blocks for row in block]
    merged_fits = any(is_benchmark_size(len(merged[-1]) - n, len(merged) - n) for n in (0, 1))
    same_sizes = len({(len(block), len(block[-1])) for block in blocks}) == 1
    if merged_fits and not same_sizes:
        return [merged]
    if merged_fits or not same_sizes:
        line = _line_index(rows, blocks[0][-1]) + 2
        raise InputError(
            f"it is unclear whether the level ends at line {line}, which holds no tiles"
        )
    return blocks


def _trimmed(rows: TableRows) -> TableRows:
    """Returns the rows without the empty columns to their left."""
    margin = min(next(x for x, cell in enumerate(row) if cell != "") for row in rows)
    return [row[margin:] for row in rows]


def _counts_up(values: list[Value], at_least: int = 4) -> bool:
    return len(values) >= at_least and any(
        values == list(range(n, n + len(values))) for n in (0, 1)
    )


def _without_labels(rows: TableRows) -> tuple[TableRows, str]:
    """Removes pandas's row and column labels. Returns the rows, and a remark if it was unsure."""
    top, body = rows[0], rows[1:]
    first, after_first = [row[0] for row in rows], [row[1:] for row in rows]
    if body and _counts_up(first[1:], 1):
        has_corner = isinstance(top[0], str) and _counts_up(top[1:], 1)
        if has_corner or (_counts_up(top) and len(top) + 1 == len(body[0])):
            return after_first[1:], ""
    if body and top[0] == "" and top[1:] == list(range(max(4, len(top) - 1))):
        return after_first[1:], ""
    if len(top) > 1 and body and all(isinstance(cell, str) and cell for cell in first):
        return after_first, ""
    for labels, rest, what in (top, body, "first row"), (first, after_first, "first column"):
        if not (rest and rest[0] and _counts_up(labels)):
            continue
        if labels[-1] not in range(8):
            return rest, ""
        if is_benchmark_size(len(rest[0]), len(rest)):
            return rest, f"The {what} only counts up, and was taken as labels."
        if not is_benchmark_size(len(top), len(rows)):
            raise InputError(
                f"it is unclear whether the {what}, which counts up, is labels or tiles; "
                "remove it, or save the level as JSON"
            )
    return rows, ""


def write(level: Level) -> bytes:
    """Writes the tiles, and adds pandas's labels only if the tiles could be mistaken for labels."""
    rows: TableRows = [list(row) for row in level.grid.rows()]
    doubtful = _counts_up(rows[0]) or _counts_up([row[0] for row in rows])
    if doubtful and len(rows) > 1 and not is_benchmark_size(*level.grid.size):
        rows = [["", *range(level.grid.width)], *([y, *row] for y, row in enumerate(rows))]
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


FORMAT = Format(
    "CSV",
    (".csv", ".tsv"),
    recognises=lambda source: True,
    read=lambda source: read(source.lines),
    write_one=write,
)
