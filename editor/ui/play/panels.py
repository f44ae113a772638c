"""What is left to meet in a playtest, and how it ended."""

from pygame import Rect

from editor.drawing.painter import Point
from editor.drawing.theme import Type
from editor.game.rules import Run
from editor.game.tiles import ITEMS, MAX_HEALTH, Tile
from editor.game.words import counted
from editor.ui.common.miniatures import draw_tile_row
from editor.ui.common.notices import card
from editor.ui.kit.column import ROW, Column, split
from editor.ui.kit.controls import Controls


def draw_remaining(column: Column, run: Run) -> None:
    column.heading("Still in the dungeon")
    for tile in sorted(ITEMS):
        left = run.grid.count(tile) - run.events.count(tile)
        draw_tile_row(column.controls, column.take(42).inflate(8, 0), tile, f"×{left}")
    column.gap()
    column.note(
        f"Health starts at {MAX_HEALTH} and can't go higher. At 0 you lose. Reach the exit to win."
    )


def _against(run: Run, shortest: Run | None) -> str:
    ending = f"{run.end.health} health left." if run.won else f"The {run.events[-1].label} won."
    if not shortest:
        return ending
    if run.won and len(run.moves) == len(shortest.moves):
        return f"{ending} No win is shorter."
    return (
        f"{ending} The shortest win takes {counted(len(shortest.moves), 'move')} "
        f"and {counted(shortest.kills, 'kill')}."
    )


def draw_summary(
    controls: Controls, area: Rect, run: Run, shortest: Run | None, away_from: Point
) -> None:
    colour = controls.theme.verdict(run.won)
    box = Rect(0, 0, 400, 150)
    box.center = (
        area.centerx,
        area.top + area.height * (3 if away_from[1] < area.centery else 1) // 4,
    )
    with card(controls, box, colour) as column:
        column.text("You escaped!" if run.won else "You died", Type.TITLE, colour)
        column.gap(4)
        column.text(
            f"{counted(len(run.moves), 'move')}, {counted(run.kills, 'kill')}, "
            f"{run.treasures} of {run.grid.count(Tile.TREASURE)} treasure."
        )
        column.note(_against(run, shortest))
        column.y = box.bottom - 14 - ROW
        buttons = {"play.restart": "Again (R)", "play.compare": "Compare (C)", "back": "Edit (Esc)"}
        for (name, label), place in zip(
            buttons.items(), split(column.take(ROW), 3, 8), strict=True
        ):
            run_it = controls.commands[name].run
            controls.button(
                f"summary.{name}",
                place,
                run_it,
                label,
                look="primary" if name == "play.restart" else "solid",
            )
