"""The search tree: a trunk through the selected state, with a row for each fork on it."""

from functools import partial

from pygame import Rect

from editor.drawing.theme import Type
from editor.game.grid import Cell
from editor.game.words import counted
from editor.solvers.traces.trace import Trace
from editor.solvers.traces.tree import Fork
from editor.ui.kit.column import Column
from editor.ui.kit.controls import Spot
from editor.ui.solve.debugger import Debugger

ROW_HEIGHT = 40
_LINE_X, _LABEL_WIDTH, _BRANCH_WIDTH = 8, 84, 58
_ICONS = {(-1, 0): "left", (1, 0): "right", (0, -1): "rise", (0, 1): "down"}


def _direction(trace: Trace, parent: int, child: int) -> str:
    (x, y), (to_x, to_y) = trace.cell(parent), trace.cell(child)
    return _ICONS.get((to_x - x, to_y - y), "dot")


def draw_tree(column: Column, debugger: Debugger, hovered: Cell | None) -> None:
    trunk = debugger.trunk
    for number in column.rows_in_sight(range(len(trunk)), ROW_HEIGHT):
        _draw_fork(column, debugger, trunk.fork(number), hovered, number + 1 == len(trunk))


def draw_rows_near_selected(column: Column, debugger: Debugger, count: int) -> None:
    """Draws this many rows, with the selected state's among them."""
    trunk = debugger.trunk
    first = max(0, trunk.row + 1 - count)
    for number in range(first, min(len(trunk), first + count)):
        _draw_fork(column, debugger, trunk.fork(number), None, number + 1 == len(trunk))


def _draw_fork(
    column: Column, debugger: Debugger, fork: Fork, hovered: Cell | None, last: bool
) -> None:
    painter, theme, trace = column.painter, column.theme, debugger.snapshot.trace
    area, node = column.take(ROW_HEIGHT), fork.node
    row, x = Rect(area.left, area.bottom - 23, area.width, 22), area.left + _LINE_X
    label, cell = Rect(row.left - 4, row.top, _LABEL_WIDTH, row.height), trace.cell(node)
    pin, point = partial(debugger.pin, node), partial(debugger.point_at, node)
    selected = node == debugger.selected
    if (
        column.controls.spot(Spot(f"fork:{node}", label, pin, hover=point))
        or cell == hovered
        or selected
    ):
        painter.box(label, theme.raised, theme.accent if selected else None, radius=5)
    top = area.top if fork.corridor else row.centery
    painter.box(Rect(x - 1, top, 2, (row.centery if last else area.bottom) - top), theme.faint)
    if fork.corridor != 1:
        text = counted(fork.corridor, "move") if fork.corridor else "start"
        painter.text(text, (x + 12, area.top + 8), Type.SMALL, theme.muted)
    painter.icon("dot", (x, row.centery), theme.accent if selected else theme.text, 20)
    painter.text(f"{cell[0]}, {cell[1]}", (x + 12, row.centery), width=_LABEL_WIDTH - 26)
    left = label.right
    for child, size in fork.branches[: (row.right - left) // (_BRANCH_WIDTH + 8)]:
        painter.box(Rect(left, row.centery, 8, 2), theme.faint)
        chip = Rect(left + 8, row.top, _BRANCH_WIDTH, row.height)
        pin, point = partial(debugger.pin, child), partial(debugger.point_at, child)
        tip = f"A branch of {counted(size, 'expansion')}. Click to follow it."
        lit = column.controls.spot(Spot(f"branch:{child}", chip, pin, hover=point, tip=tip))
        painter.box(
            chip, theme.hovered if lit or trace.cell(child) == hovered else theme.raised, radius=11
        )
        painter.icon(
            _direction(trace, node, child), (chip.left + 12, chip.centery), theme.muted, 12
        )
        text = f"{size:,}" if size < 10_000 else f"{size // 1000}k"
        painter.text(text, (chip.right - 7, chip.centery), Type.SMALL, anchor="midright")
        left = chip.right
