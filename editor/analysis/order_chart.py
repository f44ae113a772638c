"""Lays out what must come before what, like an adventure game's dependency chart."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from graphlib import TopologicalSorter
from statistics import mean

from editor.analysis.idea import Idea, Order
from editor.game.grid import Cell

Box = tuple[Cell, ...]
"""Items that the chart doesn't tell apart: a corridor, or those that come in any order."""
Place = tuple[int, int]
"""A row of the chart, and a position in that row."""


@dataclass(frozen=True, slots=True)
class Link:
    places: tuple[Place, ...]
    """It runs through one place in each row from its first box to its last."""
    by_health: tuple[Order, ...]
    """The orders that health forces and that it stands for. If none, walls force it."""


@dataclass(frozen=True, slots=True)
class OrderChart:
    rows: tuple[tuple[Box, ...], ...]
    """The start is the first row and the exit the last. An empty box is room for a link."""
    links: tuple[Link, ...]


_Links = dict[tuple[Box, Box], tuple[Order, ...]]


@lru_cache(maxsize=4)
def order_chart(idea: Idea, start: Cell, end: Cell) -> OrderChart:
    boxes, links = _collapsed(idea)
    firsts, lasts = ({link[side] for link in links} for side in (1, 0))
    links |= {((start,), box): () for box in boxes if box not in firsts}
    links |= {(box, (end,)): () for box in boxes if box not in lasts}
    return _laid_out(links or {((start,), (end,)): ()})


def _collapsed(idea: Idea) -> tuple[list[Box], _Links]:
    box_of: dict[Cell, Box] = {cell: (cell,) for cell in idea.needed}
    while True:
        links: _Links = {}
        for pair in idea.order:
            if (ends := (box_of[pair.first], box_of[pair.second]))[0] != ends[1]:
                links[ends] = links.get(ends, ()) + (pair,) * pair.by_health
        boxes = list(dict.fromkeys(box_of.values()))
        joined: set[Box] = set()
        for one, other in _mergeable(boxes, links):
            if joined.isdisjoint((one, other)):
                joined |= {one, other}
                box_of |= dict.fromkeys(merged := one + other, merged)
        if not joined:
            return boxes, links


def _mergeable(boxes: list[Box], links: _Links) -> Iterator[tuple[Box, Box]]:
    """Yields boxes to join. An item keeps its own box wherever health orders it differently."""
    before: dict[Box, dict[Box, bool]] = {box: {} for box in boxes}
    after: dict[Box, dict[Box, bool]] = {box: {} for box in boxes}
    for (first, second), by_health in links.items():
        before[second][first] = after[first][second] = bool(by_health)
    plain = {box for box in boxes if not any([*before[box].values(), *after[box].values()])}
    ordered = {cell for pairs in links.values() for x in pairs for cell in (x.first, x.second)}
    abreast: dict[object, Box] = {}
    for box in boxes:
        if box in plain and len(after[box]) == 1:
            (following,) = after[box]
            if following in plain and len(before[following]) == 1:
                yield box, following
        # A shared arrow of health must be true of every item in the box.
        if box in plain or ordered.issuperset(box):
            neighbours = frozenset(before[box].items()), frozenset(after[box].items())
            if other := abreast.pop(neighbours, None):
                yield other, box
            else:
                abreast[neighbours] = box


def _laid_out(links: _Links) -> OrderChart:
    before: dict[Box, list[Box]] = {}
    for first, second in links:
        before.setdefault(second, []).append(first)
    depth: dict[Box, int] = {}
    for box in TopologicalSorter(before).static_order():
        depth[box] = max((depth[each] + 1 for each in before.get(box, ())), default=0)
    # A stop is a box in its row, or a link on its way through a row.
    ways = {
        (a, b): [(a, a), *[(a, b)] * (depth[b] - depth[a] - 1), (b, b)] for a, b in sorted(links)
    }
    above: list[dict[tuple[Box, Box], list[tuple[Box, Box]]]] = [
        {} for _ in range(max(depth.values()) + 1)
    ]
    for (first, _), stops in ways.items():
        for step, stop in enumerate(stops):
            above[depth[first] + step].setdefault(stop, []).extend(stops[max(0, step - 1) : step])
    rows = [list(above[0])]
    for row in above[1:]:
        weight = {stop: mean(map(rows[-1].index, row[stop])) for stop in row}
        rows.append(sorted(row, key=weight.__getitem__))
    return OrderChart(
        tuple(tuple(a if a == b else () for a, b in row) for row in rows),
        tuple(
            Link(
                tuple((y, rows[y].index(stop)) for y, stop in enumerate(stops, depth[ends[0]])),
                links[ends],
            )
            for ends, stops in ways.items()
        ),
    )
