"""The benchmark's quality score, its parts, and every `info` value."""

from functools import lru_cache

from pygame import Rect

from editor.analysis.benchmark_score import BenchmarkScore
from editor.analysis.shortfalls import Part
from editor.benchmark.scores import passes
from editor.drawing.theme import Type
from editor.game.grid import Cell
from editor.game.words import score_text
from editor.ui.kit.column import Column
from editor.ui.kit.controls import Spot

_INFO_MEANINGS = {
    "regions": "Connected areas of open tiles",
    "players": "Player tiles",
    "exits": "Exit tiles",
    "layout": "Solid and empty tiles",
    "potions": "Potions in the level",
    "treasures": "Treasure in the level",
    "enemies": "Goblins and ogres in the level",
    "heuristic": "0 for a win, −1 if the solver did not run, else how near it came",
    "solution_length": "Positions on the solver's route: its moves and one more",
    "status": "Of the route's last state, or of the nearest state found",
    "health": "Health in that state",
    "col_treasures": "Treasure collected by then",
    "col_potions": "Potions drunk by then",
    "col_enemies": "Enemies killed by then",
}


def _draw_part(column: Column, part: Part, bar_width: int) -> None:
    painter, theme, row = column.painter, column.theme, column.take(21)
    painter.text(part.title, row.midleft)
    painter.text(score_text(part.score), row.midright, Type.SMALL, theme.muted, "midright")
    bar = Rect(row.right - 40 - bar_width, row.centery - 3, bar_width, 6)
    colour = theme.good if passes(part.score) else theme.accent
    painter.bar(bar, part.score, theme.faint if part.caveat else colour)
    if part.caveat:
        column.note(part.caveat, indent=10)


def draw_parts(column: Column, score: BenchmarkScore) -> None:
    """Draws the parts of quality without their shortfalls, for a presentation."""
    column.gap(4)
    column.heading("Parts of quality")
    for part in score.parts:
        _draw_part(column, part, 48)


def draw_quality(column: Column, score: BenchmarkScore) -> tuple[Cell, ...]:
    """Draws each part of the quality score, with what it lacks.

    Returns the tiles of the shortfall that the pointer is on.
    """
    painter, theme = column.painter, column.theme
    lit: tuple[Cell, ...] = ()
    for part in score.parts:
        _draw_part(column, part, 72)
        for index, shortfall in enumerate(part.shortfalls):
            line = column.note(shortfall.text, indent=10)
            if (
                column.controls.spot(Spot(f"shortfall.{part.key}.{index}", line))
                and shortfall.cells
            ):
                painter.box(Rect(line.topleft, (2, line.height)), theme.second)
                lit = shortfall.cells
    return lit


@lru_cache(maxsize=2)
def _listed(cells: tuple[Cell, ...]) -> str:
    listed = "  ".join(f"{x},{y}" for x, y in cells[:60]) or "none"
    return f"{listed} …" if len(cells) > 60 else listed


def draw_info(column: Column, score: BenchmarkScore) -> tuple[Cell, ...]:
    """Draws the values of the benchmark's `info`.

    Returns the enemies' tiles while the pointer is on their list.
    """
    for key, meaning in _INFO_MEANINGS.items():
        row = column.pair(key, score.info.get(key, "–"))
        column.controls.spot(Spot(f"info.{key}", row, tip=meaning))
    column.pair("solution", "")
    column.text(score.route or "none", Type.SMALL, indent=10)
    column.pair("enemies_loc", "")
    enemies = tuple(score.info["enemies_loc"])
    listed = column.text(_listed(enemies), Type.SMALL, indent=10)
    return enemies if column.controls.spot(Spot("info.enemies_loc", listed)) else ()
