"""Exports a level in another format, or a picture of a level, a level set or a plot."""

from functools import partial
from pathlib import Path

from editor.formats import files
from editor.formats.catalogue import FORMATS
from editor.formats.format import Format
from editor.ui.common.context import Context
from editor.ui.common.exporter import Exporter
from editor.ui.files.picture_dialog import SIZES, PictureDialog
from editor.ui.kit.commands import Command
from editor.workspace.editing.document import Document
from editor.workspace.jobs.worker import Task

_ANIMATIONS = {"route": "The route in Solve", "search": "The search in Solve", "race": "The race"}


class Exporting:
    def __init__(self, context: Context) -> None:
        self._context, self._exporter = context, Exporter(context)

    def commands(self) -> list[Command]:
        exports = [
            Command(f"export.{name}", f"{form.title} ({form.suffix})…", partial(self._export, form))
            for name, form in FORMATS.items()
            if name != "level" and not form.write_pack
        ]
        return [
            *exports,
            Command("export.png", "Picture (.png)…", self._ask_picture),
            Command(
                "export.set",
                "Contact sheet or plot…",
                self._ask_set_export,
                enabled=lambda: self._context.navigator.screen.level_set_export,
            ),
            *(
                Command(f"export.{kind}", f"{title} (.gif)…", partial(self._animate, kind))
                for kind, title in _ANIMATIONS.items()
            ),
        ]

    def _export(self, form: Format) -> None:
        level = self._context.navigator.subject.level

        def write(path: Path) -> None:
            files.export([level], path, form)
            self._context.shell.notify(f"Exported {path}")

        self._exporter.ask(form.suffix, write)

    def _ask_picture(self) -> None:
        from editor.drawing import export

        viewing, show = self._context.viewing, self._context.shell.show

        level, job = self._context.navigator.subject.level, self._context.scheduler.new_job()

        def recipe(_: str, tile: int | None, overlay: str) -> Task:
            return Task(export.png, (export.Shot(level, tile, painting=viewing.tile), overlay))

        def chosen(_: str, task: Task | None) -> None:
            assert task
            self._exporter.make(task, ".png")

        title, largest = "Export a picture", export.LARGEST_SIDE // (max(level.grid.size) + 2)
        show(PictureDialog(title, {}, largest, viewing.overlay, recipe, chosen, job, show))

    def _ask_set_export(self) -> None:
        from editor.drawing.sheet import Sheet, charts_png, sheet_png

        context, show = self._context, self._context.shell.show
        collect = context.navigator.screen.level_set_export
        assert collect

        now, exporter, painting = collect(), self._exporter, context.viewing.tile

        def recipe(kind: str, tile: int | None, overlay: str) -> Task | None:
            if kind == "sheet":
                return Task(
                    sheet_png, (Sheet(now.levels, now.labels, overlay, tile, painting=painting),)
                )
            return Task(charts_png, (now.charts, now.caption)) if kind == "plot" else None

        def chosen(kind: str, task: Task | None) -> None:
            if task:
                exporter.make(task, ".png", now.sheet_name if kind == "sheet" else now.plot_name)
            else:
                exporter.ask(".csv", partial(exporter.write, data=now.table), now.plot_name)

        kinds = {
            "sheet": f"Contact sheet of {now.levels_noun} (.png)",
            "plot": f"The {now.plot_noun} (.png)",
            "table": f"The data of the {now.plot_noun} (.csv)",
        }
        title, job = "Export a sheet or plot", context.scheduler.new_job()
        show(PictureDialog(title, kinds, max(SIZES), "none", recipe, chosen, job, show))

    def _animate(self, kind: str) -> None:
        from editor.drawing import export  # Pillow is slow to import.

        viewing, subject = self._context.viewing, self._context.navigator.subject
        shot = export.Shot(subject.level, heuristic=viewing.heuristic, weight=viewing.weight)
        # The routes that were given for the open tab say nothing of a level in the gallery.
        lineup = viewing.lineup(subject if isinstance(subject, Document) else Document(shot.level))
        tasks = {
            "route": Task(export.route_gif, (shot, lineup.chosen)),
            "search": Task(export.search_gif, (shot, lineup.chosen)),
            "race": Task(export.race_gif, (shot, lineup.racers)),
        }
        self._exporter.make(tasks[kind], ".gif")
