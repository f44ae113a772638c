"""Draws a level's intro, the items that are left, and the cards that end a run and a pack."""

from collections.abc import Sequence

from pygame import Rect

from editor.analysis.par import Par
from editor.drawing.painter import Point
from editor.drawing.theme import Type
from editor.game.rules import Run
from editor.game.tiles import ITEMS, MAX_HEALTH, Tile
from editor.game.words import counted
from editor.ui.common.miniatures import draw_tile_row
from editor.ui.common.notices import card
from editor.ui.kit.column import PAD, ROW, Column, split
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Controls, Look, Spot

Button = tuple[str, str, Action]
"""A button is its name, its label and its action."""


def draw_intro(controls: Controls, band: Rect, intro: str) -> None:
    """Draws as much as fits. If that isn't all, pointing at it shows the rest."""
    if not (text := " ".join(intro.split())):
        return
    painter, width = controls.painter, band.width - 2 * PAD
    for style in Type.BODY, Type.SMALL:
        lines, room = list(painter.wrap(text, style, width)), band.height // style.line_height
        if len(lines) <= room:
            break
    else:
        lines[room - 1 :] = [" ".join(lines[room - 1 : room + 1])]
        controls.spot(Spot("play.intro", band, tip=text))
    for number, line in enumerate(lines):
        y = band.centery + (number - (len(lines) - 1) / 2) * style.line_height
        painter.text(line, (band.centerx, round(y)), style, None, "center", width + 1)


def draw_remaining(column: Column, run: Run) -> None:
    column.heading("Still in the dungeon")
    for tile in sorted(ITEMS):
        left = sum(cell not in run.end.taken for cell in run.grid.find(tile))
        draw_tile_row(column.controls, column.take(42).inflate(8, 0), tile, f"×{left}")
    column.gap()
    column.note(
        f"Health starts at {MAX_HEALTH} and can't go higher. At 0 you lose. Reach the exit to win."
    )


def _draw_against(column: Column, achieved: str, reached: bool | None, best: str) -> None:
    row, theme = column.take(21), column.theme
    colour = theme.good if reached else theme.muted
    column.painter.icon("tick" if reached else "minus", (row.left + 8, row.centery), colour, 14)
    column.painter.text(achieved, (row.left + 24, row.centery), Type.STRONG)
    if reached is not None:
        column.painter.text(best, row.midright, Type.BODY, colour, "midright")


def _draw_result(column: Column, run: Run, par: Par) -> None:
    moves, treasures = len(run.moves), run.grid.count(Tile.TREASURE)
    fewest = moves == par.moves if par.moves else None
    best = "No win is shorter" if fewest else f"The shortest win takes {par.moves}"
    _draw_against(column, f"{counted(moves, 'move')}, {counted(run.kills, 'kill')}", fewest, best)
    if treasures:
        most = None if par.treasures is None else run.treasures == par.treasures
        best = "As much as any win" if most else f"A win can take {par.treasures}"
        _draw_against(column, f"{run.treasures} of {treasures} treasure", most, best)


def draw_summary(
    controls: Controls, area: Rect, run: Run, par: Par, away_from: Point, buttons: Sequence[Button]
) -> None:
    """Draws the result of a finished run, clear of the hero. The first button is the default."""
    colour, box = controls.theme.verdict(run.won), Rect(0, 0, min(400, area.width - PAD), 144)
    quarter = 3 if away_from[1] < area.centery else 1
    box.center = area.centerx, area.top + area.height * quarter // 4
    with card(controls, box, colour) as column:
        column.text("You escaped!" if run.won else "You died", Type.TITLE, colour)
        column.gap(6)
        if run.won:
            _draw_result(column, run, par)
        else:
            column.text(f"{counted(len(run.moves), 'move')}, {counted(run.kills, 'kill')}.")
            column.note(f"The {run.grid[run.end.position].label} took the last of your health.")
        column.y = box.bottom - 14 - ROW
        draw_buttons(column, buttons)


def draw_ending(
    controls: Controls, area: Rect, unwon: int, note: str, buttons: Sequence[Button]
) -> None:
    box = Rect(0, 0, min(460, area.width - 2 * PAD), 160)
    box.center = area.center
    with card(controls, box, controls.theme.accent) as column:
        column.text("That was the last level" if unwon else "You won them all!", Type.TITLE)
        column.gap(6)
        column.text(
            f"{counted(unwon, 'level')} still to win." if unwon else "Thank you for playing."
        )
        column.gap(6)
        column.note(note)
        column.y = box.bottom - 14 - ROW
        draw_buttons(column, buttons)


def draw_buttons(column: Column, buttons: Sequence[Button]) -> None:
    boxes = split(column.take(ROW), len(buttons), 8)
    for index, (name, label, action) in enumerate(buttons):
        look: Look = "solid" if index else "primary"
        column.controls.button(f"summary.{name}", boxes[index], action, label, look=look)
