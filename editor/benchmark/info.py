"""The benchmark's `info` dictionary, less `content`."""

from typing import Any

from editor.benchmark.solver import Solution
from editor.game.grid import Grid
from editor.game.rules import MOVES, Run, replay
from editor.game.terrain import regions
from editor.game.tiles import ENEMIES, Tile

Info = dict[str, Any]
NOT_RUN = -1
"""The `heuristic` of a level that the solver did not run on."""


def build_info(grid: Grid, solution: Solution | None) -> Info:
    info: Info = {
        "regions": len(regions(grid)),
        "players": grid.count(Tile.PLAYER),
        "exits": grid.count(Tile.EXIT),
        "layout": grid.count(Tile.SOLID, Tile.EMPTY),
        "heuristic": NOT_RUN,
        "solution": [],
        "potions": grid.count(Tile.POTION),
        "treasures": grid.count(Tile.TREASURE),
        "enemies": grid.count(*ENEMIES),
        "solution_length": 0,
        "enemies_loc": grid.find(*ENEMIES),
    }
    if solution is None:
        return info
    run = replay(grid, solution.last.route)
    if solution.last.won:
        info.update(heuristic=0, solution=_positions(run), solution_length=len(run.states))
    else:
        info.update(heuristic=int(solution.last.priority))
    info.update(
        status=run.end.status.value,
        health=run.end.health,
        col_treasures=run.treasures,
        col_potions=run.potions,
        col_enemies=run.kills,
    )
    return info


def _positions(run: Run) -> list[dict[str, Any]]:
    """Returns the route's states as the benchmark does, with positions that count the border."""
    actions = [*(MOVES[move] for move in run.moves), (0, 0)]
    return [
        {"x": x + 1, "y": y + 1, "action": {"x": dx, "y": dy}}
        for (x, y), (dx, dy) in zip(run.path, actions, strict=True)
    ]
