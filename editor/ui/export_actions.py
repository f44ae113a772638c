"""Writing the level in another format, or as a picture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from editor.analysis.solvers import BENCHMARK, METHODS
from editor.formats import files
from editor.formats.writing import FORMATS, Format
from editor.game.errors import InputError
from editor.game.words import file_stem
from editor.ui.commands import Action, Command
from editor.ui.context import Context
from editor.ui.dialogs.browser import SaveDialog
from editor.ui.dialogs.message import MessageDialog, sentence
from editor.workspace.viewing import OWN_RUN
from editor.workspace.worker import Task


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

    def _ask(self, suffix: str, chosen: Callable[[Path], object]) -> None:
        context, show = self._context, self._context.shell.show

        def unless_open(path: Path) -> None:
            if any(path == document.path for document in context.session.documents):
                self._refuse(path, "it is the file of an open level; choose another name")
            else:
                chosen(path)

        name = file_stem(context.document.title) + "-bare" * (suffix == ".json") + suffix
        show(SaveDialog("Export", context.session.folder, name, unless_open, show))

    def _refuse(self, path: Path, cause: object) -> None:
        self._context.shell.show(MessageDialog(f"Can't write {path.name}", sentence(cause)))

    def _attempt(self, path: Path, write: Action) -> None:
        try:
            write()
        except InputError as error:
            self._refuse(path, error)
        else:
            self._context.shell.notify(f"Exported {path}")

    def _export(self, form: Format) -> None:
        def write(path: Path) -> None:
            self._attempt(path, partial(files.export, [self._context.document.level], path, form))

        self._ask(form.suffix, write)

    def _picture(self, kind: str, suffix: str) -> None:
        task = self._drawing(kind)

        def draw(path: Path) -> None:
            def store(data: bytes) -> None:
                self._attempt(path, partial(files.write, path, data))

            self._context.wait(f"Drawing {path.name}", store, task.function, *task.arguments)

        self._ask(suffix, draw)

    def _drawing(self, kind: str) -> Task:
        from editor.drawing import export  # Pillow is slow to import.

        viewing, shot = self._context.viewing, export.Shot(self._context.document.level)
        solver = viewing.solver
        if kind == "png":
            return Task(export.png, (shot, viewing.overlay))
        if kind == "race":
            return Task(export.race_gif, (shot, viewing.racers))
        if kind == "search":
            return Task(export.search_gif, (shot, solver if viewing.recordable else BENCHMARK))
        if solver == OWN_RUN and (run := viewing.own_run_on(shot.level.grid)):
            return Task(export.route_gif, (shot, run.moves))
        return Task(export.solver_gif, (shot, solver if solver in METHODS else BENCHMARK))
