"""A route as people have it, turned into a string of LRUD. Text is parsed, never run."""

import ast
import contextlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, pairwise
from numbers import Real
from typing import Any

from editor.game.errors import InputError, quoted
from editor.game.grid import Cell, Grid
from editor.game.rules import MOVE_NAMES, MOVES, neighbour
from editor.game.tiles import Tile

MOST_MOVES = 100_000
_LETTERS = {step: letter for letter, step in MOVES.items()}
_WORDS = {name: letter for letter, name in MOVE_NAMES.items()}
_WORDS |= {"west": "L", "east": "R", "north": "U", "south": "D"}
_ARROWS = str.maketrans({"←": " L ", "→": " R ", "↑": " U ", "↓": " D "})
_HOLDERS = ("route", "solution", "path", "moves", "actions", "info", "proof")
_COLUMN_NAMES = ("x", "y"), ("col", "row"), ("column", "row"), ("dx", "dy")
_NOT_ROUTE = re.compile(
    r"#.*|^\s*(?:route|solution|path|moves|actions)\s*[=:]|,?\s*dtype=[\w.'<]+"
    r"|\b(?:np\.\w+|array|deque)(?=\()",
    re.MULTILINE | re.IGNORECASE,
)


def moves_from(route: Any, grid: Grid) -> str:
    """For a level with one player. Raises InputError."""
    moves = _from_text(route, grid) if isinstance(route, str) else _from_value(route, grid)
    if len(moves) > MOST_MOVES:
        raise InputError(f"the route has more than the limit of {MOST_MOVES:,} moves")
    return moves


def letter_of(move: Any) -> str:
    """One move, as a letter, a word or a (dx, dy) pair."""
    letters = _spelled(move) if isinstance(move, str) else _LETTERS.get(_pair(move), "")
    if len(letters) != 1:
        raise InputError(f"{quoted(move)} is not a move; use L, R, U or D")
    return letters


def _from_text(text: str, grid: Grid) -> str:
    bare = _NOT_ROUTE.sub("", text).strip()
    if bare.startswith(("[", "{", "(")):
        for parse, source in (json.loads, text), (ast.literal_eval, bare):
            value = None
            with contextlib.suppress(
                ValueError, SyntaxError, TypeError, RecursionError, MemoryError
            ):
                value = parse(source)
            if value is not None:
                return _from_value(value, grid)
    bare = _named_columns(bare.replace("−", "-"))
    if re.search(r"[^\W\d]", bare) or not re.search(r"\d", bare):
        return _spelled(bare)
    numbers = [float(found) for found in re.findall(r"-?\d+(?:\.\d*)?", bare)]
    if len(numbers) % 2:
        raise InputError("the route's numbers don't make pairs of x and y")
    return _from_pairs(
        [_pair(pair) for pair in zip(numbers[::2], numbers[1::2], strict=True)], grid
    )


def _named_columns(text: str) -> str:
    """Of a table whose header names them, only x and y. Any other text is left as it is."""
    header, *rows = [
        [cell.strip(" \"'") for cell in re.split(r" *[,;\t] *| +", line.strip(" "))]
        for line in text.lower().splitlines() or [""]
    ]
    names = next((names for names in _COLUMN_NAMES if set(names) <= set(header)), None)
    if not names:
        return text
    x, y = (header.index(name) - len(header) for name in names)  # An index may have no heading.
    rows = [row for row in rows if any(row)]
    if short := next((row for row in rows if len(row) < len(header)), None):
        raise InputError(f"the row {quoted(','.join(short))} is shorter than the header")
    return "\n".join(f"{row[x]},{row[y]}" for row in rows)


def _spelled(text: str) -> str:
    arrows = set(text) & set("←↑↓") or not re.search(r"\w", text)  # Else → only joins words.
    moves = []
    for word in re.findall(r"\w+", text.translate(_ARROWS) if arrows else text):
        if word.lower() not in _WORDS and set(word.upper()) - MOVES.keys():
            raise InputError(f"{quoted(word)} is not a move; use L, R, U and D, or their words")
        moves.append(_WORDS.get(word.lower(), word.upper()))
    if not moves and text.strip(" \t\r\n\"'"):
        raise InputError(f"{quoted(text)} is not a route; use L, R, U and D, or their words")
    return "".join(moves)


