"""Picks as much of a search's figures as can be read from the back of a classroom."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from editor.drawing.legend import Key
from editor.drawing.theme import Type
from editor.solvers.traces.snapshots import Snapshot
from editor.ui.common.mode import Highlights
from editor.ui.kit.column import PAD, Column
from editor.ui.solve import tree_panel
from editor.ui.solve.debugger import Debugger
from editor.ui.solve.search_panels import ROW_HEIGHT, draw_row, known_figures

_MOST_ROWS = 6


def highlights(debugger: Debugger, aspect: str, keys: Sequence[Key]) -> Highlights:
    snapshot, node = debugger.snapshot, debugger.shown
    shown, figures = {"Expansions": f"{snapshot.expansions:,}"}, known_figures(snapshot, node)
    if len(figures) > 1:
        shown[", ".join(figures)] = ", ".join(figures.values())
    elif aspect != "effort":
        shown["Moves made"] = figures["g"]
    if node != snapshot.node:
        shown["This state"] = snapshot.standing(node)
    health = None if aspect == "effort" else int(snapshot.trace.health[node])
    details = partial(_draw_details, debugger=debugger, aspect=aspect)
    return Highlights(health, shown, keys, details=details)


def _rows_that_fit(column: Column, height: int) -> int:
    below = Rect(column.left, column.y, column.width, _MOST_ROWS * height + 2 * PAD)
    return min(_MOST_ROWS, max(1, (column.painter.visible(below).height - PAD) // height))


def _draw_details(column: Column, debugger: Debugger, aspect: str) -> None:
    playback = debugger.playback
    if aspect == "queue":
        _draw_frontier(column, debugger.snapshot)
    elif aspect == "tree":
        tree_panel.draw_rows_near_selected(
            column, debugger, _rows_that_fit(column, tree_panel.ROW_HEIGHT)
        )
    elif aspect == "why" and debugger.observation:
        column.text(_first_sentence(debugger.observation.text), Type.STRONG)
    elif aspect == "why" and playback.index == playback.length:
        column.text(_first_sentence(debugger.diagnosis.headline), Type.STRONG)


def _first_sentence(text: str) -> str:
    sentence, full_stop, _ = text.partition(". ")
    return sentence + full_stop.strip()


def _draw_frontier(column: Column, snapshot: Snapshot) -> None:
    names, waiting = known_figures(snapshot, snapshot.node), snapshot.queued
    draw_row(column, column.take(ROW_HEIGHT), ["frontier", "tile", *names], column.theme.muted)
    rows = _rows_that_fit(column, ROW_HEIGHT)
    listed = waiting[: rows if len(waiting) <= rows else rows - 1].tolist()
    for rank, node in enumerate(listed, 1):
        (x, y), figures = snapshot.trace.cell(node), known_figures(snapshot, node)
        place = str(rank) if rank <= len(snapshot.upcoming) else "never"
        texts = [place, f"{x}, {y}", *(figures.get(name, "–") for name in names)]
        draw_row(column, column.take(ROW_HEIGHT), texts, None, Type.STRONG)
    if more := len(waiting) - len(listed):
        column.note(f"and {more:,} more")
