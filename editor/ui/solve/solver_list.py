"""Choosing whose route to watch, and whose to compare it with."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from editor.drawing.theme import Type
from editor.solvers.solver import Solver
from editor.ui.kit.column import Column, cut_right
from editor.ui.kit.controls import Spot
from editor.workspace.viewing import Lineup

Pick = Callable[[str], object]


def draw_solvers(column: Column, lineup: Lineup, choose: Pick, compare: Pick) -> None:
    for group, solvers in groupby(lineup.offered, lambda solver: solver.group):
        column.heading(group)
        for solver in solvers:
            _draw_solver(column, solver, lineup, choose, compare)
        column.gap()


def _draw_solver(
    column: Column, solver: Solver, lineup: Lineup, choose: Pick, compare: Pick
) -> None:
    controls, theme, name, row = column.controls, column.theme, solver.name, column.take(25)
    chip, chosen = cut_right(row, 24, 4).inflate(0, -6), solver == lineup.chosen
    Column(controls, row).choice(
        f"solver.{name}", solver.title, chosen, partial(choose, name), solver.description
    )
    if chosen:
        return
    on, tip = solver == lineup.compared, "Compare with this route"
    lit = controls.spot(Spot(f"compare.{name}", chip, partial(compare, name), tip=tip))
    column.painter.box(
        chip, theme.second if on else theme.hovered if lit else theme.raised, radius=5
    )
    column.painter.text("vs", chip.center, Type.TINY, theme.ink if on else theme.muted, "center")
