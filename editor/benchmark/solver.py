"""The benchmark's solver, pop for pop.

Its routes depend on how `heapq` happens to sift equal priorities, so every push and pop of
the original is made here too, useless ones included. The speed comes from making them cheap:

- A state is one integer: the items taken, then the place, then the health.
- The queue holds bare floats, so comparing stays in C. The few that will be expanded are
  told apart by identity; a wall bump, a death or a seen state is only its priority.
- Priorities are multiples of 0.5, so updating them by differences is exact.

Where that would take too much memory, a slower loop makes the same pushes and pops with less.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from heapq import heappop, heappush

from editor.benchmark.item_sets import ItemSets
from editor.game.grid import Grid
from editor.game.health import health_after
from editor.game.pulse import Pulse, keep_going
from editor.game.terrain import Terrain, regions
from editor.game.tiles import ITEMS, MAX_HEALTH, Tile

HEALTH_WEIGHT = 4
TREASURE_WEIGHT = 2
_HEALTH_BITS = MAX_HEALTH.bit_length()
_HEALTH_MASK = (1 << _HEALTH_BITS) - 1
_POPS_PER_PULSE = 2048
_FAST_LOOP_BYTES, _BYTES_PER_NODE = 250_000_000, 250

Queue = tuple[Callable[[float], None], Callable[[], float]]
"""Push and pop. Pop returns the very object pushed, or raises IndexError when empty."""

# A move: the change in state (0 for a wall) and in h; then the item's bit (0 for none) and, by
# health before, what taking it does.
_Move = tuple[int, float, int, tuple[tuple[bool, int, float], ...]]


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    depth_weight: float
    best_first: bool = True

    def new_queue(self) -> Queue:
        if self.best_first:
            heap: list[float] = []
            return partial(heappush, heap), partial(heappop, heap)
        line: deque[float] = deque()
        return line.append, line.popleft


STAGES = (
    Stage("A*", 1.0),
    Stage("Weighted A*", 0.5),
    Stage("Greedy", 0.0),
    Stage("Breadth-first", 0.0, best_first=False),
)


@dataclass(frozen=True, slots=True)
class StageResult:
    won: bool
    route: str
    """It leads to the exit or, without a win, to the first expanded node of lowest priority."""
    priority: float
    pops: int
    exhausted: bool = False
    """Every reachable state was expanded, which proves that there is no win."""


@dataclass(frozen=True, slots=True)
class Solution:
    last: StageResult
    pops: tuple[int, ...]
    """There is one count for each stage that the benchmark runs."""


class _Child(float):
    """A queued priority, with the move and the state that its own state will be made from."""

    __slots__ = ("parent", "step")
    parent: int
    step: int


class StageRunner:
    """The searches on one level, which must have one player and one exit."""

    def __init__(self, grid: Grid) -> None:
        self._terrain = terrain = Terrain(grid)
        self._start = terrain.tiles.index(Tile.PLAYER)
        self._exit = terrain.tiles.index(Tile.EXIT)
        self._place_bits = len(terrain.tiles).bit_length()
        # Filled as places are reached, which also gives the nearest items the cheapest bits.
        self._moves: list[tuple[_Move, ...] | None] = [None] * len(terrain.tiles)
        self._item_bits: dict[int, int] = {}
        self._item_count = grid.count(*ITEMS)
        exit_y, exit_x = divmod(self._exit, terrain.stride)
        across = [abs(x - exit_x) for x in range(terrain.stride)]
        down = [abs(y - exit_y) for y in range(grid.height + 2)]
        self._to_exit = [dx + dy for dy in down for dx in across]
        self.start_h = self._to_exit[self._start] + len(terrain.tiles)

    def run(
        self, stage: Stage, budget: int, pulse: Pulse = keep_going, queue: Queue | None = None
    ) -> StageResult:
        """Runs one stage. A caller that wants to watch it passes its own wrapping of the queue."""
        most_bytes = 4 * budget * (_BYTES_PER_NODE + self._item_count // 7)
        loop = self._run_fast if most_bytes <= _FAST_LOOP_BYTES else self._run_compact
        return loop(stage, budget, pulse, queue or stage.new_queue())

    def _run_fast(self, stage: Stage, budget: int, pulse: Pulse, queue: Queue) -> StageResult:
        push, pop = queue
        depth_weight, moves, exit_place = stage.depth_weight, self._moves, self._exit
        place_mask = (1 << self._place_bits) - 1
        best_state = self._start << _HEALTH_BITS | MAX_HEALTH
        best = float(self.start_h)
        push(best)
        useful = {id(best): (best_state, 0)}
        claim = useful.pop
        parents: dict[int, int] = {}

        pops = 0
        for first in range(1, budget + 1, _POPS_PER_PULSE):
            pulse()
            for pops in range(first, min(first + _POPS_PER_PULSE, budget + 1)):
                try:
                    priority = pop()
                except IndexError:
                    return StageResult(
                        False, self._route(best_state, parents), best, pops - 1, exhausted=True
                    )
                node = claim(id(priority), None)
                if node is None:
                    continue
                state, parent = node
                if state in parents:
                    continue
                parents[state] = parent
                place = state >> _HEALTH_BITS & place_mask
                if place == exit_place:
                    return StageResult(True, self._route(state, parents), priority, pops)
                if priority < best:
                    best, best_state = priority, state
                deeper = priority + depth_weight
                for shift, closer, bit, outcomes in moves[place] or self._moves_from(place):
                    if not shift:
                        push(deeper)
                        continue
                    child_priority = deeper + closer
                    child = state + shift
                    if bit and not state & bit:
                        alive, healed, cost = outcomes[state & _HEALTH_MASK]
                        child_priority += cost
                        child = child + bit + healed if alive else state
                    push(child_priority)
                    if child not in parents:
                        useful[id(child_priority)] = child, state
        exhausted = pops == 1 + 4 * len(parents)
        return StageResult(False, self._route(best_state, parents), best, pops, exhausted)

    def _run_compact(self, stage: Stage, budget: int, pulse: Pulse, queue: Queue) -> StageResult:
        """Makes a state only when its node is popped, and holds its items in `ItemSets`."""
        push, pop = queue
        tiles, to_exit, sets = self._terrain.tiles, self._to_exit, ItemSets()
        items_shift, place_mask = _HEALTH_BITS + self._place_bits, (1 << self._place_bits) - 1
        best_state, best = self._start << _HEALTH_BITS | MAX_HEALTH, float(self.start_h)
        push(root := _Child(best))
        root.parent = root.step = 0
        parents: dict[int, int] = {}
        pops = 0
        while pops < budget:
            if not pops % _POPS_PER_PULSE:
                pulse()
            try:
                node = pop()
            except IndexError:
                return StageResult(False, self._route(best_state, parents), best, pops, True)
            pops += 1
            if type(node) is not _Child:
                continue
            state = (node.parent or best_state) + (node.step << _HEALTH_BITS)
            items, place = state >> items_shift, state >> _HEALTH_BITS & place_mask
            health = state & _HEALTH_MASK
            if tiles[place] in _TAKING and not sets.has(items, place):
                items, health = sets.plus(items, place), health + _TAKING[tiles[place]][health][1]
                state = items << items_shift | place << _HEALTH_BITS | health
            if state in parents:
                continue
            parents[state], priority = node.parent, float(node)
            if place == self._exit:
                return StageResult(True, self._route(state, parents), priority, pops)
            if priority < best:
                best, best_state = priority, state
            for step in self._terrain.steps:
                near, deeper = place + step, priority + stage.depth_weight
                alive = bool(tiles[near])
                if alive:
                    deeper += to_exit[near] - to_exit[place]
                    if tiles[near] in _TAKING and not sets.has(items, near):
                        alive, _, cost = _TAKING[tiles[near]][health]
                        deeper += cost
                if alive:
                    deeper = child = _Child(deeper)
                    child.parent, child.step = state, step
                push(deeper)
        exhausted = pops == 1 + 4 * len(parents)
        return StageResult(False, self._route(best_state, parents), best, pops, exhausted)

    def _moves_from(self, place: int) -> tuple[_Move, ...]:
        moves: list[_Move] = []
        tiles, to_exit = self._terrain.tiles, self._to_exit
        for step in self._terrain.steps:
            near = place + step
            if not (tile := tiles[near]):
                moves.append((0, 0.0, 0, ()))
                continue
            bit = 0
            if outcomes := _TAKING.get(tile, ()):
                fresh = 1 << (_HEALTH_BITS + self._place_bits + len(self._item_bits))
                bit = self._item_bits.setdefault(near, fresh)
            closer = float(to_exit[near] - to_exit[place])
            moves.append((step << _HEALTH_BITS, closer, bit, outcomes))
        self._moves[place] = result = tuple(moves)
        return result

    def _route(self, state: int, parents: dict[int, int]) -> str:
        places = []
        while state:
            places.append(state >> _HEALTH_BITS & (1 << self._place_bits) - 1)
            state = parents[state]
        return self._terrain.moves(places[::-1])


def _taking(tile: Tile, health: int) -> tuple[bool, int, float]:
    """Returns whether the hero survives this item, the change in health, and the change in h."""
    after = health_after(health, tile)
    cost = -TREASURE_WEIGHT if tile is Tile.TREASURE else HEALTH_WEIGHT * (health - after)
    return after > 0, after - health, float(cost)


_TAKING = {
    int(tile): tuple(_taking(tile, health) for health in range(MAX_HEALTH + 1)) for tile in ITEMS
}


def solver_runs(grid: Grid) -> bool:
    return grid.has_ends and len(regions(grid)) == 1


def solve(grid: Grid, budget: int, pulse: Pulse = keep_going) -> Solution | None:
    """Runs the stages in turn. Returns None for a level that the benchmark doesn't search."""
    if not solver_runs(grid):
        return None
    solver = StageRunner(grid)
    pops: list[int] = []
    result = None
    for stage in STAGES:
        # Exhausting the states takes the same pops in any order; only the last stage is reported.
        if result is None or not (result.exhausted and stage.best_first):
            result = solver.run(stage, budget, pulse)
        pops.append(result.pops)
        if result.won:
            break
    assert result is not None
    return Solution(result, tuple(pops))
