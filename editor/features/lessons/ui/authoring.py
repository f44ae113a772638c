"""Lets the user write a lesson. Each step stores the current view and a caption."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from editor.drawing.overlays import OVERLAYS
from editor.features.debugger.lines.landmarks import LANDMARKS
from editor.features.lessons.steps import MODES, Cue, read_step
from editor.features.lessons.ui.teaching import Teaching
from editor.game.errors import InputError
from editor.game.level import Level, Step
from editor.solvers.table import BY_NAME
from editor.ui.common.context import Context
from editor.ui.common.mode import Mode
from editor.ui.kit.column import Column, cut_right
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls, Spot
from editor.ui.kit.dialog import Dialog, draw_buttons, draw_frame
from editor.ui.kit.message import MessageDialog, sentence
from editor.workspace.editing.layers import Layer


def _cue_of(screen: Mode) -> Cue:
    """Returns what a step needs to show this view again. Raises InputError."""
    if screen.name not in MODES:
        raise InputError(f"a lesson can't show {screen.name.title()}")
    return Cue(screen.name, **screen.view_settings())


class StepDialog(Dialog):
    first_entry = "caption"

    def __init__(
        self,
        context: Context,
        screen: Mode,
        text: str,
        cue: Cue,
        done: Callable[[Step], None],
        preview: Callable[[Step], Level],
        before: Cue | None,
    ) -> None:
        self._preview, self._before = preview, before
        self._context, self._screen, self._text, self._done = context, screen, text, done
        self._title = "Rewrite this step" if text else "Add a step"
        self._pause = _cue_of(screen).pause
        self._cue, self._pointed = cue, context.document.pointed
        context.document.pointed = cue.point

    def close(self) -> None:
        super().close()
        self._context.document.pointed, self._context.document.with_caption = self._pointed, None

    def update(self, controls: Controls) -> None:
        """Copies the step being typed to the document, so that a crash can't lose it."""
        super().update(controls)
        text = "" if self.closed else self._text.strip()
        level = self._preview(self._cue.as_step(text)) if text else None
        self._context.document.with_caption = level

    def accept(self) -> None:
        if self._text.strip():
            self.close()
            self._done(self._cue.as_step(self._text.strip()))

    def window_closing(self) -> None:
        self.accept()

    def press(self, chord: str) -> None:
        super().press(chord.removeprefix("Ctrl+"))

    def _change(self, **changes: Any) -> None:
        self._cue = replace(self._cue, **changes)

    def draw(self, controls: Controls) -> None:
        body, row = draw_frame(controls, self._title, 760, 440)
        if self._screen.shows_board:
            self._draw_board(Column(controls, cut_right(body, 340, 20)), body.height - 24)
        column, cue = Column(controls, body), self._cue
        column.heading("Caption")
        area, write = column.take(150, 10), partial(setattr, self, "_text")
        controls.entry("caption", area, self._text, write, lines=True)
        hide = partial(self._change, figures=not cue.figures)
        column.choice(
            "hide",
            "Hide the figures and route, to ask a question",
            not cue.figures,
            hide,
            several=True,
        )
        if cue.mode in ("edit", "play") or cue.invites:
            self._draw_invitation_choice(column)
        if cue.mode == "solve":
            self._draw_pause_choices(column)
        ready = bool(self._text.strip())
        draw_buttons(controls, row, [("Cancel", self.cancel), ("OK", self.accept)], ready)

    def _draw_invitation_choice(self, column: Column) -> None:
        def toggle() -> None:
            cue = self._cue
            view = _cue_of(self._screen) if cue.invites else Cue("results")
            self._cue = replace(view, tiles=cue.tiles, point=cue.point, figures=cue.figures)

        label = "Invite the class to play this level"
        column.choice("invite", label, self._cue.invites, toggle, several=True)

    def _draw_pause_choices(self, column: Column) -> None:
        cue, played = self._cue, self._pause == "never"
        pauses = cue.pause != "never"
        pause = "never" if pauses else "end" if played else self._pause
        hold = partial(self._change, pause=pause, first_pause=None)
        label = "Hold it still at its end" if played else "Hold it still where it is now"
        column.choice("hold", label, pauses, hold, several=True)
        if pauses:
            first = None if cue.advances else cue.continuing(self._before).first_pause
            unit = {"route": "move", "code": "line"}.get(cue.view, "expansion")
            label = f"PageDown gets there one {unit} at a time"
            advance = partial(self._change, first_pause=first)
            column.choice("advance", label, cue.advances, advance, several=True)
        if cue.view == "code" and (line := cue.line or str(self._pause).split()[0]) in LANDMARKS:
            point = partial(self._change, line="" if cue.line else line)
            column.choice(
                "line", f"Point at the “{line}” line", bool(cue.line), point, several=True
            )

    def _draw_board(self, column: Column, height: int) -> None:
        column.heading("Click tiles to point at them")
        area, controls = column.take(height), column.controls
        self._screen.draw_picture(controls, area)
        view, grid = self._context.board.view, self._context.document.grid

        def click() -> None:
            if (cell := view.cell_at(controls.painter.point(controls.pointer))) in grid:
                self._change(point=tuple(sorted({*self._cue.point} ^ {cell})))
                self._context.document.pointed = self._cue.point

        column.controls.spot(Spot("pointing", area, click))


