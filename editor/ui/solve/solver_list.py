"""The list from which a solver is chosen, with that solver's settings."""

import contextlib
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from editor.drawing.theme import Type
from editor.game.errors import InputError
from editor.game.words import figure
from editor.solvers.builtin.benchmark import ASTAR
from editor.solvers.builtin.heuristics import HEURISTICS
from editor.solvers.scripts.script import script_solver
from editor.solvers.solver import Solver
from editor.solvers.table import BY_NAME, SOLVERS
from editor.ui.common.context import Context
from editor.ui.common.file_dialogs import ScriptDialog
from editor.ui.common.folds import fold
from editor.ui.kit.clipboard import clipboard
from editor.ui.kit.column import ROW, Column, cut_left, cut_right
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Spot
from editor.ui.kit.lists import draw_dropdown
from editor.ui.kit.progress import draw_slider
from editor.workspace.storage.examples import editable, examples_folder
from editor.workspace.viewing.viewing import Lineup

_STAGES = ASTAR.group
_FOLDED_AT_FIRST = (_STAGES, "Play styles")
_HEAVIEST = 5
_SECONDS_BETWEEN_LOOKS = 0.15


def listed_solvers(
    context: Context, offered: Sequence[Solver], in_use: Sequence[Solver | None]
) -> list[Solver]:
    """Returns the solvers to list. The benchmark's stages show for research, or when in use."""
    with_stages = context.settings.research or any(
        solver and solver.group == _STAGES for solver in in_use
    )
    return [solver for solver in offered if with_stages or solver.group != _STAGES]


class SolverList:
    def __init__(self, context: Context) -> None:
        self._context, self._viewing = context, context.viewing
        self._until_look = 0.0

    @property
    def lineup(self) -> Lineup:
        return self._viewing.lineup(self._context.document)

    def _listed(self) -> list[Solver]:
        lineup = self.lineup
        return listed_solvers(self._context, lineup.offered, (lineup.chosen, lineup.compared))

    def commands(self) -> list[Command]:
        command = partial(Command, mode="solve")
        return [
            command("solver.add", "Add a solver…", self._ask_for_script),
            command("solver.next", "Next solver", partial(self._cycle, 1), ("]", "N")),
            command("solver.previous", "Previous solver", partial(self._cycle, -1), ("[", "P")),
            *(
                command(f"solver.{s.name}", f"Solver: {s.title}", partial(self.choose, s.name))
                for s in SOLVERS
            ),
        ]

    def choose(self, name: str) -> None:
        viewing = self._viewing
        viewing.compared = viewing.solver if viewing.compared == name else viewing.compared
        viewing.solver = name

    def _cycle(self, step: int) -> None:
        offered, chosen = self._listed(), self.lineup.chosen
        self.choose(offered[(offered.index(chosen) + step) % len(offered)].name)

    def _compare(self, name: str) -> None:
        self._viewing.compared = None if self._viewing.compared == name else name

    def _remove(self, name: str) -> None:
        self._viewing.scripts.pop(name, None)
        self._context.document.routes.pop(name, None)

    def _copy_path(self, path: str) -> None:
        clipboard.put(path)
        self._context.shell.notify(f"Copied {path}")

    def _ask_for_script(self) -> None:
        def add(path: Path) -> None:
            self._viewing.add_script(script_solver(own := editable(path)))
            if own != path:
                context.shell.notify(f"Your copy is {own}")

        context = self._context
        context.shell.show(ScriptDialog(context.session.folder, examples_folder(), add))

    def update(self, elapsed: float) -> None:
        """Notices saved scripts. Each becomes a new solver, and so is run again."""
        self._until_look -= elapsed
        if self._until_look <= 0:
            self._until_look = _SECONDS_BETWEEN_LOOKS
            for name in self._viewing.scripts:
                with contextlib.suppress(InputError):  # Some editors delete it while saving.
                    self._viewing.scripts[name] = script_solver(Path(name))

    def draw(self, column: Column, for_search: bool) -> None:
        lineup = self.lineup
        listed = [each for each in self._listed() if each.leaves_trace or not for_search]
        listed.sort(key=lambda solver: solver.name in BY_NAME)
        for group, solvers in groupby(listed, lambda solver: solver.group):
            usual = group not in _FOLDED_AT_FIRST
            is_open = fold(column, self._context.settings, group, starts_open=usual)
            for solver in solvers:
                if is_open or solver in (lineup.chosen, lineup.compared):
                    self._draw_solver(column, solver, lineup, for_search)
            column.gap(4)
        column.gap(4)
        column.controls.command("solver.add", column.take(ROW), "Add a solver…", icon="plus")

    def _draw_solver(self, column: Column, solver: Solver, lineup: Lineup, alone: bool) -> None:
        controls, theme, name, row = column.controls, column.theme, solver.name, column.take(25)
        chip, chosen = cut_right(row, 24, 4).inflate(0, -6), solver == lineup.chosen
        label, choose = solver.label or solver.title, partial(self.choose, name)
        if sum(Path(other).name == label for other in self._viewing.scripts) > 1:
            label = f"{Path(name).parent.name}/{label}"
        Column(controls, row).choice(f"solver.{name}", label, chosen, choose, solver.description)
        if chosen:
            if name in self._viewing.scripts or name in self._context.document.routes:
                remove = partial(self._remove, name)
                controls.button("solver.remove", chip, remove, "", "cross", "flat", tip="Remove it")
            self.draw_knobs(column, solver.knobs)
            if name in self._viewing.scripts:
                copy = partial(self._copy_path, name)
                controls.button(
                    "solver.path", column.take(22, 2), copy, "Copy its path", look="flat"
                )
        elif not alone:
            on, tip = solver == lineup.compared, "Compare with this route"
            lit = controls.spot(
                Spot(f"compare.{name}", chip, partial(self._compare, name), tip=tip)
            )
            if not (on or row.union(chip).collidepoint(controls.pointer)):
                return
            fill = theme.hovered if lit else theme.raised
            column.painter.box(chip, theme.second if on else fill, radius=5)
            column.painter.text(
                "vs", chip.center, Type.TINY, theme.ink if on else theme.muted, "center"
            )

    def draw_knobs(self, column: Column, knobs: tuple[str, ...]) -> None:
        controls, viewing, muted = column.controls, self._viewing, column.theme.muted
        if "heuristic" in knobs:
            row = column.take(24, 2)
            column.painter.text("h", cut_left(row, 44, 0).move(24, 0).midleft, Type.SMALL, muted)
            titles = {name: name.title() for name in HEURISTICS}
            choose, tip = partial(setattr, viewing, "heuristic"), HEURISTICS[viewing.heuristic][1]
            draw_dropdown(controls, "heuristic", row, titles, viewing.heuristic, choose, tip)
        if "weight" in knobs:
            row = column.take(24, 2)
            label = cut_left(row, 88, 0).move(24, 0)
            column.painter.text(
                f"weight {figure(viewing.weight)}", label.midleft, Type.SMALL, muted
            )
            share, tip = viewing.weight / _HEAVIEST, "f = g + weight × h"
            draw_slider(controls, "weight", row, share, self._weigh, tip)

    def _weigh(self, share: float) -> None:
        self._viewing.weight = round(share * _HEAVIEST * 4) / 4
