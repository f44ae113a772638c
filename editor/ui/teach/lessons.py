"""Lessons in the window, and the tour, which is one."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from editor.drawing.overlays import OVERLAYS
from editor.drawing.theme import Type
from editor.formats import files
from editor.game.errors import InputError
from editor.resources import resource_folder
from editor.ui.common.context import Context
from editor.ui.kit.column import PAD, ROW, Column, Scroller, cut_right, split
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.workspace.document import Document
from editor.workspace.lessons import Bookmarks, set_up, shipped_lessons
from editor.workspace.session import shipped_document
from editor.workspace.viewing import Viewing

_OFFER = "New here? A one-minute tour shows what the editor can do."
_FRAME_HEIGHT = 2 * PAD + 24 + 8 + ROW


class Teaching:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._bookmarks = Bookmarks()
        self._scroller = Scroller("lesson")

    @property
    def place(self) -> tuple[int, int] | None:
        """The step on show, from 0, and how many there are."""
        document = self._context.document
        if (index := self._bookmarks[document]) is None:
            return None
        lesson, browsing = document.level.lesson, self._context.shell.mode == "gallery"
        return (
            None
            if browsing and lesson[index].options.get("mode") != "gallery"
            else (index, len(lesson))
        )

    @property
    def caption(self) -> str:
        return self._context.document.level.lesson[self.place[0]].text if self.place else ""

    def commands(self) -> list[Command]:
        context = self._context
        return [
            Command("tour", "Take the tour", self._tour),
            *(
                Command(
                    f"lessons.{number}", f"Lesson {number}: {title}", partial(self._teach, name)
                )
                for number, (name, title) in enumerate(shipped_lessons().items(), 1)
            ),
            Command(
                "lesson.next",
                "Next caption",
                partial(self._turn, 1),
                ("PageDown", "Enter", "Ctrl+Right"),
                enabled=lambda: self.place,
                priority=1,
            ),
            Command(
                "lesson.back",
                "Previous caption",
                partial(self._turn, -1),
                ("PageUp", "Shift+Enter", "Ctrl+Left"),
                enabled=lambda: self.place and self.place[0],
            ),
            Command(
                "lesson.start",
                "Start this level's lesson",
                context.navigator.with_tab(partial(self._go, 0)),
                enabled=lambda: context.navigator.subject.level.lesson,
            ),
        ]

    def _teach(self, name: str) -> None:
        self._context.navigator.edit(shipped_document(name))
        self._go(0)

    def _tour(self) -> None:
        self._context.settings.tour_offered = True
        document = shipped_document()
        tour = files.load(resource_folder("assets") / "tour.json").level
        self._context.navigator.edit(
            Document(replace(document.level, name=tour.name, lesson=tour.lesson))
        )
        self._go(0)

    def _turn(self, steps: int) -> None:
        """A presentation stops at its last caption, since a remote can't start it again."""
        if not (place := self.place):
            return
        if place[0] + steps < place[1] or not self._context.shell.presenting:
            self._go(place[0] + steps)

    def _go(self, index: int | None) -> None:
        context, lesson = self._context, self._context.document.level.lesson
        self._bookmarks[context.document], self._scroller.offset = index, 0
        context.document.lesson_due = False
        if index is not None and index < len(lesson):
            try:
                modes, overlays = context.shell.modes, tuple(OVERLAYS)
                context.shell.switch(set_up(lesson[index], context.viewing, modes, overlays))
            except InputError as error:
                context.shell.notify(f"Step {index + 1} of the lesson: {error}")
        else:
            context.viewing.overlay = Viewing().overlay  # A lesson may have hidden it.

    def update(self) -> None:
        document = self._context.document
        if document.lesson_due and document.level.lesson:
            self._go(0)

    def draw(self, controls: Controls, layout: Layout) -> Layout:
        """Returns the layout without the room that it took from the right-hand panel."""
        if not self.place and self._context.settings.tour_offered:
            return layout
        painter, theme, side, text = (
            controls.painter,
            controls.theme,
            layout.right,
            self.caption or _OFFER,
        )
        lines = len(painter.wrap(text, Type.BODY, side.width - 2 * PAD))
        box = Rect(
            side.topleft,
            (side.width, min(side.height // 2, _FRAME_HEIGHT + lines * Type.BODY.line_height)),
        )
        painter.box(box, theme.raised)
        painter.box(Rect(box.left, box.bottom - 2, box.width, 2), theme.accent)
        column = Column(controls, box.inflate(-2 * PAD, -2 * PAD))
        header = column.heading(
            f"Step {self.place[0] + 1} of {self.place[1]}" if self.place else "Welcome"
        )
        with self._scroller.column(
            controls, column.take(box.height - _FRAME_HEIGHT, 8), 0
        ) as words:
            words.text(text)
        left, right = split(column.take(ROW), 2, 8)
        if self.place:
            controls.button(
                "lesson.close",
                cut_right(header, 22),
                partial(self._go, None),
                icon="cross",
                look="flat",
                tip="Close the lesson",
            )
            controls.command("lesson.back", left, "Back", "flat")
            controls.command(
                "lesson.next",
                right,
                "Next" if self.place[0] + 1 < self.place[1] else "Done",
                "primary",
            )
        else:
            decline = partial(setattr, self._context.settings, "tour_offered", True)
            controls.button("tour.decline", left, decline, "No thanks", look="flat")
            controls.command("tour", right, "Take the tour", "primary")
        return replace(layout, right=Rect(box.bottomleft, (side.width, side.height - box.height)))
