"""Reads a route from text, a table or a Python value. Text is parsed, never run.

Nothing is skipped in silence: what isn't understood is refused, and a decision gets a note.
"""

import ast
import contextlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from numbers import Real
from typing import Any

from editor.formats.routes.cells import STEP_LETTERS, as_pair, route_of_pairs, route_of_rows
from editor.formats.routes.lines import (
    MOVE_COLUMNS,
    ROUTE_KEYS,
    counts_up,
    route_of_lines,
    route_of_list,
    split_cells,
)
from editor.formats.routes.moves import MOST_MOVES as MOST_MOVES
from editor.formats.routes.moves import Route, check_length, spelled_routes
from editor.game.errors import InputError, quoted
from editor.game.grid import Grid
from editor.game.tiles import Tile

_XY_COLUMNS = ("x", "y"), ("dx", "dy")
_ROW_COLUMNS = ("row", "col"), ("row", "column"), ("r", "c"), ("dr", "dc")
_COMMENT = re.compile(r"(?<!\S)#(?![A-Z/0]+[!?]|N/A).*")  # Not a spreadsheet's error.
_NOT_ROUTE = re.compile(
    r"^```\w*$|^sep=.$|^ *(?:route|solution|path|moves|actions) *[=:]"
    r"|^(?:name: \w+, )?dtype: \w+$|(?:, ?)?dtype=[\w.'<]+|\b(?:np\.\w+|array|deque)(?=\()",
    re.MULTILINE | re.IGNORECASE,
)
_IN_A_ROW = re.compile(r"\d|\b(?:left|right|up|down|north|south|east|west)\b", re.IGNORECASE)


def read_route(route: Any, grid: Grid) -> Route:
    """Returns the moves, with a note on how they were read. The level has one player."""
    found = _from_text(route, grid) if isinstance(route, str) else _from_value(route, grid)
    check_length(len(found.moves))
    return found


def letter_of(move: Any) -> str:
    """Returns the letter of one move, which is given as a letter, a word or a (dx, dy) pair."""
    is_text = isinstance(move, str)
    letters = spelled_routes(move)[0].moves if is_text else STEP_LETTERS.get(as_pair(move), "")
    if len(letters) != 1:
        raise InputError(f"{quoted(move)} is not a move; use L, R, U or D")
    return letters


def _from_text(text: str, grid: Grid) -> Route:
    # np.savetxt writes its header as a comment.
    bare = re.sub(r"\A# ?(.*)", lambda top: top[1] if _axes(split_cells(top[1])) else top[0], text)
    bare = "\n".join(bare.splitlines())
    comment = _COMMENT.search(bare)
    note = f"{quoted(comment[0])} was taken as a comment." if comment else ""
    bare = _NOT_ROUTE.sub("", _COMMENT.sub("", bare)).replace("−", "-").strip()
    if bare.startswith(("[", "{", "(")):
        # NumPy prints no commas between strings, which Python would join into one.
        code = re.sub(r"(?<=\w')\s+(?=')", ",", bare)
        for parse, source, skipped in (json.loads, text, ""), (ast.literal_eval, code, note):
            value = None
            with contextlib.suppress(
                ValueError, SyntaxError, TypeError, RecursionError, MemoryError
            ):
                value = parse(source)
            if value is not None:
                return _from_value(value, grid).noting(skipped)
    lines = [line.strip(" ") for line in bare.split("\n") if re.search(r"[^\s,;\"']", line)]
    if not lines:
        return spelled_routes(text)[0]
    return (_from_table(lines, grid) or route_of_lines(lines, grid)).noting(note)


def _axes(names: Iterable[Any]) -> tuple[str, str] | None:
    """Returns the two names that hold a place, in the order of `_XY_COLUMNS` or `_ROW_COLUMNS`."""
    return next((axes for axes in _XY_COLUMNS + _ROW_COLUMNS if {*axes} <= {*names}), None)


def _route_columns(header: Sequence[str]) -> Sequence[str]:
    return _axes(header) or [name for name in MOVE_COLUMNS if name in header][:1]


