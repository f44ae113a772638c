"""Writing the level in another format, or as a picture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from editor.analysis.solvers import BENCHMARK, METHODS
from editor.formats import files
from editor.formats.writing import FORMATS, Format
from editor.game.errors import InputError
from editor.game.words import file_stem
from editor.ui.commands import Command
from editor.ui.context import Context
from editor.ui.dialogs.browser import SaveDialog
from editor.ui.dialogs.message import MessageDialog, sentence
from editor.workspace.viewing import OWN_RUN


class ExportActions:
    def __init__(self, context: Context) -> None:
        self._context = context

    def commands(self) -> list[Command]:
        exports = [
            Command(f"export.{name}", f"{form.title} ({form.suffix})…", partial(self._export, form))
            for name, form in FORMATS.items()
            if name != "level"
        ]
        return [
            *exports,
            Command(
                "export.png",
                "Picture with the overlay (.png)…",
                partial(self._picture, "png", ".png"),
            ),
            Command(
                "export.route",
                "The route in Solve (.gif)…",
                partial(self._picture, "route", ".gif"),
            ),
            Command(
                "export.search",
                "The benchmark's search (.gif)…",
                partial(self._picture, "search", ".gif"),
            ),
            Command("export.race", "The race (.gif)…", partial(self._picture, "race", ".gif")),
        ]

    def _ask(self, suffix: str, write: Callable[[Path], object]) -> None:
        context = self._context

        def attempt(path: Path) -> None:
            try:
                if any(path == document.path for document in context.session.documents):
                    raise InputError("it is the file of an open level; choose another name")
                write(path)
            except InputError as error:
                context.shell.show(MessageDialog(f"Can't write {path.name}", sentence(error)))

        name = file_stem(context.document.title) + "-bare" * (suffix == ".json") + suffix
        context.shell.show(
            SaveDialog("Export", context.session.folder, name, attempt, context.shell.show)
        )

    def _export(self, form: Format) -> None:
        def write(path: Path) -> None:
            files.export([self._context.document.level], path, form)
            self._context.shell.notify(f"Exported {path}")

        self._ask(form.suffix, write)

    def _picture(self, kind: str, suffix: str) -> None:
        from editor.drawing import export  # Pillow is slow to import.

        context, viewing = self._context, self._context.viewing
        shot, solver = export.Shot(context.document.level), viewing.solver
        recordable = solver in METHODS and not METHODS[solver].style
        own_run = (
            viewing.own_run if viewing.own_run and viewing.own_run.grid == shot.level.grid else None
        )

        def draw(path: Path) -> None:
            def store(data: bytes) -> None:
                try:
                    files.write(path, data)
                    context.shell.notify(f"Exported {path}")
                except InputError as error:
                    context.shell.show(MessageDialog(f"Can't write {path.name}", sentence(error)))

            wait = partial(context.wait, f"Drawing {path.name}", store)
            if kind == "png":
                wait(export.png, shot, viewing.overlay)
            elif kind == "race":
                wait(export.race_gif, shot, viewing.racers)
            elif kind == "search":
                wait(export.search_gif, shot, solver if recordable else BENCHMARK)
            elif solver == OWN_RUN and own_run:
                wait(export.route_gif, shot, own_run.moves)
            else:
                wait(export.solver_gif, shot, solver if solver in METHODS else BENCHMARK)

        self._ask(suffix, draw)
