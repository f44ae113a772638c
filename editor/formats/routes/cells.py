"""Reads a route that is given as pairs of numbers: steps, or cells in either order."""

import re
from collections.abc import Mapping
from itertools import pairwise, product
from numbers import Real
from typing import Any

from editor.formats.routes.moves import Route
from editor.game.errors import InputError, quoted
from editor.game.grid import Cell, Grid
from editor.game.rules import MOVES, neighbour
from editor.game.tiles import Tile

STEP_LETTERS = {step: letter for letter, step in MOVES.items()}
NUMBER = re.compile(r"(?:(?<![\d)\]])-)?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?")
_ORDERS = "(x, y)", "(row, column)"


class BackwardsRoute(InputError):
    """The cells make a walk that ends at the player."""


def as_pair(item: Any) -> Cell:
    values = item.tolist() if hasattr(item, "tolist") else item
    if isinstance(item, Mapping):
        values = item.get("x", item.get("dx")), item.get("y", item.get("dy"))
    if isinstance(values, list | tuple) and len(values) == 2:
        numbers: list[Any] = [
            float(each) if isinstance(each, str) and NUMBER.fullmatch(each) else each
            for each in values
        ]
        if all(isinstance(each, Real) and each % 1 == 0 for each in numbers):
            return int(numbers[0]), int(numbers[1])
    lone = isinstance(item, Real) or (isinstance(item, list) and len(item) == 1)
    hint = "; programs number moves differently, so spell them" if lone else ""
    raise InputError(f"{quoted(item)} is neither a move nor a pair of whole numbers{hint}")


def route_of_rows(rows: list[Any], grid: Grid) -> Route:
    """Reads a row for each pair, or two rows that hold all the x and all the y."""
    if len(rows) == 2 and all(isinstance(row, list | tuple) for row in rows):  # noqa: SIM102
        if len(rows[0]) == len(rows[1]) > 2:
            pairs = list(map(as_pair, zip(*rows, strict=True)))
            return route_of_pairs(pairs, grid).noting("Each column was taken as a pair.")
    return route_of_pairs(list(map(as_pair, rows)), grid)


def route_of_pairs(pairs: list[Cell], grid: Grid, rows_first: bool = False) -> Route:
    """Returns the first reading that fits the level, and notes another one that would win."""
    try:
        first, *others = _readings(pairs, grid, rows_first)
    except InputError:
        _refuse_if_backwards(pairs, grid, only_a_win=False)
        raise
    how, moves = first
    usual = how == _ORDERS[rows_first]
    route = Route(moves, "" if usual else f"Its pairs were read as {how}.")
    if route.wins(grid):
        return route
    # A win of one move may be given as the exit's cell alone, and 1, 0 looks like a step.
    cells = [pair[::-1] for pair in pairs] if rows_first else pairs
    for start, move in product(grid.find(Tile.PLAYER), MOVES):
        if cells == [neighbour(start, move)] and Route(move).wins(grid):
            return Route(move, "Its pair was read as the exit's cell, and not as a step.")
    for other_how, other in others:
        if Route(other).wins(grid):
            note = f"Its pairs were read as {how}. As {other_how} they would win, with {other}."
            return Route(moves, note)
    _refuse_if_backwards(pairs, grid, only_a_win=True)
    return route


def _refuse_if_backwards(pairs: list[Cell], grid: Grid, only_a_win: bool) -> None:
    if _steps(pairs):
        return
    try:
        walks = [moves for _, moves in _readings(pairs[::-1], grid, rows_first=False)]
    except InputError:
        return
    if not only_a_win or any(Route(moves).wins(grid) for moves in walks):
        raise BackwardsRoute("its cells run backwards, towards the player; reverse them")


def _steps(pairs: list[Cell]) -> str:
    """Returns the moves if every pair is a step, and otherwise an empty string."""
    return "".join(map(STEP_LETTERS.__getitem__, pairs)) if STEP_LETTERS.keys() >= {*pairs} else ""


def _readings(pairs: list[Cell], grid: Grid, rows_first: bool) -> list[tuple[str, str]]:
    """Returns the name and moves of each reading that fits, likeliest first, or raises."""
    by_order = dict(zip(_ORDERS, (pairs, [(x, y) for y, x in pairs]), strict=True))
    orders = _ORDERS[::-1] if rows_first else _ORDERS
    if _steps(pairs):
        return [(order, _steps(by_order[order])) for order in orders]
    start, found, problems = grid.find(Tile.PLAYER)[0], [], []
    for omits_start, order, border in product((False, True), orders, (0, 1)):
        cells = [(x - border, y - border) for x, y in by_order[order]]
        if abs(cells[0][0] - start[0]) + abs(cells[0][1] - start[1]) != omits_start:
            continue
        try:
            walk = pairwise([start, *cells] if omits_start else cells)
            moves = "".join(_move_between(grid, *step) for step in walk)
            found.append((f"{order} with the border" if border else order, moves))
        except InputError as problem:
            problems.append(problem)
    if not found and pairs[-1] == (0, 0) and _steps(pairs[:-1]):  # As the benchmark's actions end.
        return _readings(pairs[:-1], grid, rows_first)
    if found:
        return found
    if problems:
        raise problems[0]
    raise InputError(
        f"its pairs are neither steps of one tile nor cells that start at the player, who is at "
        f"{start[0]}, {start[1]}"
    )


def _move_between(grid: Grid, here: Cell, there: Cell) -> str:
    """Returns the move from one cell to the next. Staying put is a bump into any wall there."""
    places = f"from {here[0]}, {here[1]} to {there[0]}, {there[1]}"
    if grid[there] is Tile.SOLID:
        raise InputError(f"the route goes into a wall, {places}")
    for move in MOVES:
        near = neighbour(here, move)
        if near == there or (here == there and grid[near] is Tile.SOLID):
            return move
    raise InputError(f"no move leads {places}")
