"""What is added around the way out. None of it makes that way shorter."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from random import Random

from editor.design.bitboard import Bitboard
from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import MOVES, neighbour
from editor.game.terrain import Terrain
from editor.game.tiles import ENEMIES, Tile

Changes = dict[Cell, Tile]
Feature = Callable[["Draft"], Changes]
_TRIES = 30
_FARTHEST_REACH = 24
_WAYS_A_PULSE = 128


class Draft:
    """A level that a feature is being fitted into."""

    def __init__(
        self, chance: Random, grid: Grid, locks: Collection[Cell] = (), pulse: Pulse = keep_going
    ) -> None:
        self.chance, self.grid, self.locks, self._pulse = chance, grid, locks, pulse
        self.board = Bitboard(*grid.size)
        self._locked = sum(map(self.board.bit, locks))
        self._terrain = Terrain(grid)
        self.open = list(map(self._terrain.cell, self._terrain.open_places))
        self.dug = sum(map(self.board.bit, self.open))
        self.exit = grid.find(Tile.EXIT)[0]
        self._depths = self._terrain.distances([self._terrain.place(grid.find(Tile.PLAYER)[0])])
        self.reach = min(_FARTHEST_REACH, 3 + (grid.width + grid.height) // 6)

    def depth(self, cell: Cell) -> int:
        return self._depths[self._terrain.place(cell)]

    def around(self, cell: Cell) -> list[Cell]:
        return [near for move in MOVES if (near := neighbour(cell, move)) in self.grid]

    def open_around(self, cell: Cell) -> list[Cell]:
        return [near for near in self.around(cell) if self.grid[near]]

    def mouths(self, beside: Iterable[Cell] | None = None) -> list[Cell]:
        """Walls that touch just one open tile, in random order."""
        board = self.board
        near = board.grown(self.dug if beside is None else sum(map(board.bit, set(beside))))
        walls = board.cells(near & ~self.dug & ~self._locked & ~board.grown(board.bit(self.exit)))
        found = [
            wall for wall in walls if (board.grown(board.bit(wall)) & self.dug).bit_count() == 1
        ]
        self.chance.shuffle(found)
        return found[:_TRIES]

    @cached_property
    def rock(self) -> int:
        """Walls that touch nothing open."""
        return self.board.all & ~self.board.grown(self.dug) & ~self._locked

    def tunnel(self, mouth: Cell, rank: Callable[[Cell], float]) -> list[Cell]:
        way, free = [mouth], self.rock
        while len(way) < self.reach:
            ahead = [near for near in self.around(way[-1]) if self.board.bit(near) & free]
            if not ahead:
                break
            free &= ~self.board.grown(self.board.bit(way[-1]))
            way.append(min(ahead, key=rank))
        return way

    def tunnels_through(self, mouth: Cell) -> Iterator[tuple[list[Cell], Cell]]:
        """Ways through the rock, shortest first, each with the open tile that it comes out at."""
        rock, ways, seen = self.rock, [[mouth]], {mouth}
        for number, way in enumerate(ways, 1):
            if not number % _WAYS_A_PULSE:
                self._pulse()
            for near in self.around(way[-1]):
                if near in seen or self.grid[near] or len(way) > 2 * self.reach:
                    continue
                seen.add(near)
                if self.board.bit(near) & rock:
                    ways.append([*way, near])
                elif len(ends := self.open_around(near)) == 1:
                    yield [*way, near], ends[0]

    def guard(self) -> Tile:
        return self.chance.choice((Tile.GOBLIN, Tile.OGRE, Tile.OGRE))


def _side_room(draft: Draft, smallest: int) -> tuple[Cell, list[Cell]] | None:
    """A door, and the cells behind it, farthest first."""
    best: tuple[Cell, list[Cell]] | None = None
    rock, largest = draft.rock, draft.reach // 2
    for door in draft.mouths():
        for _ in range(6):
            width, height = draft.chance.randint(1, largest), draft.chance.randint(1, largest)
            x, y = draft.chance.choice(draft.around(door))
            room = draft.board.block(
                x - draft.chance.randrange(width), y - draft.chance.randrange(height), width, height
            )
            if (
                room
                and not room & ~rock
                and width * height >= max(smallest, len(best[1]) + 1 if best else 0)
            ):
                cells = sorted(
                    draft.board.cells(room),
                    key=lambda c: -abs(c[0] - door[0]) - abs(c[1] - door[1]),
                )
                best = door, cells
    return best


def vault(draft: Draft) -> Changes:
    """Treasure behind a guard."""
    if not (found := _side_room(draft, 1)):
        return {}
    door, room = found
    hoard = room[: draft.chance.randint(1, 1 + min(2, len(room) // 3))]
    return (
        dict.fromkeys(room, Tile.EMPTY)
        | dict.fromkeys(hoard, Tile.TREASURE)
        | {door: draft.guard()}
    )


def annex(draft: Draft) -> Changes:
    """An open side room, with something asleep in it."""
    if not (found := _side_room(draft, 4)):
        return {}
    door, room = found
    return dict.fromkeys([door, *room], Tile.EMPTY) | {room[0]: draft.guard()}


def wrong_turn(draft: Draft) -> Changes:
    """A passage that heads for the exit and doesn't get there."""

    def to_exit(cell: Cell) -> int:
        return abs(cell[0] - draft.exit[0]) + abs(cell[1] - draft.exit[1])

    ways = [draft.tunnel(mouth, to_exit) for mouth in draft.mouths()]
    way = max(ways, key=lambda way: to_exit(way[0]) - to_exit(way[-1]) + len(way), default=[])
    if len(way) < 2:
        return {}
    ending = {way[-1]: draft.chance.choice((Tile.TREASURE, Tile.POTION)), way[-2]: draft.guard()}
    return dict.fromkeys(way, Tile.EMPTY) | (ending if len(way) > 2 else {})


