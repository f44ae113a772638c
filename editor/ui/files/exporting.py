"""Exports a level in another format, or a picture of a level, a level set or a plot."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from editor.formats import files, page
from editor.formats.catalogue import FORMATS
from editor.formats.format import Format
from editor.game.errors import InputError
from editor.game.words import file_stem
from editor.ui.common.context import Context
from editor.ui.common.file_dialogs import SaveDialog
from editor.ui.common.waiting import wait_for
from editor.ui.files.picture_dialog import SIZES, PictureDialog
from editor.ui.kit.commands import Command
from editor.ui.kit.message import MessageDialog, sentence
from editor.workspace.editing.document import Document
from editor.workspace.generations.figures import figures_of_gallery, figures_of_lineage
from editor.workspace.jobs.worker import Task

_ANIMATIONS = {"route": "The route in Solve", "search": "The search in Solve", "race": "The race"}


class Exporting:
    def __init__(self, context: Context, slides_pdf: Callable[..., object]) -> None:
        """Takes `slides_pdf` from the window, since drawing a lesson needs every mode."""
        self._context, self._slides_pdf = context, slides_pdf

    def commands(self) -> list[Command]:
        exports = [
            Command(f"export.{name}", f"{form.title} ({form.suffix})…", partial(self._export, form))
            for name, form in FORMATS.items()
            if name not in ("level", "pack", "html")
        ]
        return [
            Command("export.html", f"{page.FORMAT.title} (.html)…", self._export_page),
            *exports,
            Command("export.png", "Picture (.png)…", self._ask_picture),
            Command(
                "export.figure", "Contact sheet or plot…", self._ask_figure, enabled=self._has_set
            ),
            *(
                Command(f"export.{kind}", f"{title} (.gif)…", partial(self._animate, kind))
                for kind, title in _ANIMATIONS.items()
            ),
            Command(
                "export.slides",
                "The lesson as slides (.pdf)…",
                self._ask_slides,
                enabled=lambda: self._context.navigator.subject.level.lesson,
            ),
        ]

    def _ask(self, suffix: str, chosen: Callable[[Path], object], title: str = "") -> SaveDialog:
        context, show = self._context, self._context.shell.show

        def unless_open(path: Path) -> None:
            if any(path == document.path for document in context.session.documents):
                raise InputError("it is the file of an open level; choose another name")
            chosen(path)

        ending = f"-bare{suffix}" if suffix == ".json" else suffix
        name = file_stem(title or context.navigator.subject.title) + ending
        show(dialog := SaveDialog("Export", context.session.folder, name, unless_open, show))
        return dialog

    def _export(self, form: Format) -> None:
        level = self._context.navigator.subject.level

        def write(path: Path) -> None:
            files.export([level], path, form)
            self._context.shell.notify(f"Exported {path}")

        self._ask(form.suffix, write)

    def _export_page(self) -> None:
        pack = self._context.navigator.pack_on_show()
        self._picture(Task(page.write, (pack,)), ".html", pack.name)

    def _ask_picture(self) -> None:
        from editor.drawing import export

        viewing, show = self._context.viewing, self._context.shell.show

        def chosen(_: str, tile: int | None, overlay: str) -> None:
            shot = export.Shot(self._context.navigator.subject.level, tile, painting=viewing.tile)
            self._picture(Task(export.png, (shot, overlay)), ".png")

        largest = export.LARGEST_SIDE // (max(self._context.navigator.subject.level.grid.size) + 2)
        show(PictureDialog("Export a picture", {}, largest, viewing.overlay, chosen, show))

    def _has_set(self) -> bool:
        context, lineage = self._context, self._context.generations.lineage
        if context.navigator.screen.about == "lineage":
            return bool(lineage and lineage.current)
        return context.navigator.screen.about == "level set" and bool(context.gallery.shown_indices)

    def _ask_figure(self) -> None:
        from editor.drawing.sheet import Sheet, charts_png, sheet_png

        context, show = self._context, self._context.shell.show
        lineage = (
            context.generations.lineage if context.navigator.screen.about == "lineage" else None
        )
        if lineage:
            lineage.seek(lineage.playback.index)  # This pauses, so the sheet matches the screen.

        def chosen(kind: str, tile: int | None, overlay: str) -> None:
            figures = (
                figures_of_lineage(lineage) if lineage else figures_of_gallery(context.gallery)
            )
            if kind == "sheet":
                sheet = Sheet(
                    figures.levels, figures.labels, overlay, tile, painting=context.viewing.tile
                )
                self._picture(Task(sheet_png, (sheet,)), ".png", figures.sheet_name)
            elif kind == "plot":
                task = Task(charts_png, (figures.charts, figures.caption))
                self._picture(task, ".png", figures.plot_name)
            else:
                self._ask(".csv", partial(self._write, data=figures.table), figures.plot_name)

        kinds = {
            "sheet": f"Contact sheet of {'this generation' if lineage else 'these levels'} (.png)",
            "plot": f"The {'curves' if lineage else 'scatter plot'} (.png)",
            "table": f"The data of the {'curves' if lineage else 'scatter plot'} (.csv)",
        }
        show(PictureDialog("Export a figure", kinds, max(SIZES), "none", chosen, show))

    def _write(self, path: Path, data: bytes) -> None:
        files.write(path, data)
        way_back = ". Paste the codes that its players send you." if path.suffix == ".html" else ""
        self._context.shell.notify(f"Exported {path}{way_back}")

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
        self._picture(tasks[kind], ".gif")

    def _ask_slides(self) -> None:
        navigator, light = self._context.navigator, self._context.settings.light_theme
        task = Task(self._slides_pdf, (navigator.own_level, navigator.subject.title, light))
        self._picture(task, ".pdf")

    def _picture(self, task: Task, suffix: str, title: str = "") -> None:
        """Runs a task that returns a file's bytes, alone or with a list of their flaws."""

        def store(path: Path, made: bytes | tuple[bytes, list[str]]) -> None:
            data, flaws = made if isinstance(made, tuple) else (made, [])
            try:
                self._write(path, data)
            except InputError as error:
                dialog.reopen(error)
                self._context.shell.show(dialog)
                return
            if flaws:
                text = "\n".join(map(sentence, flaws))
                self._context.shell.show(MessageDialog(f"Exported {path.name}, with gaps", text))

        def draw(path: Path) -> None:
            done = partial(store, path)
            wait_for(self._context, f"Making {path.name}", done, task.function, *task.arguments)

        dialog = self._ask(suffix, draw, title)