def _from_table(lines: list[str], grid: Grid) -> Route | None:
    """Reads the columns that a header names. Returns None if there is no such header."""
    headers = [n for n, line in enumerate(lines[:5]) if _route_columns(split_cells(line))]
    if (top := next((n for n in headers[::-1] if not _IN_A_ROW.search(lines[n])), None)) is None:
        return None
    line, names = lines[top], _route_columns(split_cells(lines[top]))
    split = (
        re.compile(r"[,;\t|](?![^(\[]{0,40}[)\]])").split
        if re.search("[,;\t|]", line)
        else split_cells
    )
    header, *rows = ([c.strip().strip("\"' ").lower() for c in split(each)] for each in lines[top:])
    if len(header) == 1 or not {*names} <= {*header}:
        return None
    if not rows:
        raise InputError(f"{quoted(line.strip())} holds no moves, and has none below it")
    if short := next((row for row in rows if len(row) < len(header)), None):
        raise InputError(f"the row {quoted(','.join(short))} is shorter than the header")
    # A printed DataFrame's index has no heading, and is the only thing that may lack one.
    indexed = all(len(row) > len(header) for row in rows) and counts_up([r[0] for r in rows])
    if long := next((row for row in rows if any(row[len(header) + indexed :])), None):
        raise InputError(f"the row {quoted(','.join(long))} is longer than the header")
    columns = {name: [row[header.index(name) + indexed] for row in rows] for name in names}
    title = f"{quoted(' '.join(lines[:top]))} was taken as a title." if top else ""
    return _from_columns(columns, grid).noting(title)


def _from_columns(columns: Mapping[str, Sequence[Any]], grid: Grid) -> Route:
    names = _route_columns(list(columns))
    if len(names) == 1:
        if any(isinstance(cell, str) and not cell for cell in columns[names[0]]):
            raise InputError(f"its column {quoted(names[0])} has an empty cell")
        return read_route(columns[names[0]], grid)
    first, second = (columns[name] for name in names)
    if len(first) != len(second) or not first:
        raise InputError(f"its columns {' and '.join(names)} don't make pairs")
    pairs = list(map(as_pair, zip(first, second, strict=True)))
    return route_of_pairs(pairs, grid, rows_first=names in _ROW_COLUMNS)


def _from_value(value: Any, grid: Grid) -> Route:
    if hasattr(value, "columns") and hasattr(value, "to_numpy"):  # A DataFrame.
        columns = {str(name).lower(): list(value[name]) for name in value.columns}
        if _route_columns(list(columns)):
            return _from_columns(columns, grid)
        value = [row[0] if len(row) == 1 else row for row in value.to_numpy().tolist()]
    if isinstance(value, Mapping):
        # A DataFrame's JSON holds each column as a dictionary by row.
        value = {
            name: list(column.values()) if isinstance(column, dict) and "0" in column else column
            for name, column in value.items()
        }
        if (
            held := next((value[k] for k in ROUTE_KEYS if value.get(k) is not None), None)
        ) is not None:
            return read_route(held, grid)
        if (names := _route_columns(list(value))) and all(
            isinstance(value[n], list) for n in names
        ):
            return _from_columns(value, grid)
        raise InputError('it holds no "route" or "solution"')
    if not isinstance(value, Iterable) or isinstance(value, bytes | set | frozenset):
        raise InputError(f"a route is a string or a list of moves, not {quoted(value)}")
    items = [_move_or_place(item) for item in islice(value, MOST_MOVES + 2)]
    check_length(len(items) - 1)
    if all(isinstance(item, str) for item in items):
        return route_of_list(items, grid) if any(items) else Route("")
    if all(isinstance(item, Mapping) and "action" in item for item in items):
        return Route(_from_solution(items, grid))
    if all(isinstance(item, Mapping) for item in items) and (axes := _axes(items[0])):
        return _from_columns({name: [item.get(name) for item in items] for name in axes}, grid)
    numbers = sum(isinstance(item, Real) for item in items)
    if isinstance(value, tuple) and 0 < numbers < len(items):
        raise InputError(
            "it is a tuple with a number in it, such as a cost; return the route alone"
        )
    if any(item is None for item in items):
        raise InputError("None is not a move")
    return route_of_rows([items] if numbers == len(items) == 2 else items, grid)


def _move_or_place(item: Any) -> Any:
    """Unwraps a state, a (move, state) pair as `successors` gives it, or a row of an array."""
    if hasattr(item, "position"):
        return item.position
    if _axes(getattr(item, "_fields", ())):
        return item._asdict()
    if isinstance(item, tuple) and len(item) == 2 and hasattr(item[1], "position"):
        return item[0]
    return item.tolist() if hasattr(item, "tolist") else item


def _from_solution(steps: list[Any], grid: Grid) -> str:
    """Reads the benchmark's solution. Its places count the border, and it ends with (0, 0)."""
    x, y = grid.find(Tile.PLAYER)[0]
    if "x" in steps[0] and as_pair(steps[0]) not in ((x + 1, y + 1), (x, y)):
        raise InputError(f"the solution doesn't start at the player, who is at {x}, {y}")
    *actions, last = (step["action"] for step in steps)
    if isinstance(last, str) or as_pair(last) != (0, 0):
        actions.append(last)
    return "".join(map(letter_of, actions))
