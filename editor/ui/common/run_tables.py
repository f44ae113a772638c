"""Shows a run's totals, and lists its events."""

from collections.abc import Callable, Mapping
from functools import partial

from editor.drawing import sprites
from editor.drawing.stops import stop_colour
from editor.drawing.theme import Type
from editor.game.rules import Run, Status
from editor.game.tiles import ENEMIES, HEALTH_CHANGE, Tile
from editor.ui.kit.column import Column
from editor.ui.kit.controls import Spot

_TOTALS: dict[str, Callable[[Run], int]] = {
    "Moves": lambda run: run.moves_played,
    "Kills": lambda run: run.kills,
    "Treasure": lambda run: run.treasures,
    "Potions": lambda run: run.potions,
    "Lowest health": lambda run: run.lowest_health,
}
_COLUMN_WIDTH = 64


def draw_totals(column: Column, runs: Mapping[str, Run | None]) -> None:
    """Draws a table with a column for each run, and their titles if there are several."""
    rows = {"": list(runs)} if len(runs) > 1 else {}
    for label, total in _TOTALS.items():
        rows[label] = [str(total(run)) if run else "–" for run in runs.values()]
    draw_table(column, rows)


def draw_table(column: Column, rows: Mapping[str, list[str]]) -> None:
    """Draws labelled rows of right-aligned figures. The row without a label is the heading."""
    for label, texts in rows.items():
        row = column.take(21)
        column.painter.text(label, row.midleft, colour=column.theme.muted)
        style, colour = (Type.STRONG, None) if label else (Type.SMALL, column.theme.muted)
        for index, text in enumerate(texts):
            at = row.right - (len(texts) - 1 - index) * _COLUMN_WIDTH, row.centery
            column.painter.text(text, at, style, colour, "midright")


def describe_move(run: Run, index: int) -> str:
    """Says what happened on `run.moves[index]`."""
    event, before, after = run.events[index], run.states[index], run.states[index + 1]
    if event in ENEMIES:
        foe = "an ogre" if event is Tile.OGRE else "a goblin"
        return f"Kills {foe}, and dies" if after.status is Status.LOSE else f"Kills {foe}"
    if event is Tile.POTION:
        return "Drinks a potion" if after.health > before.health else "Wastes a potion"
    return {Tile.TREASURE: "Takes treasure", Tile.EXIT: "Reaches the exit"}.get(event, "Walks")


def draw_events(column: Column, run: Run, now: int, jump: Callable[[int], object]) -> None:
    """Lists the events, with the board's numbers for the stops.

    Clicking a line calls `jump` with the number of moves made by then.
    """
    painter, theme = column.painter, column.theme
    indices = [index for index, event in enumerate(run.events) if event > Tile.EMPTY]
    latest = max((index for index in indices if index < now), default=None)
    if not indices:
        column.note("Nothing has happened yet.")
    for index in column.rows_in_sight(indices, 24):
        row, event = column.take(24), run.events[index]
        spot = Spot(f"event:{index}", row.inflate(8, 0), partial(jump, index + 1))
        if column.controls.spot(spot) or index == latest:
            painter.box(row.inflate(8, 0), theme.raised, radius=5)
        if event in HEALTH_CHANGE:
            number = str(run.stops.index(index + 1) + 1)
            painter.tag(number, (row.left + 12, row.centery), stop_colour(theme, event))
        sprite = sprites.sprite(event.label, sprites.size_within(painter.px(16)))
        painter.image(sprite, (row.left + 38, row.centery))
        colour = theme.text if index < now else theme.muted
        painter.text(describe_move(run, index), (row.left + 52, row.centery), colour=colour)
        health = run.states[index + 1].health
        # A death says so itself, and its longer line needs the room.
        when = f"move {index + 1}, health {health}" if health > 0 else f"move {index + 1}"
        painter.text(when, row.midright, Type.SMALL, theme.muted, "midright")
