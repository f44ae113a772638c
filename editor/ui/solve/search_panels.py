"""The figures of one moment of a search."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from editor.drawing.scene import draw_hearts
from editor.drawing.theme import Colour, Type
from editor.game.grid import Cell
from editor.solvers.moments import Moment
from editor.solvers.trace import NEVER, Fate, Trace
from editor.ui.kit.column import Column, split
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Spot

Jump = Callable[[int], object]
"""To a pop of the stage on screen."""
_FATES = {
    Fate.EXPANDED: "new: expanded",
    Fate.REPEATED: "seen before: skipped",
    Fate.DEAD: "dead: skipped",
    Fate.WON: "on the exit: win",
}
_ROW = 20


def figure_text(trace: Trace, name: str, node: int) -> str:
    value = trace.figure(name, node)
    return "–" if value is None else f"{value:g}"


def draw_counts(column: Column, moment: Moment, budget: int) -> None:
    painter, theme = column.painter, column.theme
    column.heading(moment.trace.title, f"{moment.visit + 1:,} of {budget:,} pops")
    bar = column.take(8, 6)
    painter.box(bar, theme.line)
    colours = {Fate.EXPANDED: theme.good, Fate.REPEATED: theme.muted, Fate.DEAD: theme.bad}
    before = 0
    for (fate, colour), place in zip(colours.items(), split(column.take(18), 3), strict=True):
        left, right = (bar.width * pops // budget for pops in (before, before + moment.fates[fate]))
        painter.box(Rect(bar.left + left, bar.top, max(0, right - left - 1), bar.height), colour)
        before += moment.fates[fate]
        anchor = ("midleft", "center", "midright")[fate]
        text = f"{moment.fates[fate]:,} {fate.name.lower()}"
        painter.text(text, getattr(place, anchor), Type.SMALL, colour, anchor)


def draw_node(column: Column, moment: Moment) -> None:
    trace, node = moment.trace, moment.node
    column.heading("This node", _FATES[moment.fate])
    places = split(column.take(38), 4)
    column.painter.text(
        "health", (places[0].left, places[0].top + 8), Type.SMALL, column.theme.muted
    )
    draw_hearts(column.painter, (places[0].left, places[0].top + 27), int(trace.health[node]))
    priority = figure_text(trace, "f", node)
    figures = {
        "depth": str(trace.depth[node]),
        "h": figure_text(trace, "h", node),
        "priority": priority,
    }
    for (label, value), place in zip(figures.items(), places[1:], strict=True):
        column.painter.text(
            label, (place.right, place.top + 8), Type.SMALL, column.theme.muted, "midright"
        )
        column.painter.text(value, (place.right, place.top + 27), Type.STRONG, anchor="midright")


def _draw_row(
    column: Column,
    name: str,
    texts: Sequence[str],
    colour: Colour | None,
    click: Action | None = None,
    lit: bool = False,
) -> None:
    row = column.take(_ROW)
    if (click and column.controls.spot(Spot(name, row.inflate(8, 0), click))) or lit:
        column.painter.box(row.inflate(8, 0), column.theme.raised, radius=4)
    first, *rest = split(row, len(texts))
    column.painter.text(texts[0], first.midleft, Type.SMALL, colour)
    for text, place in zip(texts[1:], rest, strict=True):
        column.painter.text(text, place.midright, Type.SMALL, colour, "midright")


def _node_texts(moment: Moment, node: int) -> list[str]:
    trace = moment.trace
    priority = figure_text(trace, "f", node)
    return [
        str(trace.health[node] or "dead"),
        str(trace.depth[node]),
        figure_text(trace, "h", node),
        priority,
    ]


def draw_queue(column: Column, moment: Moment, jump: Jump) -> None:
    column.heading("Next in the queue", f"of {len(moment.queued):,}")
    _draw_row(column, "", ["tile", "health", "depth", "h", "priority"], column.theme.muted)
    for rank, node in enumerate(moment.upcoming, 1):
        (x, y), popped = moment.trace.cell(node), int(moment.trace.first_visit[node])
        click = partial(jump, popped) if popped != NEVER else None
        _draw_row(
            column, f"queue:{rank}", [f"{rank}.  {x}, {y}", *_node_texts(moment, node)], None, click
        )
    column.gap(_ROW * (5 - len(moment.upcoming)))


def draw_tile_states(column: Column, moment: Moment, cell: Cell, jump: Jump, close: Action) -> None:
    pops = moment.visits_at(cell)
    row = column.heading(f"{len(pops):,} states reach {cell[0]}, {cell[1]}")
    column.controls.button(
        "states.close", Rect(row.right - 22, row.top - 1, 22, 22), close, icon="cross", look="flat"
    )
    if pops:
        _draw_row(column, "", ["pop", "health", "depth", "h", "priority"], column.theme.muted)
    for pop in column.rows_in_sight(pops, _ROW):
        texts = [f"{pop + 1:,}", *_node_texts(moment, int(moment.trace.visited[pop]))]
        colour = None if pop <= moment.visit else column.theme.muted
        _draw_row(column, f"state:{pop}", texts, colour, partial(jump, pop), pop == moment.visit)
