"""Writing the level in another format, or as a picture."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from editor.formats import files
from editor.formats.writing import FORMATS, Format
from editor.game.errors import InputError
from editor.game.words import file_stem
from editor.ui.common.context import Context
from editor.ui.common.file_dialogs import SaveDialog
from editor.ui.common.waiting import wait_for
from editor.ui.kit.commands import Command
from editor.workspace.worker import Task


class Exporting:
    def __init__(self, context: Context) -> None:
        self._context = context

    def commands(self) -> list[Command]:
        exports = [
            Command(f"export.{name}", f"{form.title} ({form.suffix})…", partial(self._export, form))
            for name, form in FORMATS.items()
            if name not in ("level", "pack")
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
                "The search in Solve (.gif)…",
                partial(self._picture, "search", ".gif"),
            ),
            Command("export.race", "The race (.gif)…", partial(self._picture, "race", ".gif")),
        ]

    def _ask(self, suffix: str, chosen: Callable[[Path], object]) -> SaveDialog:
        context, show = self._context, self._context.shell.show

        def unless_open(path: Path) -> None:
            if any(path == document.path for document in context.session.documents):
                raise InputError("it is the file of an open level; choose another name")
            chosen(path)

        ending = f"-bare{suffix}" if suffix == ".json" else suffix
        name = file_stem(context.navigator.subject.title) + ending
        show(dialog := SaveDialog("Export", context.session.folder, name, unless_open, show))
        return dialog

    def _export(self, form: Format) -> None:
        level = self._context.navigator.subject.level

        def write(path: Path) -> None:
            files.export([level], path, form)
            self._context.shell.notify(f"Exported {path}")

        self._ask(form.suffix, write)

    def _picture(self, kind: str, suffix: str) -> None:
        task, shell = self._drawing(kind), self._context.shell

        def store(path: Path, data: bytes) -> None:
            try:
                files.write(path, data)
            except InputError as error:
                dialog.reopen(error)
                shell.show(dialog)
            else:
                shell.notify(f"Exported {path}")

        def draw(path: Path) -> None:
            done = partial(store, path)
            wait_for(self._context, f"Drawing {path.name}", done, task.function, *task.arguments)

        dialog = self._ask(suffix, draw)

    def _drawing(self, kind: str) -> Task:
        from editor.drawing import export  # Pillow is slow to import.

        viewing, level = self._context.viewing, self._context.navigator.subject.level
        shot = export.Shot(
            level, heuristic=viewing.heuristic, weight=viewing.weight, painting=viewing.tile
        )
        lineup = viewing.lineup(self._context.document)
        tasks = {
            "png": Task(export.png, (shot, viewing.overlay)),
            "route": Task(export.route_gif, (shot, lineup.chosen)),
            "search": Task(export.search_gif, (shot, lineup.chosen)),
            "race": Task(export.race_gif, (shot, lineup.racers)),
        }
        return tasks[kind]
