"""Puts lessons in the window: their commands, their card, and presenting."""

from editor.features.lessons.ui.authoring import Authoring
from editor.features.lessons.ui.card import LessonCard
from editor.features.lessons.ui.presentation import Presentation
from editor.features.lessons.ui.teaching import Teaching
from editor.ui.common.context import Context
from editor.ui.common.exporter import Exporter
from editor.ui.common.plugin import Plugin
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.workspace.jobs.worker import Task


class Lessons(Plugin):
    def __init__(self, context: Context) -> None:
        self._context, self._teaching = context, context.shared(Teaching)
        self._card = LessonCard(context, self._teaching)

    def commands(self) -> list[Command]:
        context, shell = self._context, self._context.shell
        return [
            Command(
                "present",
                "Present in full screen",
                self._present,
                ("F5", "Ctrl+P"),
                checked=lambda: shell.presenting,
            ),
            *self._teaching.commands(),
            *Authoring(context, self._teaching).commands(),
            Command(
                "export.slides",
                "The lesson as slides (.pdf)…",
                self._export_slides,
                enabled=lambda: context.navigator.subject.level.lesson,
            ),
        ]

    def _present(self) -> None:
        self._context.shell.presenting = not self._context.shell.presenting

    def _export_slides(self) -> None:
        from editor.features.lessons.ui.slides import slides_pdf  # Pillow is slow to import.

        navigator, light = self._context.navigator, self._context.settings.light_theme
        task = Task(slides_pdf, (navigator.own_level, navigator.subject.title, light))
        Exporter(self._context).make(task, ".pdf")

    def update(self) -> None:
        self._teaching.update()

    def draw_card(self, controls: Controls, layout: Layout) -> Layout:
        return self._card.draw(controls, layout)

    def draw_presentation(self, controls: Controls) -> None:
        self._context.shared(Presentation).draw(controls, self._context.navigator.screen)
