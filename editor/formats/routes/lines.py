"""Reads a route from lines of moves or pairs, which may be numbered or have an unnamed header."""

import re
from collections.abc import Callable, Sequence

from editor.formats.routes.cells import NUMBER, route_of_rows
from editor.formats.routes.moves import Route, arrow_move, spelled_routes
from editor.game.errors import InputError, quoted
from editor.game.grid import Grid

ROUTE_KEYS = ("route", "solution", "path", "moves", "actions", "info", "proof")
MOVE_COLUMNS = ("action", "direction", "move", *ROUTE_KEYS[:5], "position", "cell")
_AROUND_PAIRS = re.compile(r"[][\s(){},;|\"'>-]")
_CELL = re.compile(r"""\([^()]*\)|\[[^][]*\]|[^\s,;|"']+""")
_LABEL = r"(?:(?:step|move) *(\d{1,9})[.):]?|(\d{1,9})[.):](?!\d))"


def route_of_lines(lines: list[str], grid: Grid) -> Route:
    """Reads lines without a named header. Pandas numbers the columns that have no name."""
    top = [float(cell) if NUMBER.fullmatch(cell) else cell for cell in split_cells(lines[0])]
    body, note = lines[1:], f"Its first line, {quoted(lines[0])}, was taken as "
    words_above_pairs = re.fullmatch(r"\W*[a-z_]+\W+[a-z_]+\W*", lines[0].lower()) and not any(
        map(_stray, body)
    )
    if body and (words_above_pairs or (len(top) == 1 and top[0] in MOVE_COLUMNS)):
        return _likeliest(
            grid,
            lambda: route_of_list(lines, grid),
            lambda: route_of_list(body, grid).noting(f"{note}a header."),
        )
    if top not in ([0], [0, 1]) or not body:
        return route_of_list(lines, grid)
    if len(top) == 1 or len(split_cells(body[0])) > 2:
        return route_of_list(body, grid).noting(f"{note}pandas's header.")
    return _likeliest(
        grid,
        lambda: route_of_list(body, grid).noting(f"{note}pandas's header."),
        lambda: route_of_list(lines, grid).noting(f"{note}part of the route, not as a header."),
    )


def route_of_list(lines: list[str], grid: Grid) -> Route:
    """Reads the lines without the numbers of a list or of an index, if they have any."""
    text = "\n".join(lines)
    # In a line of cells, "1)" may close a pair, so a label must follow a closed one.
    before = r"(?:^|(?<=\) )|(?<=\), ))" if "(" in text else r"(?<![^\s,;])"
    label = re.compile(before + _LABEL, re.IGNORECASE | re.MULTILINE)
    if label.match(text) and not re.fullmatch(r"(?:\d+\.[\s,;]*)+", text):
        if not counts_up([first or second for first, second in label.findall(text)]):
            raise InputError("its numbering skips or repeats a number, so a move may be missing")
        return _from_plain(label.sub("", text).strip(), grid)
    split = [re.split(r"[\s,;|]+", line, maxsplit=1) for line in lines]
    rest = "\n".join(parts[-1] for parts in split)
    has_index = len(lines) > 1 and counts_up([parts[0].strip('"') for parts in split])
    if has_index and not any(NUMBER.fullmatch(parts[-1].strip(',;\t"')) for parts in split):
        return _likeliest(
            grid,
            lambda: _from_plain(rest, grid).noting("Its first column was taken as numbering."),
            lambda: _from_plain(text, grid),
        )
    return _from_plain(text, grid)


def _from_plain(text: str, grid: Grid) -> Route:
    """Reads a route from text that holds only moves, or only pairs of coordinates.

    Stray signs among pairs are refused, except for arrows that join them.
    """
    stray = _stray(text)
    if re.search(r"\d,\s*-?\d", text) and not re.search(r"[^\W\d]", stray):
        if stray := "".join(char for char in stray if arrow_move(char) != "R"):
            raise InputError(f"{quoted(stray)} stands among its pairs, and is not a number")
    elif stray or not NUMBER.search(text):
        return _winner_or_first(spelled_routes(text), grid)
    rows = [numbers for part in _rows(text) if (numbers := NUMBER.findall(part))]
    if len(rows) == 1 and len(rows[0]) % 2 == 0:
        rows = [rows[0][at : at + 2] for at in range(0, len(rows[0]), 2)]
    return route_of_rows([[float(number) for number in row] for row in rows], grid)


def _rows(text: str) -> list[str]:
    """Splits numbers into groups at brackets and lines, and between pairs such as "1,0 2,0"."""
    if re.search(r"[(\[{]", text):
        return re.split(r"[][(){}]", text)
    return re.split(
        r"(?<=\d)[^\d,.eE+-]+(?=-?\d)|\n|->" if re.search(r"\d, ?-?\d", text) else "\n", text
    )


def _stray(text: str) -> str:
    """Returns the characters that are neither numbers nor punctuation between them."""
    return _AROUND_PAIRS.sub("", NUMBER.sub("", text))


def split_cells(line: str) -> list[str]:
    return _CELL.findall(line.lower())


def counts_up(labels: Sequence[str]) -> bool:
    return any([*labels] == [str(n + first) for n in range(len(labels))] for first in (0, 1))


def _likeliest(grid: Grid, *readers: Callable[[], Route]) -> Route:
    """Returns the first reading that wins, or else the first that can be read at all."""
    routes, problems = [], []
    for reader in readers:
        try:
            routes.append(reader())
        except InputError as problem:
            problems.append(problem)
    if not routes:
        raise problems[0]
    return _winner_or_first(routes, grid)


def _winner_or_first(routes: list[Route], grid: Grid) -> Route:
    return next((route for route in routes if len(routes) == 1 or route.wins(grid)), routes[0])
