"""Exports a level in another format, or a picture of a level, a level set or a plot."""

from functools import partial
from pathlib import Path

from editor.formats import files
from editor.formats.catalogue import FORMATS
from editor.formats.format import Format
from editor.game.words import counted
from editor.ui.common.context import Context
from editor.ui.common.exporter import Exporter
from editor.ui.files.picture_dialog import SIZES, PictureDialog
from editor.ui.kit.commands import Command
from editor.workspace.editing.document import Document
from editor.workspace.jobs.worker import Task

_ANIMATIONS = {"route": "The route in Solve", "search": "The search in Solve", "race": "The race"}


class Exporting:
    def __init__(self, context: Context) -> None:
        self._context = context

    @property
    def _exporter(self) -> Exporter:
        """Returns an exporter of the one level on show."""
        subject = self._context.navigator.subject
        if isinstance(subject, Document) and subject.pack:
            return Exporter(self._context, f"1 level of the pack's {len(subject.pack.documents)}")
        return Exporter(self._context, "1 level")

    def commands(self) -> list[Command]:
        exports = [
            Command(f"export.{name}", f"{form.title} ({form.suffix})…", partial(self._export, form))
            for name, form in FORMATS.items()
            if name != "level" and not form.write_pack
        ]
        return [
            *exports,
            Command("export.level", "The level alone (.json)…", self._export_alone),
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
            self._exporter.announce(path)

        self._exporter.ask("-bare.json" if form.suffix == ".json" else form.suffix, write)

    def _export_alone(self) -> None:
        """Writes the whole level, with its notes and lesson, as a file of its own."""
        level = self._context.navigator.own_level

        def write(path: Path) -> None:
            files.save(level, path)
            self._exporter.announce(path)

        self._exporter.ask(".json", write)

    def _ask_picture(self) -> None:
        from editor.drawing import export

        viewing, show = self._context.viewing, self._context.shell.show

        def chosen(_: str, tile: int | None, overlay: str) -> None:
            shot = export.Shot(self._context.navigator.subject.level, tile, painting=viewing.tile)
            self._exporter.make(Task(export.png, (shot, overlay)), ".png")

        largest = export.LARGEST_SIDE // (max(self._context.navigator.subject.level.grid.size) + 2)
        show(PictureDialog("Export a picture", {}, largest, viewing.overlay, chosen, show))

    def _ask_set_export(self) -> None:
        from editor.drawing.sheet import Sheet, charts_png, sheet_png

        context, show = self._context, self._context.shell.show
        collect = context.navigator.screen.level_set_export
        assert collect

        def chosen(kind: str, tile: int | None, overlay: str) -> None:
            export = collect()
            exporter = Exporter(
                context, counted(len(export.levels), "level") if kind == "sheet" else ""
            )
            if kind == "sheet":
                sheet = Sheet(
                    export.levels, export.labels, overlay, tile, painting=context.viewing.tile
                )
                exporter.make(Task(sheet_png, (sheet,)), ".png", export.sheet_name)
            elif kind == "plot":
                task = Task(charts_png, (export.charts, export.caption))
                exporter.make(task, ".png", export.plot_name)
            else:
                exporter.ask(".csv", partial(exporter.write, data=export.table), export.plot_name)

        now = collect()
        kinds = {
            "sheet": f"Contact sheet of {now.levels_noun} (.png)",
            "plot": f"The {now.plot_noun} (.png)",
            "table": f"The data of the {now.plot_noun} (.csv)",
        }
        show(PictureDialog("Export a sheet or plot", kinds, max(SIZES), "none", chosen, show))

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
