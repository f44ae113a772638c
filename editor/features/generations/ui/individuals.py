"""Draws a generation's levels as cards, and the picked one beside its parent."""

from functools import partial

from pygame import Rect, Surface

from editor.drawing.board import board_image, thumbnail
from editor.drawing.painter import Painter
from editor.drawing.sprites import size_within
from editor.drawing.theme import Type
from editor.features.generations.grades import Grade
from editor.features.generations.lineage import Lineage
from editor.game.grid import Cell, Grid
from editor.game.words import counted, score_text
from editor.ui.common.miniatures import VERDICT_ICONS, draw_thumbnail, draw_verdict
from editor.ui.kit.column import Column, split
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Spot

CARD_WIDTH, CARD_HEIGHT = 76, 128


def draw_population(column: Column, lineage: Lineage, open_picked: Action) -> None:
    painter, theme = column.painter, column.theme
    grids = lineage.current.grids if lineage.current else ()
    across = max(1, column.width // CARD_WIDTH)
    for first in column.rows_in_sight(range(0, len(grids), across), CARD_HEIGHT):
        cards = split(column.take(CARD_HEIGHT - 4, 4), across)
        for place, card in zip(range(first, len(grids)), cards, strict=False):
            pick, label = partial(lineage.pick, place), lineage.label(place)
            hovered = column.controls.spot(
                Spot(f"individual:{place}", card, pick, open_picked, tip=label)
            )
            border = theme.accent if place == lineage.picked else None
            painter.box(card, theme.raised if hovered else theme.panel, border, radius=6)
            picture = Rect(card.left + 5, card.top + 5, card.width - 10, card.height - 39)
            draw_thumbnail(painter, picture, grids[place])
            individual = lineage.individual(place)
            if individual and individual.parent and individual.born == lineage.playback.index:
                painter.tag("new", (card.right - 20, card.top + 11), theme.second)
            left = card.left + 8
            if grade := lineage.grades.get(grids[place]):
                quality = score_text(grade.quality)
                draw_verdict(painter, (left, card.bottom - 25), quality, grade.passes_benchmark)
                draw_verdict(painter, (left, card.bottom - 11), "rules", grade.passes_rules)
            else:
                painter.text("scoring…", (left, card.bottom - 18), Type.SMALL, theme.muted)


def _draw_level(painter: Painter, area: Rect, grid: Grid) -> Rect:
    """Draws the level with sharp, unscaled sprites if they fit, and otherwise as a thumbnail."""
    width, height = painter.point(area.size)
    room = min(width // (grid.width + 2), height // (grid.height + 2))
    if room < 16:
        return painter.image(thumbnail(grid, width, height, painter.theme), area.midtop, "midtop")
    return painter.image(board_image(grid, size_within(room), painter.theme), area.midtop, "midtop")


def _draw_mutation(painter: Painter, area: Rect, child: Grid, changed: list[Cell]) -> None:
    shown = _draw_level(painter, area, child)
    corner = painter.pixels(shown)
    bright = Surface(corner.size, 0, painter.surface)
    bright.blit(painter.surface, (-corner.left, -corner.top))  # It may lie outside the window.
    painter.veil(shown.inflate(2, 2), painter.theme.ink, 200)
    unit = shown.width / (child.width + 2)
    for x, y in changed:
        tile = Rect(shown.left + (x + 1) * unit, shown.top + (y + 1) * unit, unit + 1, unit + 1)
        with painter.clipped(tile):
            painter.surface.blit(bright, corner)
        painter.box(tile.inflate(2, 2), None, painter.theme.route)


def draw_family(painter: Painter, area: Rect, lineage: Lineage, style: Type) -> None:
    """Draws the picked level and, if it has a parent, the parent and the mutation."""
    assert lineage.current
    grid, individual = lineage.current.grids[lineage.picked], lineage.individual(lineage.picked)
    if not (individual and (parent := individual.parent)):
        _draw_level(painter, area, grid)
        return
    changed = [cell for cell in grid.cells() if grid[cell] != parent.grid[cell]]
    words = {
        "Parent": score_text(parent.fitness),
        "Mutation": counted(len(changed), "tile"),
        "Child": score_text(individual.fitness),
    }
    line, places = style.line_height, split(area, 3, 6)
    pictures = [
        Rect(at.left, at.top + line + 2, at.width, at.height - 2 * line - 4) for at in places
    ]
    bottom = _draw_level(painter, pictures[0], parent.grid).bottom
    _draw_mutation(painter, pictures[1], grid, changed)
    _draw_level(painter, pictures[2], grid)
    for (title, figure), place in zip(words.items(), places, strict=True):
        painter.text(title, place.midtop, style, painter.theme.muted, "midtop")
        figure = figure if title == "Mutation" else f"fitness {figure}"
        painter.text(figure, (place.centerx, bottom + 2), style, anchor="midtop", width=place.width)


def draw_verdicts(column: Column, grade: Grade, enemies: int) -> None:
    benchmark = "Passes" if grade.passes_benchmark else "Fails"
    rules = {
        True: "Passes the design rules",
        False: "Fails the design rules",
        None: "The design rules are undecided",
    }[grade.passes_rules]
    if grade.kills is not None:
        rules += f": its shortest win takes {counted(grade.kills, 'kill')} ({enemies} required)"
    for text, passed in (
        (f"{benchmark} the benchmark: quality {score_text(grade.quality)}", grade.passes_benchmark),
        (rules, grade.passes_rules),
    ):
        at = column.left + 7, column.y + Type.BODY.line_height // 2
        column.painter.icon(VERDICT_ICONS[passed], at, column.theme.verdict(passed), 14)
        column.text(text, indent=20)
        column.gap(2)
