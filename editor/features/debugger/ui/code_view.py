"""Solve's view of a solver's code beside the board. One timeline moves both."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from editor.drawing import board, marks
from editor.drawing.legend import Key, draw_legend
from editor.drawing.search import draw_heat, draw_hero
from editor.drawing.theme import Type
from editor.features.debugger.conditions import Conditions
from editor.features.debugger.lines.code_run import CodeRun, has_code, record_lines
from editor.features.debugger.lines.landmarks import place_at, row_of
from editor.features.debugger.lines.recording import Value
from editor.features.debugger.ui import value_rows
from editor.features.debugger.ui.code_slide import draw_code_slide
from editor.features.debugger.ui.listing import number_in_its_function
from editor.features.debugger.ui.source_panel import SourcePanel
from editor.features.debugger.ui.stepper import Stepper
from editor.game.words import counted
from editor.solvers.builtin.heuristics import benchmark_constant
from editor.solvers.game import State
from editor.solvers.solver import Solver
from editor.solvers.table import BY_NAME
from editor.ui.common import timeline
from editor.ui.common.context import Context
from editor.ui.common.mode import Highlights
from editor.ui.common.notices import draw_notice
from editor.ui.kit.column import PAD, Column, Scroller, cut_right
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.ui.solve.panel import SolvePanel
from editor.ui.solve.view import Rerun, SolveView, draw_job
from editor.workspace.jobs.job import Job
from editor.workspace.viewing.pause import FIRST_FAULT, Pause
from editor.workspace.viewing.playback import SEARCH_SPEEDS, Playback
from editor.workspace.viewing.viewing import Lineup

_WIDEST_CODE, _SHARE_FOR_CODE = 700, 0.56
_LEGEND_HEIGHT = 20
_MANY_LINES = 20_000


class CodeView(SolveView):
    name, key, unit = "code", "C", "line"
    usual_solver = "textbook-astar"
    wants_width = True

    def __init__(
        self, context: Context, new_job: Callable[[], Job[Any]], panels: Sequence[SolvePanel]
    ) -> None:
        super().__init__(context)
        self._panels = panels
        self._rerun: Rerun[CodeRun] = self.new_rerun(new_job())
        self._rerun.job.is_large = lambda run: len(run.lines) > _MANY_LINES
        self.stepper: Stepper | None = None
        self.playback = Playback(SEARCH_SPEEDS, 5)
        self._before: tuple[Hashable, Stepper] | None = None
        """The last good run is kept, so that a typo in a script doesn't lose the user's place."""
        self._solver = context.viewing.lineup(context.document).chosen
        self._source = SourcePanel(context.shell.notify)
        self._variables, self._history = Scroller("code.variables"), Scroller("code.history")
        self._card, self._card_height = Scroller("code.card"), 0
        self._revealed: object = None

    def can_show(self, solver: Solver) -> bool:
        return has_code(solver)

    @property
    def _is_ours(self) -> bool:
        return self._solver.name in BY_NAME

    def commands(self) -> list[Command]:
        def command(
            name: str, title: str, key: str, icon: str, act: Callable[[Stepper], object]
        ) -> Command:
            def is_enabled() -> bool:
                return bool(self.stepper and (self.stepper.followed or "history" not in name))

            def run() -> object:
                return self.stepper and act(self.stepper)

            return Command(name, title, run, (key,), icon, is_enabled, mode="solve", repeats=True)

        return [
            command(
                "code.previous", "To the last expansion", ",", "left", lambda s: s.to_expansion(-1)
            ),
            command(
                "code.next", "To the next expansion", ".", "right", lambda s: s.to_expansion(1)
            ),
            command(
                "history.previous",
                "Back in the state's history",
                "Alt+Left",
                "left",
                lambda s: s.along_the_history(-1),
            ),
            command(
                "history.next",
                "On in the state's history",
                "Alt+Right",
                "right",
                lambda s: s.along_the_history(1),
            ),
        ]

    def update(self, elapsed: float, lineup: Lineup) -> None:
        self._solver = solver = lineup.chosen
        subject, conditions = self.subject(solver), Conditions.of(self.context.document.level)
        question = self.question(solver)
        self._rerun.want(subject, record_lines, solver, question, conditions)
        if not ((run := self._rerun.value) and len(run.lines)):
            self.stepper, self.playback = None, Playback(SEARCH_SPEEDS, 5)
            return
        if not self.stepper or self.stepper.run is not run:
            self.stepper = Stepper(run)
            if self._before and self._before[0] == subject:
                self.stepper.carry_on_from(self._before[1])
            elif run.passes is False or conditions != Conditions():
                self.stepper.open_on_the_lead()
            self._before, self.playback = (subject, self.stepper), self.stepper.playback
        self.stepper.pointed = None
        self.playback.update(elapsed)

    @property
    def is_ready(self) -> bool:
        return not self._rerun.job.running

    def follow_cue(self, pause: Pause) -> None:
        if not self.stepper:
            return
        self.stepper.follow(None)
        if pause == FIRST_FAULT:
            self.stepper.open_on_the_lead()
        else:
            super().follow_cue(pause)

    def index_of(self, pause: Pause) -> int:
        return row_of(self.stepper.lines, pause) if self.stepper else 0

    def pause_here(self) -> Pause:
        pause = super().pause_here()
        if isinstance(pause, int) and self.stepper:
            return place_at(self.stepper.lines, pause)
        return pause

    def status(self) -> str:
        return (
            "Arrows step by line, comma and full stop by expansion. Click a state for its history."
        )

    def leave(self) -> None:
        self._rerun.drop()
        self.stepper = self._before = None

    def click_board(self) -> None:
        if self.stepper:
            self.stepper.choose_tile(self.context.board.hovered)

    @property
    def widens_panel(self) -> bool:
        return True

    def arranged(self, layout: Layout) -> Layout:
        """Gives the code more room than a panel has. The board keeps its left edge."""
        both = layout.centre.width + layout.right.width
        width = min(_WIDEST_CODE, round(both * _SHARE_FOR_CODE))
        top = max(layout.right.top, layout.centre.top)
        right = Rect(layout.right.right - width, top, width, layout.right.bottom - top)
        return replace(
            layout,
            centre=Rect(layout.centre.topleft, (both - width, layout.centre.height)),
            right=right,
        )

    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        if not (stepper := self.stepper):
            self.draw_plain_board(controls, area)
            return Highlights()
        if self.context.shell.presenting:
            draw_code_slide(self.context, controls, area, stepper, self._is_ours)
            return Highlights()
        area = area.copy()
        below = Rect(area.left, area.top + self._board_height(area), area.width, 0)
        below.height, area.height = area.bottom - below.top, below.top - area.top - _LEGEND_HEIGHT
        keys = self._draw_board(controls, area, stepper)
        legend = Rect(area.left + PAD, area.bottom, area.width - 2 * PAD, _LEGEND_HEIGHT)
        controls.painter.box(legend.inflate(2 * PAD, 0), controls.theme.backdrop)
        with controls.painter.clipped(legend):
            draw_legend(controls.painter, legend, keys)
        controls.painter.box(below, controls.theme.panel)
        with self._variables.column(controls, below, 8) as column:
            if (
                "heuristic" in self._solver.knobs
                and self.question(self._solver).heuristic == "benchmark"
            ):
                constant = benchmark_constant(*stepper.run.grid.size)
                column.note(f"Here h includes a constant, {constant}, which Search leaves out.")
            value_rows.draw_variables(column, stepper, Type.BODY, 4)
        return Highlights()

    def _board_height(self, area: Rect) -> int:
        """Gives the board what its shape needs, and leaves the variables at least two fifths."""
        width, height = self.context.document.grid.size
        needed = min(64, area.width // (width + 2)) * (height + 2) + _LEGEND_HEIGHT + 2 * PAD
        return max(area.height // 3, min(needed, area.height * 3 // 5))

    def _draw_board(self, controls: Controls, area: Rect, stepper: Stepper) -> list[Key]:
        grid, theme, shown = stepper.run.grid, controls.theme, stepper.shown
        lit = stepper.pointed if stepper.pointed and stepper.pointed.size is not None else None
        with self.context.board.drawing(controls.painter, area, grid) as (painter, view):
            keys = [draw_heat(painter, view, stepper.heat)] if stepper.step else []
            if lit and lit.cells:
                marks.tint(painter, view, sorted(lit.cells), theme.second, 70)
                marks.outline(painter, view, sorted(lit.cells), theme.second)
                keys = [Key("outline", theme.second, _lit_label(lit))]
            if shown and isinstance(state := shown.subject, State) and state.position in grid:
                gone = frozenset(cell for cell in state.taken if cell in grid)
                draw_hero(painter, view, grid, state.position, state.health, gone)
            else:
                board.draw_sprites(painter.surface, view, grid)
                if shown and shown.cells and not lit:
                    marks.point_at(painter, view, sorted(shown.cells))
                    keys.append(Key("outline", theme.on_board, "its pair, read as x, y"))
            if stepper.tile:
                marks.outline(painter, view, [stepper.tile], theme.route)
        return keys

    def draw_strip(self, controls: Controls, strip: Rect) -> None:
        job = self._rerun.job
        if not self.stepper:
            title = "One moment" if job.running else "No lines"
            draw_notice(controls, strip, title, "" if job.error else job.status_text)
            return
        painter, lines = controls.painter, self.stepper.lines
        now, total = f"{self.playback.index + 1:,}", counted(len(lines), "line")
        caption = f"{now} of {len(lines):,}"
        track = timeline.draw_timeline(controls, strip, self.playback, caption, brief=now)
        label = f"the first {total}" if lines.is_cut_short else f"{total}, as they ran"
        inside, muted = track.inflate(-16, 0), controls.theme.muted
        if 2 * self.playback.index < len(lines):  # The label keeps out of the playhead's way.
            painter.text(label, inside.midright, Type.TINY, muted, "midright")
        else:
            painter.text(label, inside.midleft, Type.TINY, muted)
        if self.stepper.followed is not None:
            rows = self.stepper.run.histories.rows(self.stepper.followed)[:500]
            for x in {timeline.x_of(track, self.playback, row) for row in rows}:
                painter.box(Rect(x - 1, track.top, 2, track.height), controls.theme.second)
        timeline.draw_playhead(painter, track, self.playback)

    def draw_side(self, controls: Controls, area: Rect, keys: Sequence[Key]) -> None:
        painter, theme, stepper = controls.painter, controls.theme, self.stepper
        painter.box(area, theme.panel)
        area, edge = area.copy(), Rect(area.topleft, (1, area.height))
        card = Rect(area.topleft, (area.width, min(self._card_height, area.height // 3)))
        card = card if stepper else area.copy()
        if not (self._is_ours and stepper and self.context.document.step is not None):
            with self._card.column(controls, card) as column:
                top = column.y
                self._draw_card(column)
                self._card_height, self.answer_top = column.y - top + 2 * PAD, area.top
            area.top, area.height = card.bottom, area.bottom - card.bottom
        if stepper:
            self._draw_code(controls, area, stepper)
        painter.box(edge, theme.line)

    def _draw_card(self, column: Column) -> None:
        job, run, theme = self._rerun.job, self._rerun.value, column.theme
        draw_job(column, "code", job)
        if job.error:
            column.text(job.error, Type.STRONG, theme.bad)  # It may begin with a file's name.
            if not self._is_ours and self.context.document.grid.has_ends:
                column.note("Mend it and save, and it runs again.")
                return
        top = column.y
        for panel in self._panels:
            panel.draw(column, has_failed=bool(run and run.passes is False))
        is_told = any(panel.tells_the_outcome for panel in self._panels) and column.y > top
        if run and not is_told:
            column.text(
                run.remark, Type.STRONG, None if run.passes is None else theme.verdict(run.passes)
            )
        if (
            run
            and run.lead
            and self.stepper
            and self.stepper.followed == run.lead.state is not None
        ):
            column.note(run.lead.text)
        if run and run.printed:
            column.note("It printed: " + "\n".join(x[:200] for x in run.printed.splitlines()[-3:]))

    def _draw_code(self, controls: Controls, area: Rect, stepper: Stepper) -> None:
        painter, theme, site = controls.painter, controls.theme, stepper.site
        header = Rect(area.left + PAD, area.top, area.width - 2 * PAD, 28)
        painter.box(Rect(area.topleft, (area.width, 1)), theme.line)
        if steps := stepper.lines.steps:
            caption = f"Expansion {stepper.step:,} of {steps:,}"
            controls.command("code.next", cut_right(header, 24, 2).inflate(0, -4), look="flat")
            widest = painter.width_of(f"Expansion {steps:,} of {steps:,}", Type.SMALL) + 8
            painter.text(caption, cut_right(header, widest, 2).center, Type.SMALL, anchor="center")
            controls.command("code.previous", cut_right(header, 24).inflate(0, -4), look="flat")
        title = self._solver.title if self._is_ours else f"{site.function}, in {site.file}"
        painter.text(title, header.midleft, Type.STRONG, width=header.width)
        source = Rect(area.left, header.bottom, area.width, area.bottom - header.bottom)
        if stepper.followed is not None or stepper.tile:
            events = (
                stepper.history(stepper.followed)
                if stepper.followed
                else stepper.states_on_the_tile
            )
            height = min(source.height * 2 // 5, (len(events) + 1) * value_rows.HISTORY_ROW + 50)
            source.height -= height
            self._draw_history(controls, Rect(source.bottomleft, (area.width, height)), stepper)
        pointed = self.context.viewing.pointed_line
        self._source.draw(controls, source, stepper, self._is_ours, pointed)

    def _draw_history(self, controls: Controls, area: Rect, stepper: Stepper) -> None:
        heading = Column(controls, area.inflate(-2 * PAD, -8))
        value_rows.draw_history_heading(heading, stepper, partial(stepper.follow, None))
        rest = Rect(area.left + 6, heading.y, area.width - 6, max(0, area.bottom - heading.y))
        if (
            stepper.followed
            and (place := (stepper.followed, stepper.row, area.size)) != self._revealed
        ):
            self._revealed, rows = place, stepper.run.histories.rows(stepper.followed)
            top = sum(row < stepper.row for row in rows) * value_rows.HISTORY_ROW
            self._history.fit(rest.height - 12)
            self._history.reveal(top, top + 2 * value_rows.HISTORY_ROW - 2)
        with self._history.column(controls, rest, 6) as column:
            if stepper.followed is None:
                value_rows.draw_states_on_the_tile(column, stepper)
            else:
                number_of = (
                    partial(number_in_its_function, stepper.lines) if self._is_ours else None
                )
                value_rows.draw_history(column, stepper, number_of)


def _lit_label(value: Value) -> str:
    label = "its pairs, read as x, y" if value.cells_are_pairs else "its states' tiles"
    return (
        label if value.cells_at_size is None else f"{label}, when it held {value.cells_at_size:,}"
    )
