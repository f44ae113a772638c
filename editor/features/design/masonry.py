"""Reshapes the walls to give a level its style.

These changes add no item, and neither join nor split a stretch of floor. So the choices that the
level gives stay as they were, though a walk may get a little shorter or longer.
"""

from collections.abc import Callable, Iterable

from editor.features.design.additions import Changes, Draft
from editor.game.grid import Cell
from editor.game.tiles import ENEMIES, Tile
from editor.search.dungeon import Dungeon

_RING = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
"""The cells around a cell in order, with those beside it at the even indices."""
_CHAMBER_SIZES = (3, 3), (3, 2), (2, 3), (2, 2), (4, 2), (2, 4), (4, 3), (3, 4)
_NOT_FLOOR = frozenset({Tile.SOLID, *ENEMIES})


class _Walls:
    """A draft's tiles, with the changes that have been made so far."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.changes: Changes = {}

    def __getitem__(self, cell: Cell) -> Tile:
        return self.changes.get(cell, self._draft.grid[cell])

    def ring(self, cell: Cell) -> list[Tile]:
        return [self[cell[0] + dx, cell[1] + dy] for dx, dy in _RING]

    def open_count(self, cell: Cell) -> int:
        return 8 - self.ring(cell).count(Tile.SOLID)

    def open_sides(self, cell: Cell) -> int:
        return 4 - self.ring(cell)[::2].count(Tile.SOLID)

    def dig(self, cell: Cell) -> bool:
        """Opens a wall that has one stretch of floor round it, and returns whether it did."""
        ring = self.ring(cell)
        walkable = [tile not in _NOT_FLOOR for tile in ring]
        beside = ring[::2]
        allowed = (
            self[cell] is Tile.SOLID
            and cell in self._draft.grid
            and _arcs(walkable) == 1
            and any(walkable[::2])
            and not any(tile in ENEMIES for tile in beside)
            and _arcs([tile is not Tile.SOLID for tile in ring]) == 1
            and Tile.POTION not in ring
        )
        return allowed and self._paint(cell, Tile.EMPTY)

    def dig_all(self, cells: list[Cell]) -> bool:
        """Opens all the walls among these cells or none of them, and returns which."""
        before, left = dict(self.changes), [cell for cell in cells if not self[cell]]
        while left and len(rest := [cell for cell in left if not self.dig(cell)]) < len(left):
            left = rest
        if left or any(self[cell] in ENEMIES for cell in cells):
            self.changes = before
            return False
        return True

    def fill(self, cell: Cell) -> bool:
        """Walls up floor that can be walked round, and returns whether it did."""
        ring = self.ring(cell)
        floor = [tile in (Tile.EMPTY, Tile.PLAYER, Tile.TREASURE) for tile in ring]
        allowed = (
            self[cell] is Tile.EMPTY
            and _arcs(floor) <= 1
            and all(is_floor or not tile for is_floor, tile in zip(floor, ring, strict=True))
        )
        return allowed and self._paint(cell, Tile.SOLID)

    def _paint(self, cell: Cell, tile: Tile) -> bool:
        if cell not in self._draft.locks:
            self.changes[cell] = tile
        return cell in self.changes


def _arcs(ring: list[bool]) -> int:
    """Returns the number of separate runs of True in a ring, or 0 if it is all of one kind."""
    return sum(here and not ring[at - 1] for at, here in enumerate(ring))


def _shuffled(draft: Draft, cells: Iterable[Cell]) -> list[Cell]:
    draft.chance.shuffle(listed := list(cells))
    return listed


def _facing_walls(draft: Draft) -> list[Cell]:
    return list(draft.board.cells(draft.board.grown(draft.dug) & ~draft.dug))


def erode(draft: Draft) -> Changes:
    """Crumbles walls here and there."""
    walls = _Walls(draft)
    for cell in _shuffled(draft, _facing_walls(draft)):
        # A wall that is open on two sides goes first, so that caverns are round and not spiky.
        if draft.chance.random() < (0.85 if walls.open_sides(cell) > 1 else 0.2):
            walls.dig(cell)
    return walls.changes


def round_off(draft: Draft) -> Changes:
    """Rounds off the corners of rooms."""
    walls = _Walls(draft)
    for cell in _shuffled(draft, draft.open):
        near_a_change = any((cell[0] + dx, cell[1] + dy) in walls.changes for dx, dy in _RING)
        if walls.open_count(cell) == 3 and not near_a_change:
            walls.fill(cell)
    return walls.changes


def niches(draft: Draft) -> Changes:
    """Cuts a niche into every other tile of a wall."""
    walls, parity = _Walls(draft), draft.chance.randrange(2)
    for cell in _facing_walls(draft):
        if sum(cell) % 2 == parity and walls.open_sides(cell) == 1 and walls.open_count(cell) > 1:
            walls.dig(cell)
    return walls.changes


def pillars(draft: Draft) -> Changes:
    """Stands pillars in rows, wherever there is floor all round."""
    walls = _Walls(draft)
    for cell in draft.open:
        if walls[cell] is Tile.EMPTY and _NOT_FLOOR.isdisjoint(walls.ring(cell)):
            walls.changes[cell] = Tile.SOLID
    return {cell: tile for cell, tile in walls.changes.items() if cell not in draft.locks}


def square_off(draft: Draft) -> Changes:
    """Opens the inner corners of passages and rooms, so that they become rectangles."""
    walls = _Walls(draft)
    for cell in [cell for cell in _facing_walls(draft) if walls.open_sides(cell) > 1]:
        walls.dig(cell)
    return walls.changes


def chambers(draft: Draft) -> Changes:
    """Widens each short stretch of passage into a small rectangular room, where one fits."""
    walls, dungeon = _Walls(draft), Dungeon(draft.grid)
    for places, _ in dungeon.rooms:
        xs, ys = zip(*map(dungeon.terrain.cell, places), strict=True)
        boxes = [
            [(x, y) for x in range(left, left + width) for y in range(top, top + height)]
            for width, height in _CHAMBER_SIZES
            for left in range(max(xs) + 1 - width, min(xs) + 1)
            for top in range(max(ys) + 1 - height, min(ys) + 1)
        ]
        width, height = len(set(xs)), len(set(ys))
        if min(width, height) == 1 or len(places) < width * height:
            next(filter(walls.dig_all, boxes), None)
    return walls.changes


MASONRY: dict[str, Callable[[Draft], Changes]] = {
    "chambers": chambers,
    "erode": erode,
    "round off": round_off,
    "niches": niches,
    "pillars": pillars,
    "square off": square_off,
}
