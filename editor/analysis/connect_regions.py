"""The walls to open so that a level becomes one region."""

from collections import deque
from collections.abc import Collection

from editor.analysis.layout import split_regions
from editor.game.grid import Cell, Grid
from editor.game.terrain import UNREACHABLE, Terrain


def walls_to_open(grid: Grid, keep: Collection[Cell] = ()) -> tuple[Cell, ...]:
    """Joins the nearest region first, each by the fewest walls to what is joined already."""
    main, cut_off = split_regions(grid)
    if not cut_off:
        return ()
    terrain = Terrain(grid)
    diggable = {terrain.place(cell) for cell in grid.cells() if cell not in keep}
    walls = [UNREACHABLE] * len(terrain.tiles)
    came_from: dict[int, int] = {}
    queue = deque([terrain.place(main[0])])
    walls[queue[0]] = 0
    opened: list[Cell] = []
    while queue:
        place = queue.popleft()
        if terrain.tiles[place] and walls[place]:
            while walls[place]:
                walls[place] = 0
                queue.appendleft(place)
                if not terrain.tiles[place]:
                    opened.append(terrain.cell(place))
                place = came_from[place]
            continue
        for step in terrain.steps:
            near = place + step
            cost = not terrain.tiles[near]
            if (not cost or near in diggable) and walls[place] + cost < walls[near]:
                walls[near], came_from[near] = walls[place] + cost, place
                (queue.append if cost else queue.appendleft)(near)
    return tuple(opened)
