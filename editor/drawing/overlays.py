"""What the analysis found, drawn on the board. Each overlay returns its legend."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from editor.analysis.findings import Review, Rule, Verdict
from editor.analysis.layout import split_regions
from editor.analysis.reach import Reach
from editor.drawing import board, marks
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.painter import Painter
from editor.drawing.routes import Trail, draw_encounters, draw_trails
from editor.game.grid import Cell, Grid
from editor.game.rules import Run
from editor.game.terrain import UNREACHABLE, Terrain
from editor.game.tiles import UNIQUE, Tile

_MOST_LABELS = 40
_SHADE_ALPHA = 150


@dataclass(frozen=True, slots=True)
class Known:
    """What is known so far about the grid on screen."""

    grid: Grid
    benchmark_run: Run | None = None
    review: Review | None = None
    reach: Reach | None = None
    outdated: bool = False
    """The benchmark's route is from before the last edit."""


@lru_cache(maxsize=2)
def _cut_off_cells(grid: Grid) -> tuple[Cell, ...]:
    return tuple(cell for region in split_regions(grid)[1] for cell in region)


def draw_layout_flaws(painter: Painter, view: View, grid: Grid) -> list[Key]:
    """Each cut-off region hatched and numbered, and every player or exit that has a twin."""
    colour, cut_off = painter.theme.danger, split_regions(grid)[1]
    keys = [Key("hatch", colour, "cut off")] if cut_off else []
    marks.hatch(painter, view, _cut_off_cells(grid), colour)
    for number, region in enumerate(cut_off[:_MOST_LABELS], 2):
        marks.badge(painter, view, region[0], str(number), colour)
    for tile in UNIQUE:
        if grid.count(tile) > 1:
            keys.append(Key("badge", colour, f"one {tile.label} too many", "!"))
            _single_out(painter, view, tuple(grid.find(tile)), keys[-1])
    return keys


def _single_out(painter: Painter, view: View, cells: tuple[Cell, ...], key: Key) -> list[Key]:
    marks.outline(painter, view, cells, key.colour)
    for cell in cells[:_MOST_LABELS] if key.sign else ():
        marks.badge(painter, view, cell, key.sign, key.colour)
    return [key] if cells else []


def _flaws(painter: Painter, view: View, known: Known) -> list[Key]:
    walls = known.review.walls_to_open if known.review else ()
    opening = Key("badge", painter.theme.healing, "wall to open", "+")
    return draw_layout_flaws(painter, view, known.grid) + _single_out(painter, view, walls, opening)


def _shade_unreached(painter: Painter, view: View, reach: Reach) -> list[Key]:
    theme = painter.theme
    marks.tint(painter, view, reach.unreached, theme.ink, _SHADE_ALPHA)
    marks.outline(painter, view, reach.alive, theme.healing)
    label = "reachable alive" if reach.complete else "reachable alive, at least"
    fatal = Key("badge", theme.danger, "fatal fight", "×")
    return [Key("outline", theme.healing, label), *_single_out(painter, view, reach.fatal, fatal)]


def _routes(painter: Painter, view: View, known: Known, both: bool) -> list[Key]:
    theme, review, run = painter.theme, known.review, known.benchmark_run
    shortest = review.proof.shortest_run if review else None
    dodged = review is not None and review[Rule.KILLS].verdict is Verdict.FAILED
    trails, keys = [], []
    if run:
        colour = theme.faint if known.outdated else theme.route
        trails.append(Trail(run, colour))
        label = "outdated route" if known.outdated else "benchmark's route"
        keys.append(Key("line", colour, label + ", a shortest one" * (run == shortest)))
    if shortest and shortest != run and (both or dodged or not run):
        trails.append(Trail(shortest, theme.second, dashed=bool(run)))
        keys.append(Key("dashes" if run else "line", theme.second, "shortest route"))
    draw_trails(painter, view, trails)
    board.draw_figures(painter.surface, view, known.grid)
    if review and dodged:
        skipped = Key("outline", theme.danger, "skipped enemy")
        keys += _single_out(painter, view, review[Rule.KILLS].cells, skipped)
    if trails and not known.outdated:
        draw_encounters(painter, view, trails[0].run)
    if review and review.reach:
        keys += _shade_unreached(painter, view, review.reach)
    return keys + _flaws(painter, view, known)


def _regions(painter: Painter, view: View, known: Known) -> list[Key]:
    main, colour = split_regions(known.grid)[0], painter.theme.second
    marks.tint(painter, view, main, colour, 50)
    marks.outline(painter, view, main, colour)
    board.draw_figures(painter.surface, view, known.grid)
    for cell in main[:1]:
        marks.badge(painter, view, cell, "1", colour)
    return [Key("fill", colour, "main region"), *_flaws(painter, view, known)]


@lru_cache(maxsize=2)
def _distances(grid: Grid, tile: Tile) -> tuple[dict[Cell, int], dict[Cell, float]]:
    terrain = Terrain(grid)
    found = terrain.distances(map(terrain.place, grid.find(tile)))
    moves = {terrain.cell(at): far for at, far in enumerate(found) if far < UNREACHABLE}
    farthest = max([1, *moves.values()])
    return moves, {cell: 1 - far / farthest for cell, far in moves.items()}


def _distance(painter: Painter, view: View, known: Known, tile: Tile) -> list[Key]:
    moves, nearness = _distances(known.grid, tile)
    marks.draw_scale(painter, view, nearness)
    board.draw_figures(painter.surface, view, known.grid)
    marks.draw_numbers(painter, view, moves)
    label = f"far to near, in moves, fights aside; at most {max(moves.values(), default=0)}"
    return [Key("scale", painter.theme.route, label if moves else f"there is no {tile.label}")]


def _alive(painter: Painter, view: View, known: Known) -> list[Key]:
    if known.reach:
        marks.tint(painter, view, known.reach.alive, painter.theme.healing, 45)
    board.draw_figures(painter.surface, view, known.grid)
    if known.reach:
        return _shade_unreached(painter, view, known.reach)
    return [
        Key(
            "outline",
            painter.theme.faint,
            "searching…" if known.grid.has_ends else "needs one player and one exit",
        )
    ]


def _none(painter: Painter, view: View, known: Known) -> list[Key]:
    board.draw_figures(painter.surface, view, known.grid)
    return []


DRAW_OVERLAY: dict[str, Callable[[Painter, View, Known], list[Key]]] = {
    "routes": partial(_routes, both=False),
    "both-routes": partial(_routes, both=True),
    "regions": _regions,
    "from-start": partial(_distance, tile=Tile.PLAYER),
    "to-exit": partial(_distance, tile=Tile.EXIT),
    "alive": _alive,
    "none": _none,
}
"""Each draws all that stands on the terrain, since some marks go under the figures."""
