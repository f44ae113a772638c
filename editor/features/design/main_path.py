"""The way from the start to the exit: rooms and corridors, dug to an exact length."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from editor.features.design.bitboard import Bitboard
from editor.features.design.effort import is_large
from editor.features.design.styles import Style
from editor.game.grid import Cell
from editor.game.rules import MOVES
from editor.game.terrain import UNREACHABLE
from editor.search.budget import Budget

_HEADINGS = tuple(MOVES.values())
_MOST_BACKTRACKING = 500
_WIDEST_POCKET = 12
"""Free space that reaches farther than this many moves is taken to be enough."""


@dataclass(frozen=True, slots=True)
class MainPath:
    path: tuple[Cell, ...]
    """A shortest walk through what is dug, since no two parts touch but at their joints."""
    in_corridor: tuple[bool, ...]
    """An entry is true where there is no way round that cell of the path."""
    dug: int


class Digger:
    def __init__(
        self,
        chance: Random,
        board: Bitboard,
        style: Style,
        length: int,
        corridor_cells: int,
        caution: float,
        budget: Budget,
    ) -> None:
        """Prepares to dig a path of this length, with at least `corridor_cells` outside rooms.

        More `caution`, up to 1, means fewer rooms.
        """
        self._chance, self._board, self._style = chance, board, style
        self._length, self._wide_cells = length, length - 2 - corridor_cells
        self._room_chance = style.room_chance * (1 - 0.8 * caution)
        self._budget = budget
        area = board.width * board.height
        self._room_growth = 2 if area > 200 else 0
        self._starts_in_a_room = caution < 0.9
        # Walls that meet only at a corner look wrong, but long ways have no room to avoid it.
        self._neat = length <= 0.4 * area
        self._density = 0.6 if self._neat else 0.7
        # The benchmark's solver gets lost on a long way, unless that keeps nearing the exit.
        self._steered = is_large(area) and length <= area // 4
        self._leeway = 8 - 7.5 * caution
        self._goal, self._pace = (0, 0), 0.0

    def dig(self, avoid: int = 0, starts: Sequence[Cell] = ()) -> MainPath | None:
        """Digs a path depth first. It gives up early, as starting over beats deep backtracking."""
        board, chance = self._board, self._chance
        x, y = chance.randrange(board.width), chance.randrange(board.height)
        edges = (x, 0), (x, board.height - 1), (0, y), (board.width - 1, y)
        start = chance.choice(starts or edges)
        if self._steered:
            start = start if starts else self._near_a_corner(start)
            self._aim_from(start)
        if not starts and board.bit(start) & avoid:
            return None
        beginning = MainPath((start,), (True,), board.bit(start))
        if self._starts_in_a_room and not starts:
            beginning = self._first_room(start, board.all & ~avoid) or beginning
        first = self._extensions(beginning, avoid)
        stack = deque([first], _MOST_BACKTRACKING)
        for _ in range(60 + 4 * self._length):
            if (main_path := next(stack[-1], None)) is None:
                for _ in range(min(5, len(stack)) if chance.random() < 0.2 else 1):
                    stack.pop()
                if not stack:
                    return None
            elif len(main_path.path) == self._length:
                return main_path
            else:
                stack.append(self._extensions(main_path, avoid))
        return None

    def _near_a_corner(self, edge: Cell) -> Cell:
        """Moves a cell of the edge towards its corner, so that the way can cross the level."""
        x, y = (
            at // 4 if 2 * at < side else side - 1 - (side - 1 - at) // 4
            for at, side in zip(edge, (self._board.width, self._board.height), strict=True)
        )
        return x, y

    def _aim_from(self, start: Cell) -> None:
        """Sets the farthest corner as the goal, and how much nearer each move should come."""
        corners = ((x, y) for x in (0, self._board.width - 1) for y in (0, self._board.height - 1))
        self._goal = max(corners, key=lambda corner: _apart(start, corner))
        self._pace = 0.95 * _apart(start, self._goal) / self._length

    def _pull(self, main_path: MainPath, ahead: Cell) -> float:
        """Returns how much a move helps the way to keep its pace, and to stay off the edges."""
        start, tip = main_path.path[0], main_path.path[-1]
        nearer = _apart(tip, self._goal) - _apart(ahead, self._goal)
        behind = (
            self._pace * len(main_path.path) - _apart(start, self._goal) + _apart(tip, self._goal)
        )
        edge = min(
            ahead[0],
            self._board.width - 1 - ahead[0],
            ahead[1],
            self._board.height - 1 - ahead[1],
        )
        return nearer * max(-1.0, min(1.0, behind / self._leeway)) - 0.3 * (edge < 2)

    def _extensions(self, main_path: MainPath, avoid: int) -> Iterator[MainPath]:
        board, chance, tip = self._board, self._chance, main_path.path[-1]
        here, left = board.bit(tip), self._length - len(main_path.path)
        free = board.all & ~board.grown(main_path.dug ^ here) & ~here & ~avoid
        if self._neat:
            free &= ~board.grown_with_corners(main_path.dug & ~board.grown_with_corners(here))
        self._budget.spend(8 if self._steered else board.width * board.height // 128)
        space = board.flood(
            here, free, _WIDEST_POCKET if self._steered else UNREACHABLE
        ).bit_count()
        if space * self._density < left - 3:
            return
        for ahead in self._next_cells(main_path, free, crowded=space < 3.2 * left):
            roomy = space > 1.8 * left and main_path.in_corridor[-1]
            if roomy and chance.random() < self._room_chance:
                for _ in range(6):
                    if room := self._room(main_path, ahead, free):
                        yield room
                        break
            yield MainPath(
                (*main_path.path, ahead),
                (*main_path.in_corridor, True),
                main_path.dug | board.bit(ahead),
            )

    def _next_cells(self, main_path: MainPath, free: int, crowded: bool) -> list[Cell]:
        """Returns the next cells to try: straight on first or, if crowded, along the walls."""
        board, (x, y), before = self._board, main_path.path[-1], main_path.path[-2:][0]
        ranked = []
        for dx, dy in _HEADINGS:
            if bit := board.bit((x + dx, y + dy)) & free:
                straight = before == (x - dx, y - dy)
                openness = (board.grown_with_corners(bit) & free).bit_count()
                rank = self._chance.random() + straight * self._style.straightness * 0.6
                rank += self._pull(main_path, (x + dx, y + dy)) if self._steered else 0
                ranked.append((rank - crowded * 0.25 * openness, (x + dx, y + dy)))
        return [cell for _, cell in sorted(ranked, reverse=True)]

    def _room_size(self, sizes: Sequence[tuple[int, int]]) -> list[int]:
        chance = self._chance
        return [
            side + chance.randint(0, self._room_growth)
            for side in chance.sample(chance.choice(sizes), 2)
        ]

    def _first_room(self, near: Cell, free: int) -> MainPath | None:
        """Returns the hero's room, with the walk across it."""
        board, chance = self._board, self._chance
        for sizes in [self._style.first_rooms] * 4 + [((2, 2),)]:
            width, height = self._room_size(sizes)
            left = max(0, min(board.width - width, near[0] - chance.randrange(width)))
            top = max(0, min(board.height - height, near[1] - chance.randrange(height)))
            room = board.block(left, top, width, height)
            # A door must be in a wall that has rock behind it.
            inside = board.all & ~room & free
            doors = [cell for cell in board.cells(room) if board.grown(board.bit(cell)) & inside]
            if doors and not room & ~free:
                door = chance.choice(doors)
                away = [cell for cell in board.cells(room) if 1 < _apart(cell, door) < 4]
                walk = _elbow(chance.choice(away), door)
                if len(walk) - 1 <= self._wide_cells:
                    return MainPath(tuple(walk), (False,) * len(walk), room)
        return None

    def _room(self, main_path: MainPath, door: Cell, free: int) -> MainPath | None:
        chance = self._chance
        width, height = self._room_size(self._style.rooms)
        dx, dy = door[0] - main_path.path[-1][0], door[1] - main_path.path[-1][1]
        left = door[0] - (chance.randrange(width) if dy else (width - 1 if dx < 0 else 0))
        top = door[1] - (chance.randrange(height) if dx else (height - 1 if dy < 0 else 0))
        room = self._board.block(left, top, width, height)
        if not room or room & ~free:
            return None
        xs, ys = (left, left + width - 1), (top, top + height - 1)
        doors = [(chance.choice(xs), chance.randint(*ys)), (chance.randint(*xs), chance.choice(ys))]
        far = max(doors, key=lambda at: _apart(at, door))
        walk = _elbow(door, far) if chance.random() < 0.5 else _elbow(far, door)[::-1]
        too_wide = main_path.in_corridor.count(False) + len(walk) > self._wide_cells
        if len(walk) < 2 or too_wide or len(main_path.path) + len(walk) > self._length:
            return None
        return MainPath(
            (*main_path.path, *walk),
            main_path.in_corridor + (False,) * len(walk),
            main_path.dug | room,
        )


def _apart(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _elbow(start: Cell, end: Cell) -> list[Cell]:
    (x, y), walk = start, [start]
    while (x, y) != end:
        x, y = (
            (x + (1 if end[0] > x else -1), y)
            if x != end[0]
            else (x, y + (1 if end[1] > y else -1))
        )
        walk.append((x, y))
    return walk
