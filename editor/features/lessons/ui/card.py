"""Draws the lesson's card above the right-hand panel. On a first start, it offers the tour."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from editor.drawing.theme import Type
from editor.features.lessons.lessons import Bookmark, problem_in_step
from editor.features.lessons.ui.teaching import Teaching
from editor.ui.common.context import Context
from editor.ui.kit.column import PAD, ROW, Column, Scroller, cut_left, cut_right, split
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.workspace.editing.layers import Layer

_OFFER = "New here? A one-minute tour shows what the editor can do."
_FRAME_HEIGHT = 2 * PAD + 24 + 8 + ROW
_SWITCH_HEIGHT = 30


class LessonCard:
    def __init__(self, context: Context, teaching: Teaching) -> None:
        self._context, self._teaching = context, teaching
        self._scroller = Scroller("lesson")
        self._shown: Bookmark | None = None

    def draw(self, controls: Controls, layout: Layout) -> Layout:
        """Draws the card, and returns the layout with what is left of the right-hand panel."""
        bookmark = self._teaching.bookmark
        if not bookmark and self._context.settings.tour_offered:
            return layout
        if bookmark is not self._shown:
            self._shown, self._scroller.offset = bookmark, 0
        painter, theme, side = controls.painter, controls.theme, layout.right
        text = bookmark.steps[bookmark.index].text if bookmark else _OFFER
        problems = (
            [problem_in_step(bookmark.index, each) for each in bookmark.problems]
            if bookmark
            else []
        )
        width = side.width - 2 * PAD
        lines = sum(len(painter.wrap(each, Type.BODY, width)) for each in (text, *problems))
        frame = _FRAME_HEIGHT + (_SWITCH_HEIGHT if self._teaching.offers_layers else 0)
        height = min(side.height // 2, frame + lines * Type.BODY.line_height)
        box = Rect(side.topleft, (side.width, height))
        painter.box(box, theme.raised)
        painter.box(Rect(box.left, box.bottom - 2, box.width, 2), theme.accent)
        column = Column(controls, box.inflate(-2 * PAD, -2 * PAD))
        header = column.heading(
            f"Step {bookmark.index + 1} of {len(bookmark.steps)}" if bookmark else "Welcome"
        )
        with self._scroller.column(controls, column.take(height - frame, 8), 0) as words:
            for problem in problems:
                words.text(problem, colour=theme.bad)
            words.text(text)
        if self._teaching.offers_layers:
            self._draw_layer_switch(controls, column.take(_SWITCH_HEIGHT))
        left, right = split(column.take(ROW), 2, 8)
        if bookmark:
            self._draw_buttons(controls, bookmark, header, left, right)
        else:
            decline = partial(setattr, self._context.settings, "tour_offered", True)
            controls.button("tour.decline", left, decline, "No thanks", look="flat")
            controls.command("tour", right, "Take the tour", "primary")
        top = box.bottom
        if self._teaching.hides_figures:
            below = Column(controls, Rect(side.left + PAD, top + PAD, width, ROW))
            below.note("This step hides the figures. Go on, or close the lesson, to see them.")
            top = side.bottom
        return replace(layout, right=Rect(side.left, top, side.width, side.bottom - top))

    def _draw_layer_switch(self, controls: Controls, row: Rect) -> None:
        command, current = controls.commands["step.layer"], self._context.document.layer
        label = cut_left(row, controls.painter.width_of("Paint on"), 12)
        at = label.left, label.top + 12
        controls.painter.text("Paint on", at, colour=controls.theme.muted)
        tips = {
            Layer.LEVEL: "Edit the level, which every step shows",
            Layer.STEP: "Edit the tiles that only this step has",
        }

        def choose(layer: Layer) -> None:
            if layer is not self._context.document.layer:
                controls.commands.run(command)

        for layer, tip in tips.items():
            place = cut_left(row, controls.painter.width_of(layer.value) + 30, 12)
            Column(controls, place).choice(
                f"layer.{layer.name.lower()}",
                layer.value,
                layer is current,
                partial(choose, layer),
                f"{tip} ({command.shortcut})",
            )

    def _draw_buttons(
        self, controls: Controls, bookmark: Bookmark, header: Rect, left: Rect, right: Rect
    ) -> None:
        controls.command("lesson.close", cut_right(header, 22), look="flat", icon="cross")
        controls.command("lesson.back", left, "Back", "flat")
        last = bookmark.index + 1 == len(bookmark.steps)
        label = "Next"
        if last:
            label = "Next lesson" if bookmark.lesson_after else "Done"
        controls.command("lesson.next", right, label, "primary")