def _from_value(value: Any, grid: Grid) -> str:
    if isinstance(value, Mapping):
        held = next((value[key] for key in _HOLDERS if value.get(key) is not None), None)
        if held is None:
            raise InputError('it holds no "route" or "solution"')
        return moves_from(held, grid)
    if not isinstance(value, Iterable) or isinstance(value, bytes | set | frozenset):
        raise InputError(f"a route is a string or a list of moves, not {quoted(value)}")
    items = [_move_or_place(item) for item in islice(value, MOST_MOVES + 2)]
    if all(isinstance(item, str) for item in items):
        return "".join(map(_spelled, items))
    if all(isinstance(item, Mapping) and "action" in item for item in items):
        return _from_solution(items, grid)
    numbers = sum(isinstance(item, Real) for item in items)
    if isinstance(value, tuple) and 0 < numbers < len(items):
        raise InputError(
            "it is a tuple with a number in it, such as a cost; return the route alone"
        )
    if len(items) == 2 and all(isinstance(item, Real) for item in items):
        items = [items]
    return _from_pairs(list(map(_pair, items)), grid)


def _move_or_place(item: Any) -> Any:
    """Of a state, or of a (move, state) pair as `successors` gives it."""
    if hasattr(item, "position"):
        return item.position
    paired = isinstance(item, tuple) and len(item) == 2 and hasattr(item[1], "position")
    return item[0] if paired else item


def _pair(item: Any) -> Cell:
    values = item.tolist() if hasattr(item, "tolist") else item
    if isinstance(item, Mapping):
        values = item.get("x", item.get("dx")), item.get("y", item.get("dy"))
    if isinstance(values, Sequence) and len(values) == 2:
        numbers: list[Any] = [each for each in values if isinstance(each, Real)]
        if len(numbers) == 2 and all(each % 1 == 0 for each in numbers):
            return int(numbers[0]), int(numbers[1])
    hint = "; programs number moves differently, so spell them" if isinstance(item, Real) else ""
    raise InputError(f"{quoted(item)} is neither a move nor a pair of whole numbers{hint}")


def _from_solution(steps: list[Any], grid: Grid) -> str:
    """The benchmark's: its places count the border, and its last action is (0, 0)."""
    x, y = grid.find(Tile.PLAYER)[0]
    if "x" in steps[0] and _pair(steps[0]) not in ((x + 1, y + 1), (x, y)):
        raise InputError(f"the solution doesn't start at the player, who is at {x}, {y}")
    actions = [step["action"] for step in steps]
    return "".join(letter_of(a) for a in actions if isinstance(a, str) or _pair(a) != (0, 0))


def _from_pairs(pairs: list[Cell], grid: Grid) -> str:
    if all(pair in _LETTERS for pair in pairs):
        return "".join(_LETTERS[pair] for pair in pairs)
    start, problems = grid.find(Tile.PLAYER)[0], []
    as_given, bordered = pairs, [(x - 1, y - 1) for x, y in pairs]
    readings = [as_given, bordered, [(y, x) for x, y in pairs]]
    if any(neighbour(start, move) == pairs[0] for move in MOVES):
        readings.append([start, *pairs])
    for cells in (cells for cells in readings if cells[0] == start):
        try:
            return "".join(_move_between(grid, *step) for step in pairwise(cells))
        except InputError as problem:
            problems.append(problem)
    if all(pair in _LETTERS for pair in pairs[:-1]) and pairs[-1] == (0, 0):
        return "".join(_LETTERS[pair] for pair in pairs[:-1])
    if problems:
        raise problems[0]
    raise InputError(
        f"its pairs are neither steps of one tile nor cells that start at the player, who is at "
        f"{start[0]}, {start[1]}"
    )


def _move_between(grid: Grid, here: Cell, there: Cell) -> str:
    """Staying put is a bump, into whichever wall there is."""
    places = f"from {here[0]}, {here[1]} to {there[0]}, {there[1]}"
    if grid[there] is Tile.SOLID:
        raise InputError(f"the route goes into a wall, {places}")
    for move in MOVES:
        near = neighbour(here, move)
        if near == there or (here == there and grid[near] is Tile.SOLID):
            return move
    raise InputError(f"no move leads {places}")
