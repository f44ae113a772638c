"""Reads levels drawn in characters: the engine's text, the 2014 MiniDungeons and gym-md."""

import textwrap
from dataclasses import dataclass

from editor.formats.comments import is_comment_among_walls
from editor.formats.format import Format
from editor.formats.loaded import Loaded, check_count, from_grids, is_benchmark_size
from editor.game.errors import InputError, quoted
from editor.game.grid import MAX_SIDE, Grid, check_size
from editor.game.level import Level

ENGINE = "# @H*$go"
_TITLE = "—"  # This replaces a comment line. It separates levels, and is in no alphabet.
_BORDERED = "level with its border"


@dataclass(frozen=True, slots=True)
class _Alphabet:
    symbols: str
    """The symbols are in the order of the tiles' values."""
    tiles: dict[str, int]
    remark: str = ""

    def share(self, text: str) -> float:
        """Returns the fraction of the text's characters, less spaces, that are in the alphabet."""
        chars = text.replace(" ", "")
        return sum(char in self.tiles for char in chars) / len(chars) if chars else 0


def _in_either_case(symbols: str) -> dict[str, int]:
    return {char: tile for tile, each in enumerate(symbols) for char in each + each.swapcase()}


_ENGINE = _Alphabet(ENGINE, _in_either_case(ENGINE) | {".": 1})
_ALPHABETS = (
    _ENGINE,
    _Alphabet(
        "#.EXprm",
        _in_either_case("#.EXprm"),
        "A map of the 2014 MiniDungeons. "
        "That game's health rules differ, so it may play differently.",
    ),
    _Alphabet(
        "#.SEPTM",
        # Only capitals count, or a title such as "test" would be a row.
        {char: tile for tile, char in enumerate("#.SEPTM")},
        "A stage of gym-md. That game's rules differ, so it may play differently.",
    ),
)


def _looks_like_a_row(line: str) -> bool:
    return any(alphabet.share(line) > 0.7 for alphabet in _ALPHABETS)


def recognises(lines: list[str]) -> bool:
    sample = [line for line in lines[:200] if line.strip() and not is_comment_among_walls(line)]
    is_a_compass_route = set("".join(sample).upper()) <= set("NSEW ")
    return 2 * sum(map(_looks_like_a_row, sample)) > len(sample) and not is_a_compass_route


def _alphabet_of(lines: list[str]) -> _Alphabet:
    """Returns the best fit. E is the 2014 start and gym-md's exit, so letter case breaks a tie."""
    sample = "".join(filter(_looks_like_a_row, lines[:200])).replace(" ", "")
    return max(
        _ALPHABETS,
        key=lambda each: (each.share(sample), sum(char in each.symbols + "." for char in sample)),
    )


def besides_rows(lines: list[str]) -> list[str]:
    """Returns the titles and comments."""
    alphabet = _alphabet_of([line for line in lines if not is_comment_among_walls(line)])
    return [x for x in lines if is_comment_among_walls(x) or alphabet.share(x.strip()) < 1]


def read(lines: list[str]) -> Loaded:
    lines = [_TITLE if is_comment_among_walls(line) else line for line in lines]
    alphabet = _alphabet_of(lines)
    if alphabet is not _ENGINE:  # A space is a tile only in the engine's text.
        lines = [line.strip() for line in lines]
    blocks: list[list[str]] = [[]]
    width = max((len(line) for line in lines[:200] if alphabet.share(line) > 0.7), default=0)
    for line in lines:
        damaged = len(line) == width and "#" in line[1:]
        is_title = line.strip() and alphabet.share(line) < 0.6 and not damaged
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
    if alphabet is not _ENGINE:
        grids = (_grid(block, alphabet) for block in blocks)
        return from_grids(grids, alphabet.remark)
    levels = [_engine_level(block, _BORDERED in lines) for block in blocks]
    (across, down), empty_lines = levels[0][0].size, lines[:-1].count("")
    if (
        down == len(blocks[0])
        and len(blocks) == 1
        and any(is_benchmark_size(across, down + n) for n in range(1, min(3, empty_lines) + 1))
    ):
        raise InputError("it is unclear whether an empty line at its edge is a row of floor")
    return from_grids((grid for grid, _ in levels), levels[0][1])


def _grid(rows: list[str], alphabet: _Alphabet) -> Grid:
    for y, row in enumerate(rows, 1):
        for x, char in enumerate(row, 1):
            if char not in alphabet.tiles:
                raise InputError(f"{quoted(char)} at row {y}, column {x} is not a tile")
    return Grid.from_rows([[alphabet.tiles[char] for char in row] for row in rows])


def _engine_level(rows: list[str], said_bordered: bool) -> tuple[Grid, str]:
    drawn = [row for row in rows if row.strip()]
    tight = [row.rstrip() for row in textwrap.dedent("\n".join(drawn)).split("\n")]
    if len(tight) > MAX_SIDE + 2:
        check_size(len(tight[0]), len(tight))
    ends_solid = all(row[0] == row[-1] == "#" for row in tight)
    ringed = (
        len(tight) > 2 and len(tight[0]) > 2 and ends_solid and set(tight[0] + tight[-1]) == {"#"}
    )
    if ringed and (said_bordered or not is_benchmark_size(len(tight[0]), len(tight))):
        grid = _grid([row[1:-1] for row in tight[1:-1]], _ENGINE)
        sure = said_bordered or is_benchmark_size(*grid.size)
        return grid, "" if sure else "The ring of walls was taken as the border, not as tiles."
    if ringed:
        return _grid(tight, _ENGINE), "The ring of walls was taken as tiles, not as a border."
    width = max(map(len, rows))
    trimmed = any(len(row) < width for row in rows)
    grid = _grid([row.ljust(width) for row in rows], _ENGINE)
    return grid, "Short lines were filled up with floor." if trimmed else ""


def write(level: Level) -> bytes:
    """Writes the level with its border, which keeps text editors from trimming floor off a line."""
    wall = "#" * (level.grid.width + 2)
    rows = ("#" + "".join(ENGINE[tile] for tile in row) + "#" for row in level.grid.rows())
    doubtful = is_benchmark_size(level.grid.width + 2, level.grid.height + 2)
    title = [_BORDERED] if doubtful else []
    return "\n".join([*title, wall, *rows, wall, ""]).encode()


def for_a_chat(level: Level) -> str:
    """Returns the text with dots for floor, fenced so that a chat keeps its stars and columns."""
    lines = write(level).decode().splitlines()
    return "\n".join(["```", *(x if x == _BORDERED else x.replace(" ", ".") for x in lines), "```"])


FORMAT = Format(
    "The engine's text",
    (".txt",),
    recognises=lambda source: recognises(source.lines),
    read=lambda source: read(source.lines),
    write_one=write,
)
