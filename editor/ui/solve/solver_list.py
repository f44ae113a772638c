"""Choosing whose route to watch, and whose to compare it with."""

from functools import partial

from editor.analysis.solvers import METHODS
from editor.drawing.theme import Type
from editor.ui.kit.column import Column, cut_right
from editor.ui.kit.controls import Spot
from editor.workspace.viewing import OWN_RUN, Viewing

_HEADINGS = {
    "benchmark": "Benchmark",
    "shortest": "Exact",
    "runner": "Play styles",
    OWN_RUN: "From Play",
}
TITLES = {name: method.title for name, method in METHODS.items()} | {OWN_RUN: "Your run"}


def draw_solvers(column: Column, viewing: Viewing, has_own_run: bool) -> None:
    controls, theme = column.controls, column.theme

    def compare(name: str) -> None:
        viewing.compared = None if viewing.compared == name else name
        viewing.view = "route"

    for name in [*METHODS, *[OWN_RUN] * has_own_run]:
        if name in _HEADINGS:
            column.gap(8 * (name != "benchmark"))
            column.heading(_HEADINGS[name])
        row = column.take(25)
        chip = cut_right(row, 24, 4).inflate(0, -6)
        indent = 12 if name in METHODS and METHODS[name].stage else 0
        command = controls.commands[f"solver.{name}"]
        tip = METHODS[name].description if name in METHODS else "The moves that you made in Play"
        line = Column(controls, row.move(indent, 0))
        line.width -= indent
        line.choice(command.id, TITLES[name], viewing.solver == name, command.run, tip)
        if name != viewing.solver:
            on = viewing.compared == name
            lit = controls.spot(
                Spot(f"compare.{name}", chip, partial(compare, name), tip="Compare with this route")
            )
            column.painter.box(
                chip, theme.second if on else theme.hovered if lit else theme.raised, radius=5
            )
            column.painter.text(
                "vs", chip.center, Type.TINY, theme.ink if on else theme.muted, "center"
            )
