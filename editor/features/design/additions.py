"""What is added around the way out. None of it makes that way shorter."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from random import Random

from editor.features.design.bitboard import Bitboard
from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import MOVES, neighbour
from editor.game.terrain import Terrain
from editor.game.tiles import ENEMIES, ITEMS, Tile
from editor.search.dungeon import Dungeon

Changes = dict[Cell, Tile]
Addition = Callable[["Draft"], Changes]
_TRIES = 30
_SPREADING_ROUNDS = 6
_FARTHEST_REACH = 24
_WAYS_A_PULSE = 128


class Draft:
    """A level that an addition is being fitted into."""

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
        """Returns the walls where digging can begin: those that touch just one open tile.

        They come in random order.
        """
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
        """Returns a mask of the unlocked walls that touch nothing open."""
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

    @cached_property
    def first_room(self) -> list[Cell]:
        """Returns the floor that the hero can walk on before any fight or potion."""
        dungeon = Dungeon(self.grid)
        return list(map(dungeon.terrain.cell, dungeon.rooms[0][0]))

    def guard(self) -> Tile:
        return self.chance.choice((Tile.GOBLIN, Tile.OGRE, Tile.OGRE))


def _side_room(draft: Draft, smallest: int) -> tuple[Cell, list[Cell]] | None:
    """Finds rock for a side room. Returns its door and its cells, farthest first."""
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
    """Digs a side room with treasure behind a guard."""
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
    """Digs an open side room with something in it."""
    if not (found := _side_room(draft, 4)):
        return {}
    door, room = found
    return dict.fromkeys([door, *room], Tile.EMPTY) | {room[0]: draft.guard()}


def wrong_turn(draft: Draft) -> Changes:
    """Digs a passage that heads for the exit and doesn't get there."""

    def to_exit(cell: Cell) -> int:
        return abs(cell[0] - draft.exit[0]) + abs(cell[1] - draft.exit[1])

    ways = [draft.tunnel(mouth, to_exit) for mouth in draft.mouths()]
    way = max(ways, key=lambda way: to_exit(way[0]) - to_exit(way[-1]) + len(way), default=[])
    if len(way) < 2:
        return {}
    ending = {way[-1]: draft.chance.choice((Tile.TREASURE, Tile.POTION)), way[-2]: draft.guard()}
    return dict.fromkeys(way, Tile.EMPTY) | (ending if len(way) > 2 else {})


def dead_end(draft: Draft) -> Changes:
    return dict.fromkeys(wrong_turn(draft), Tile.EMPTY)


def loop(draft: Draft) -> Changes:
    """Digs a second way between two places, longer than the first and with its own guard."""
    for mouth in draft.mouths():
        start = draft.depth(draft.open_around(mouth)[0])
        for way, end in draft.tunnels_through(mouth):
            if end != draft.exit and 1 < abs(draft.depth(end) - start) < len(way):
                return dict.fromkeys(way, Tile.EMPTY) | {way[(len(way) - 1) // 2]: Tile.OGRE}
    return {}


def stray_enemy(draft: Draft) -> Changes:
    """Returns an enemy in a room's corner, which needn't be fought."""
    board = draft.board
    corners = [
        cell
        for cell in draft.open
        if draft.grid[cell] is Tile.EMPTY
        and (board.grown_with_corners(board.bit(cell)) & draft.dug).bit_count() == 4
        and not any(draft.grid[near] in ENEMIES for near in draft.around(cell))
    ]
    return {draft.chance.choice(corners): draft.guard()} if corners else {}


def spread_items(draft: Draft) -> Changes:
    """Returns moves of the items that stand in queues, each along its own stretch of passage."""
    grid = draft.grid
    for _ in range(_SPREADING_ROUNDS):
        for item in grid.find(*ITEMS):
            beside = [grid[cell] is Tile.EMPTY for cell in draft.open_around(item)]
            queued = sorted(beside) == [False, True] and item not in draft.locks
            if queued and (posts := _posts(draft, grid, item)):
                post = draft.chance.choice(posts[len(posts) * 2 // 3 :])
                grid = grid.painted({item: Tile.EMPTY, post: grid[item]})
    return {cell: grid[cell] for cell in draft.open if grid[cell] is not draft.grid[cell]}


def _posts(draft: Draft, grid: Grid, item: Cell) -> list[Cell]:
    """Returns the cells, nearest first, where the item would bar the same way, alone."""
    posts, seen, front = [], {item}, [item]
    for _ in range(2 * draft.reach):
        ahead = {near for cell in front for near in draft.open_around(cell)} - seen
        seen |= ahead
        if front == [item]:
            ahead = {cell for cell in ahead if grid[cell] is Tile.EMPTY}
        if any(grid[cell] is not Tile.EMPTY for cell in ahead):
            break
        front = sorted(ahead)
        if len(front) == 1 and front[0] not in draft.locks:
            beside = draft.open_around(front[0])
            if len(beside) == 2 and all(grid[c] is Tile.EMPTY or c == item for c in beside):
                posts.append(front[0])
    return posts


ADDITIONS: dict[str, Addition] = {
    "vault": vault,
    "annex": annex,
    "wrong turn": wrong_turn,
    "dead end": dead_end,
    "loop": loop,
    "stray enemy": stray_enemy,
}
