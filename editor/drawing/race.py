"""Draws a race as a board for each search, with its counter and, once it ends, its result."""

import math

from pygame import Rect

from editor.drawing import board, marks
from editor.drawing.camera import fitted
from editor.drawing.painter import Painter
from editor.drawing.routes import Trail, draw_trails
from editor.drawing.search import draw_heat
from editor.drawing.theme import Type
from editor.game.grid import Grid
from editor.game.rules import replay
from editor.game.words import counted, displayable
from editor.search.budget import Won
from editor.solvers.diagnosis.examination import outcome_name
from editor.solvers.race import Race
from editor.solvers.solver import Answer, Broken
from editor.solvers.traces.snapshots import tile_counts

LABEL_HEIGHT = 62
_NARROWEST_LANE = 150
_PLACINGS = ("1st", "2nd", "3rd", "4th")
_LOSSES = {
    "impossible": "No win exists",
    "undecided": "Gave up",
    "failed": "No win",
}


def _loss(answer: Answer, searched: bool) -> str:
    if isinstance(answer.outcome, Broken):
        return displayable(answer.remark)
    return _LOSSES[outcome_name(answer)] if searched else "Doesn't search this level"


def _lanes(area: Rect, grid: Grid, count: int) -> list[Rect]:
    """Divides the area into as many columns as make the boards largest."""

    def tile_size(across: int) -> float:
        width, height = area.width / across, area.height / math.ceil(count / across) - LABEL_HEIGHT
        if width < _NARROWEST_LANE:
            return 0
        return min(width / (grid.width + 2), height / (grid.height + 2))

    across = max(range(1, count + 1), key=tile_size)
    width, height = area.width // across, area.height // math.ceil(count / across)
    return [
        Rect(area.left + i % across * width, area.top + i // across * height, width, height)
        for i in range(count)
    ]


def draw_race(
    painter: Painter, area: Rect, race: Race, expansions: int, results: bool = True
) -> None:
    """Draws the race. Only the shortest wins are placed, by their expansions.

    Without `results`, it leaves out the routes, counters and placings.
    """
    theme, pixels, grid = painter.theme, painter.in_pixels(), race.grid
    painter.box(area, theme.backdrop)
    entries = list(zip(race.solvers, race.answers, race.tiles, race.extra_moves, strict=True))
    finishes = sorted(
        len(tiles) for _, answer, tiles, extra in entries if extra == 0 and not answer.is_unrecorded
    )
    for (solver, answer, tiles, extra), lane in zip(
        entries, _lanes(area, grid, len(entries)), strict=True
    ):
        room = Rect(lane.topleft, (lane.width, lane.height - LABEL_HEIGHT))
        view = fitted(grid, painter.pixels(room))
        done = min(expansions, len(tiles))
        ended = done == len(tiles)
        run = (
            replay(grid, answer.outcome.route)
            if results and ended and isinstance(answer.outcome, Won)
            else None
        )
        with painter.clipped(room):
            board.draw_terrain(painter.surface, view, grid, painter.theme)
            draw_heat(pixels, view, tile_counts(grid, tiles[:done]))
            draw_trails(pixels, view, [Trail(run.path, theme.on_board)] if run else [])
            board.draw_sprites(painter.surface, view, grid)
            if done and not ended:
                y, x = divmod(int(tiles[done - 1]), grid.width)
                marks.outline(pixels, view, [(x, y)], theme.on_board)
        x, top = lane.centerx, min(painter.unscaled(view.board(grid).midbottom)[1], room.bottom)
        painter.text(solver.title, (x, top + 14), Type.STRONG, None, "center", lane.width)
        if not results:
            continue
        effort = "not recorded" if answer.is_unrecorded else counted(done, "expansion")
        painter.text(effort, (x, top + 32), colour=theme.muted, anchor="center")
        if run and extra:
            result = f"{counted(run.moves_played, 'move')}: {extra:,} too many"
            painter.text(result, (x, top + 50), Type.STRONG, theme.route, "center", lane.width)
        elif run:
            placing = "Unplaced" if answer.is_unrecorded else _PLACINGS[finishes.index(done)]
            result = f"{placing}: wins in {counted(run.moves_played, 'move')}"
            painter.text(result, (x, top + 50), Type.STRONG, theme.good, "center", lane.width)
        elif ended:
            loss = _loss(answer, searched=bool(done) or answer.is_unrecorded)
            painter.text(loss, (x, top + 50), Type.STRONG, theme.bad, "center", lane.width)
