"""The estimates of the moves left that the textbook searches can use."""

from functools import lru_cache

from editor.benchmark.solver import HEALTH_WEIGHT, TREASURE_WEIGHT
from editor.game.errors import InputError, quoted
from editor.game.grid import Cell, Grid
from editor.game.terrain import Terrain
from editor.game.tiles import MAX_HEALTH, Tile
from editor.solvers.builtin.algorithms import Heuristic
from editor.solvers.game import Game, State
from editor.solvers.traces.call_log import CONSTANT


class NoNumber(InputError):
    """A user's heuristic returned something that can't order a queue."""


def giving_numbers(heuristic: Heuristic) -> Heuristic:
    """Wraps a user's heuristic, so that a result such as None or NaN raises NoNumber."""

    def estimate(game: Game, state: State) -> float:
        h = heuristic(game, state)
        if not hasattr(h, "__float__") or h != h:
            raise NoNumber(f"heuristic returned {quoted(h)}, not a number")
        return float(h)

    return estimate


def zero(game: Game, state: State) -> float:
    return 0


def manhattan(game: Game, state: State) -> float:
    return abs(state.position[0] - game.exit[0]) + abs(state.position[1] - game.exit[1])


@lru_cache(maxsize=1)
def _walks(game: Game) -> dict[Cell, int]:
    grid = Grid.from_rows(game.content)
    terrain = Terrain(grid)
    distances = terrain.distances([terrain.place(game.exit)])
    return {cell: distances[terrain.place(cell)] for cell in grid.cells()}


def distance(game: Game, state: State) -> float:
    return _walks(game)[state.position]


@lru_cache(maxsize=1)
def _treasure_bits(game: Game) -> int:
    tiles = (tile for row in game.content for tile in row)
    return sum(1 << index for index, tile in enumerate(tiles) if tile == Tile.TREASURE)


def benchmark_constant(width: int, height: int) -> int:
    return (width + 2) * (height + 2)


def benchmark(game: Game, state: State) -> float:
    treasures = (state.taken_bits & _treasure_bits(game)).bit_count()
    terms = {
        "distance": manhattan(game, state),
        "wounds": HEALTH_WEIGHT * (MAX_HEALTH - state.health),
        "treasure": -TREASURE_WEIGHT * treasures,
        CONSTANT: benchmark_constant(len(game.content[0]), len(game.content)),
    }
    game.note(state, **terms)
    return sum(terms.values())


HEURISTICS: dict[str, tuple[Heuristic, str]] = {
    "zero": (zero, "Always 0, so it never overestimates"),
    "manhattan": (manhattan, "Across plus down to the exit; it never overestimates"),
    "distance": (distance, "The walk to the exit round walls; it never overestimates"),
    "benchmark": (benchmark, "Manhattan, plus wounds, less treasure; it can overestimate"),
}