def loop(draft: Draft) -> Changes:
    """A second way between two places, longer than the first and with a guard of its own."""
    for mouth in draft.mouths():
        start = draft.depth(draft.open_around(mouth)[0])
        for way, end in draft.tunnels_through(mouth):
            if end != draft.exit and 1 < abs(draft.depth(end) - start) < len(way):
                return dict.fromkeys(way, Tile.EMPTY) | {way[(len(way) - 1) // 2]: Tile.OGRE}
    return {}


def erosion(draft: Draft) -> Changes:
    """Walls crumble where that opens no way past anything."""
    changes: Changes = {}
    board = draft.board
    walls = list(board.cells(board.grown(draft.dug) & ~draft.dug))
    draft.chance.shuffle(walls)
    taken = 0
    for wall in walls:
        touched = draft.open_around(wall)
        depths = [draft.depth(cell) for cell in touched]
        corners = (board.grown_with_corners(board.bit(wall)) & draft.dug).bit_count()
        plain = all(draft.grid[cell] is Tile.EMPTY for cell in touched)
        bend = (
            len(touched) == 2 and touched[0][0] != touched[1][0] and touched[0][1] != touched[1][1]
        )
        if bend:
            inner = touched[0][0] + touched[1][0] - wall[0], touched[0][1] + touched[1][1] - wall[1]
            bend = draft.grid[inner] is Tile.EMPTY and max(depths) - min(depths) <= 2
        if plain and (bend or (len(touched) == 1 and corners == 3)) and not board.bit(wall) & taken:
            changes[wall], taken = Tile.EMPTY, taken | board.grown(board.bit(wall))
    return dict(list(changes.items())[: 2 * draft.reach])


def _amid_floor(draft: Draft, sides: int) -> list[Cell]:
    board = draft.board
    floor = [cell for cell in draft.open if draft.grid[cell] is Tile.EMPTY]
    return [
        c
        for c in floor
        if (board.grown_with_corners(board.bit(c)) & draft.dug).bit_count() == sides + 1
    ]


def pillar(draft: Draft) -> Changes:
    middles = _amid_floor(draft, 8)
    return {draft.chance.choice(middles): Tile.SOLID} if middles else {}


def lurker(draft: Draft) -> Changes:
    """An enemy in a room's corner, that needn't be fought."""
    corners = [
        c
        for c in _amid_floor(draft, 3)
        if not any(draft.grid[n] in ENEMIES for n in draft.around(c))
    ]
    return {draft.chance.choice(corners): draft.guard()} if corners else {}


FEATURES: dict[str, Feature] = {
    "vault": vault,
    "annex": annex,
    "wrong turn": wrong_turn,
    "loop": loop,
    "erosion": erosion,
    "pillar": pillar,
    "lurker": lurker,
}
