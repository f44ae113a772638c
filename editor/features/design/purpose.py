"""What each enemy and potion is for. One that is for nothing is litter."""

from collections.abc import Collection, Iterable
from enum import Enum

from editor.analysis.requirements import needed, unobtainable_treasure
from editor.game.grid import Cell, Grid
from editor.game.rules import Run, replay
from editor.game.terrain import Terrain
from editor.game.tiles import ENEMIES, HEALTH_CHANGE, MAX_HEALTH, Tile
from editor.search.budget import Budget, NoWin, Spent, Won
from editor.search.dungeon import HEALING, Dungeon
from editor.search.shortest import shortest_win
from editor.search.survival import find_win
from editor.search.walking import cheapest_walk


class Purpose(Enum):
    NEED = "Every win takes it, and if it is a potion, it heals on the shortest win."
    CHOICE = "Without it, the shortest win is longer or some treasure is in no win."
    LURE = (
        "Off the shortest win, it is an enemy on the shortest or the gentlest walk to the exit, "
        "or a potion whose guards cost at least what it heals, or one of those guards."
    )


def purposes(grid: Grid, budget: Budget) -> dict[Cell, Purpose | None]:
    """Returns the purpose of each enemy and potion. The level must have a win. Raises Spent."""
    win = shortest_win(budget, Dungeon(grid))
    needs, forgone = needed(grid, budget), unobtainable_treasure(grid, budget)
    if not isinstance(win, Won) or needs is None or forgone is None:
        raise Spent
    run = replay(grid, win.route)
    lures = _lures(run)
    spilt = {
        after.position
        for before, after, event in zip(run.states, run.states[1:], run.events, strict=False)
        if event is Tile.POTION and before.health == MAX_HEALTH
    }

    def purpose(cell: Cell) -> Purpose | None:
        if cell in needs and cell not in spilt:
            return Purpose.NEED
        if cell in lures and cell not in run.end.taken:
            return Purpose.LURE
        return Purpose.CHOICE if _missed(budget, run, cell, forgone) else None

    return {cell: purpose(cell) for cell in grid.find(Tile.POTION, *ENEMIES)}


def without_useless_items(grid: Grid, locks: Collection[Cell], budget: Budget) -> Grid:
    """Removes items without a purpose one at a time, as each removal can give another one."""
    while True:
        litter = [c for c, why in purposes(grid, budget).items() if not why and c not in locks]
        if not litter:
            return grid
        grid = grid.painted({litter[0]: Tile.EMPTY})


def _missed(budget: Budget, shortest: Run, cell: Cell, forgone: tuple[Cell, ...]) -> bool:
    """Returns whether a player who may not take this enemy or potion is the worse for it."""
    grid = shortest.grid
    without = grid.painted({cell: Tile.SOLID if grid[cell] in ENEMIES else Tile.EMPTY})
    if cell in shortest.end.taken:
        dungeon = Dungeon(without)
        if find_win(budget, dungeon) is NoWin.IMPOSSIBLE:
            return True
        if not isinstance(win := shortest_win(budget, dungeon), Won):
            raise Spent
        if len(win.route) > len(shortest.moves):
            return True
    if (lost := unobtainable_treasure(without, budget)) is None:
        raise Spent
    return lost != forgone


def _lures(shortest: Run) -> set[Cell]:
    grid, terrain = shortest.grid, Terrain(shortest.grid)
    scale = 2 * len(grid.tiles)
    damage = {tile: max(0, -HEALTH_CHANGE.get(tile, 0)) for tile in Tile}

    def costs(move: int, wound: int) -> list[int]:
        by_tile = [0 if t in (Tile.SOLID, Tile.EXIT) else move + wound * damage[t] for t in Tile]
        return [by_tile[tile] for tile in terrain.tiles]

    def enemies_on_walk(starts: Iterable[Cell], goal: Cell, costs: list[int]) -> list[Cell]:
        places = map(terrain.place, starts)
        walk = cheapest_walk(terrain, places, {terrain.place(goal)}, costs, terrain.cell)
        return [cell for cell in map(terrain.cell, walk[1:]) if grid[cell] in ENEMIES]

    start, end, gently = shortest.path[:1], shortest.path[-1], costs(1, scale)
    lures = {*enemies_on_walk(start, end, costs(scale, 1)), *enemies_on_walk(start, end, gently)}
    for potion in set(grid.find(Tile.POTION)) - shortest.end.taken:
        guards = enemies_on_walk(shortest.path[:-1], potion, gently)
        if sum(damage[grid[guard]] for guard in guards) >= HEALING:
            lures |= {potion, *guards}
    return lures
