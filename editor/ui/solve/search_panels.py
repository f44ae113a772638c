"""The debugger's figures: one state, the diagnosis, and lists of states."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from editor.drawing.scene import draw_hearts
from editor.drawing.theme import Colour, Type
from editor.game.words import counted, figure
from editor.solvers.traces.call_log import CONSTANT
from editor.solvers.traces.snapshots import Snapshot
from editor.ui.kit.column import ROW, Column, split
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Spot
from editor.ui.solve.debugger import Debugger

ROW_HEIGHT = 21
_MEANINGS = {
    "g": "The moves made so far",
    "h": "The estimate of the moves left",
    "f": "What the queue is ordered by",
}


def figures_of(snapshot: Snapshot, node: int) -> dict[str, str]:
    """Returns g, h and f as text. The constant in h is left out unless it is asked for."""
    trace = snapshot.trace
    h, f, g = trace.figure("h", node), trace.figure("f", node), int(trace.depth[node])
    constant = None if snapshot.every_pop else trace.figure(CONSTANT, node)
    if trace.shares_in_f == (0, 1):  # A greedy search goes by h alone, and has no f.
        f = None
    if constant and h is not None:
        h -= constant
    if constant and f is not None and trace.shares_in_f:
        f -= constant * trace.shares_in_f[1]
    return {"g": str(g), "h": "–" if h is None else figure(h), "f": "–" if f is None else figure(f)}


def known_figures(snapshot: Snapshot, node: int) -> dict[str, str]:
    """Returns those of g, h and f that the search has."""
    return {name: text for name, text in figures_of(snapshot, node).items() if text != "–"}


def other_figures(snapshot: Snapshot, node: int) -> str:
    """Returns 'h = distance 9 + wounds 8 − treasure 2', or whatever else was noted."""
    trace = snapshot.trace
    hidden = {"g", "h", "f"} if snapshot.every_pop else {"g", "h", "f", CONSTANT}
    values = {name: trace.figure(name, node) for name in trace.figures if name not in hidden}
    noted = {name: value for name, value in values.items() if value is not None}
    if not (trace.terms and noted):
        return ", ".join(f"{name} {figure(value)}" for name, value in noted.items())
    terms = [f"{'−' if v < 0 else '+'} {figure(abs(v))} {name}" for name, v in noted.items() if v]
    return f"h = {' '.join(terms).removeprefix('+ ') or 0}"


def draw_state(column: Column, snapshot: Snapshot, node: int) -> None:
    painter, theme, (x, y) = column.painter, column.theme, snapshot.trace.cell(node)
    row = column.take(22)
    painter.text(f"At {x}, {y}", row.midleft, Type.STRONG)
    painter.text(snapshot.standing(node), row.midright, Type.SMALL, theme.muted, "midright")
    row = column.take(24)
    draw_hearts(painter, row.midleft, int(snapshot.trace.health[node]))
    places = split(Rect(row.left + 100, row.top, row.width - 100, row.height), 3)
    for (name, value), place in zip(figures_of(snapshot, node).items(), places, strict=True):
        shown = painter.text(value, place.midright, Type.STRONG, anchor="midright")
        painter.text(name, (shown.left - 5, place.centery), colour=theme.muted, anchor="midright")
        column.controls.spot(Spot(f"figure.{name}", place, tip=_MEANINGS[name]))
    row, others = column.take(20), other_figures(snapshot, node)
    painter.text(others, row.midleft, Type.SMALL, theme.muted, width=row.width)
    column.controls.spot(Spot("figure.others", row, tip=others))


def draw_diagnosis(column: Column, debugger: Debugger, headline: bool) -> None:
    diagnosis, theme = debugger.diagnosis, column.theme
    if headline:
        column.text(diagnosis.headline, Type.STRONG)
    for number, (topic, observation) in enumerate(diagnosis.observations.items()):
        column.gap()
        row, on = column.take(24, 2), observation is debugger.observation
        show, name = partial(debugger.show, topic), f"show.{topic.name.lower()}"
        column.painter.text(topic.value, row.midleft, colour=theme.accent, width=row.width - 60)
        place = Rect(row.right - 56, row.top, 56, row.height)
        column.controls.button(name, place, show, "Show", look="primary" if on else "solid")
        if on or (not number and not debugger.observation):
            column.text(observation.text, Type.SMALL)
    if diagnosis.h_is_safe and not diagnosis.observations:
        column.gap(4)
        column.note("Its h never overestimated.")


def draw_row(
    column: Column, row: Rect, texts: Sequence[str], colour: Colour | None, style: Type = Type.SMALL
) -> None:
    column.painter.text(texts[0], row.midleft, style, colour)
    rest = Rect(row.left + 44, row.top, row.width - 44, row.height)
    for text, place in zip(texts[1:], split(rest, len(texts) - 1), strict=True):
        column.painter.text(text, place.midright, style, colour, "midright")


def _draw_node(
    column: Column,
    debugger: Debugger,
    name: str,
    label: str,
    node: int,
    click: Action,
    lit: bool,
    colour: Colour | None = None,
) -> None:
    snapshot, row = debugger.snapshot, column.take(ROW_HEIGHT)
    spot = Spot(name, row.inflate(8, 0), click, hover=partial(debugger.point_at, node))
    if column.controls.spot(spot) or lit or node == debugger.selected:
        border = column.theme.accent if node == debugger.selected else None
        column.painter.box(row.inflate(8, 0), column.theme.raised, border, radius=4)
    state = snapshot.trace.state_of(node)
    texts = [label, str(state.health), str(len(state.taken)), *figures_of(snapshot, node).values()]
    draw_row(column, row, texts, colour)


def _draw_titles(column: Column, first: str) -> None:
    titles = [first, "health", "gone", *_MEANINGS]
    draw_row(column, column.take(ROW_HEIGHT), titles, column.theme.muted)


def draw_queue(column: Column, debugger: Debugger, hovered: tuple[int, int] | None) -> None:
    snapshot = debugger.snapshot
    known, never = len(snapshot.upcoming), len(snapshot.queued) - len(snapshot.upcoming)
    rest = f" It generated {never:,} more, in grey, that it never takes." if never else ""
    column.note(f"{counted(known, 'waiting node')}, in the order in which it takes them.{rest}")
    _draw_titles(column, "tile")
    for rank in column.rows_in_sight(range(len(snapshot.queued)), ROW_HEIGHT):
        node = int(snapshot.queued[rank])
        x, y = cell = snapshot.trace.cell(node)
        pin, colour = partial(debugger.pin, node), None if rank < known else column.theme.muted
        _draw_node(
            column, debugger, f"queue:{rank + 1}", f"{x}, {y}", node, pin, cell == hovered, colour
        )


def draw_tile_states(column: Column, debugger: Debugger) -> None:
    snapshot, trace = debugger.snapshot, debugger.snapshot.trace
    if not (cell := debugger.tile):
        tiles = counted(len(snapshot.heat), "tile")
        column.text(f"{counted(snapshot.expansions, 'expansion')} so far, on {tiles}.", Type.STRONG)
        column.note("A tile is expanded once for each state on it. Click one to list them.")
        return
    visits = snapshot.visits_at(cell)
    column.text(f"It expands this tile {counted(len(visits), 'time')} in all.", Type.STRONG)
    column.gap(4)
    if len(visits):
        column.controls.command("run.tile", column.take(ROW - 2, 4), "Run to the next")
        _draw_titles(column, "step")
    for index in column.rows_in_sight(range(len(visits)), ROW_HEIGHT):
        visit = int(visits[index])
        step = f"{debugger.timeline.index_of(snapshot.chapter, visit) + 1:,}"
        go, node = partial(debugger.go_to, visit), int(trace.visited[visit])
        _draw_node(column, debugger, f"state:{visit}", step, node, go, False)