class Authoring:
    def __init__(self, context: Context, teaching: Teaching) -> None:
        self._context, self._teaching = context, teaching

    def commands(self) -> list[Command]:
        on_a_step = partial(Command, enabled=lambda: self._teaching.bookmark)
        return [
            Command("step.add", "Add a step from this view…", partial(self._ask, False)),
            on_a_step("step.rewrite", "Rewrite this step…", partial(self._ask, True)),
            on_a_step("step.remove", "Remove this step", partial(self._write, None, True)),
            *(
                Command(
                    f"step.{name}",
                    f"Move this step {name}",
                    partial(self._move, direction),
                    enabled=partial(self._can_move, direction),
                )
                for name, direction in (("earlier", -1), ("later", 1))
            ),
        ]

    def _can_move(self, direction: int) -> bool:
        bookmark = self._teaching.bookmark
        return bool(bookmark and 0 <= bookmark.index + direction < len(bookmark.steps))

    def _move(self, direction: int) -> None:
        bookmark, level = self._teaching.bookmark, self._context.document.own
        assert bookmark
        steps, index = list(level.lesson), bookmark.index + direction
        steps.insert(index, steps.pop(bookmark.index))
        self._commit(replace(level, lesson=tuple(steps)), index)

    def _ask(self, rewriting: bool) -> None:
        context, bookmark = self._context, self._teaching.bookmark
        try:
            cue = _cue_of(context.navigator.screen)
            for name in (cue.solver, cue.compare, *cue.racers):
                if name and name not in BY_NAME:
                    raise InputError(f"a lesson can show only the editor's own solvers, not {name}")
        except InputError as error:
            context.shell.show(MessageDialog("Can't make this a step", sentence(error)))
            return
        text = ""
        if bookmark and (rewriting or context.document.layer is Layer.STEP):
            cue = replace(cue, tiles=bookmark.cue.tiles)
        before = bookmark.cue if bookmark else None
        if bookmark and rewriting:
            text, old = bookmark.steps[bookmark.index].text, bookmark.cue
            cue = replace(cue, point=old.point, figures=old.figures)
            if cue.plays_the_same_as(old):
                cue = replace(cue, line=old.line)
            if old.advances and cue.plays_the_same_as(old):
                cue = replace(cue, first_pause=old.first_pause, pause=old.pause)
            earlier = bookmark.steps[: bookmark.index]
            grid = context.document.own.grid
            before = read_step(earlier[-1], grid, OVERLAYS)[0] if earlier else None
        done = partial(self._write, replacing=rewriting)

        def preview(step: Step) -> Level:
            return self._with_step(step, rewriting)[0]

        context.shell.show(
            StepDialog(context, context.navigator.screen, text, cue, done, preview, before)
        )

    def _with_step(self, step: Step | None, replacing: bool) -> tuple[Level, int]:
        """Returns the level with the step added, replaced or removed, and the step's index.

        A new step goes after the current one, or last.
        """
        document, bookmark = self._context.document, self._teaching.bookmark
        steps, level = list(document.own.lesson), document.own
        if bookmark and replacing:
            del steps[index := bookmark.index]
        else:
            index = bookmark.index + 1 if bookmark else len(steps)
        if step:
            steps.insert(index, step)
        return replace(level, lesson=tuple(steps)), max(0, min(index, len(steps) - 1))

    def _write(self, step: Step | None, replacing: bool) -> None:
        self._commit(*self._with_step(step, replacing))

    def _commit(self, level: Level, index: int) -> None:
        self._teaching.close()
        self._context.document.commit_own(level, "change to the lesson")
        self._teaching.go(index)
