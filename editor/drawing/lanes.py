"""Gives each pass between two tiles a lane of its own, as on a metro map.

Two passes that share a stretch are followed to where they part. The one that turns right there
keeps to the right all along it, so that they seldom cross.
"""

from collections import defaultdict
from functools import cmp_to_key, lru_cache, partial
from typing import NamedTuple

from editor.game.grid import Cell

Path = tuple[Cell, ...]
MOST_LANES = 8
"""Passes beyond this many share the lane of the last one in their direction."""
_FARTHEST_FOLLOWED = 60


class Pass(NamedTuple):
    """A move that changes the hero's tile."""

    move: int
    start: Cell
    end: Cell
    lane: float
    """It lies this many lanes to the right of the centres, or below them."""
    lanes: int
    returning: bool
    """It undoes an earlier pass of its own route."""

    @property
    def heading(self) -> Cell:
        return _heading(self.start, self.end)


class _Step(NamedTuple):
    walk: int
    place: int


def _heading(start: Cell, end: Cell) -> Cell:
    return end[0] - start[0], end[1] - start[1]


@lru_cache(maxsize=16)
def passes(paths: tuple[Path, ...]) -> list[list[Pass]]:
    """Returns each path's passes, in lanes that they all share out."""
    moves = [[at for at in range(len(path) - 1) if path[at] != path[at + 1]] for path in paths]
    walks = [
        (*path[:1], *(path[at + 1] for at in made)) for path, made in zip(paths, moves, strict=True)
    ]
    sharing: dict[tuple[Cell, Cell], list[_Step]] = defaultdict(list)
    for index, walk in enumerate(walks):
        for place in range(len(walk) - 1):
            start, end = walk[place : place + 2]
            sharing[(start, end) if start < end else (end, start)].append(_Step(index, place))
    found: list[list[Pass]] = [[] for _ in paths]
    across = cmp_to_key(partial(_compare, walks))
    for steps in sharing.values():
        order = sorted(steps[:MOST_LANES], key=across)
        last_lane: dict[Cell, float] = {}
        first_start: dict[int, Cell] = {}
        for step in steps:
            start, end = walks[step.walk][step.place : step.place + 2]
            if step in order:
                last_lane[start] = order.index(step) - (len(order) - 1) / 2
            returning = first_start.setdefault(step.walk, start) != start
            move, lane = moves[step.walk][step.place], last_lane.get(start, 0)
            found[step.walk].append(Pass(move, start, end, lane, len(order), returning))
    return [sorted(each) for each in found]


def _compare(walks: list[Path], first: _Step, second: _Step) -> int:
    """Returns 1 if the first pass belongs to the right of the second or below it, and else -1."""
    if second < first:
        return -_compare(walks, second, first)
    one, other = walks[first.walk], walks[second.walk]
    same_way = one[first.place] == other[second.place]
    sense = 1 if same_way else -1
    at_start = second.place + (not same_way)
    behind = _parting(one, first.place, -1, other, at_start, -sense)
    right = -behind or _parting(one, first.place + 1, 1, other, at_start + sense, sense) or 1
    dx, dy = _heading(one[first.place], one[first.place + 1])
    return right * (dx - dy)


def _parting(one: Path, at: int, step: int, other: Path, other_at: int, other_step: int) -> int:
    """Follows two walks from a shared tile. Returns 1 if `one` parts to the right, or -1 or 0."""
    for _ in range(_FARTHEST_FOLLOWED):
        if not (0 <= at + step < len(one) and 0 <= other_at + other_step < len(other)):
            break
        came_from, here = one[at - step], one[at]
        ahead = one[at + step], other[other_at + other_step]
        if came_from in ahead:
            break
        if ahead[0] != ahead[1]:
            dx, dy = _heading(came_from, here)
            mine, theirs = (dx * y - dy * x for x, y in (_heading(here, to) for to in ahead))
            return 1 if mine > theirs else -1
        at, other_at = at + step, other_at + other_step
    return 0
