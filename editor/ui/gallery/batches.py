"""Provides the commands that generate levels and save all those in the gallery."""

import os
from functools import partial
from itertools import count
from pathlib import Path

from editor.design.generate import Generated, Order, growing_batch
from editor.formats import files
from editor.formats.gathering import SourcedLevel
from editor.game.errors import InputError
from editor.game.words import counted, file_stem
from editor.ui.common.context import Context
from editor.ui.common.file_dialogs import FolderDialog
from editor.ui.common.waiting import wait_for
from editor.ui.gallery.generate_dialog import GenerateDialog
from editor.ui.kit.commands import Command
from editor.workspace.editing.document import Document
from editor.workspace.gallery.gallery import LevelSet


class Batches:
    def __init__(self, context: Context) -> None:
        self._context = context

    def commands(self) -> list[Command]:
        context, show = self._context, self._context.shell.show
        return [
            Command(
                "level.generate",
                "Generate levels…",
                lambda: show(
                    GenerateDialog(context.document.level, context.chance, self._generate)
                ),
                ("Ctrl+G",),
            ),
            Command(
                "gallery.save",
                "Save these levels…",
                lambda: show(
                    FolderDialog(
                        "Save into a folder", context.session.folder, self._save, create=True
                    )
                ),
                ("Ctrl+S",),
                mode="gallery",
                enabled=lambda: context.gallery.shown_indices,
            ),
        ]

    def _generate(self, order: Order) -> None:
        def progress(batch: tuple[Generated, ...]) -> tuple[str, float]:
            return f"{len(batch)} of {order.count} made and checked", len(batch) / order.count

        def begin() -> None:
            done = partial(self._show, order)
            wait_for(self._context, "Generating", done, growing_batch, order, progress=progress)

        # The question comes first, since afterwards either answer would lose one of two batches.
        if order.count > 1:
            self._context.navigator.confirm_leaving_set(begin)
        else:
            begin()

    def _show(self, order: Order, batch: tuple[Generated, ...]) -> None:
        if len(batch) == 1:
            document = Document(batch[0].level, remark=batch[0].miss)
            document.mark_unsaved()
            self._context.navigator.edit(document)
            return
        entries = tuple(SourcedLevel(each.level, remark=each.miss) for each in batch)
        facts = order.variant.name, order.difficulty, f"seed {order.seed}."
        remark = ", ".join(filter(None, facts))
        self._context.navigator.replace_level_set(
            LevelSet("Generated", entries, remark, fileless=True)
        )

    def _save(self, folder: Path) -> None:
        """Saves the levels that pass the filter. A taken name gets a number, so no file is lost."""
        gallery, shell = self._context.gallery, self._context.shell
        saved = 0
        try:
            files.make_folder(folder)
            for index in gallery.shown_indices:
                found = gallery.level_set.entries[index]
                files.save(found.level, _free_path(folder, file_stem(found.title)))
                gallery.saved.add(index)
                saved += 1
        except InputError as error:
            raise InputError(f"stopped after {counted(saved, 'level')}: {error}") from None
        shell.notify(f"Saved {counted(saved, 'level')} in {folder}")


def _free_path(folder: Path, stem: str) -> Path:
    paths = (folder / (f"{stem}-{n}.json" if n > 1 else f"{stem}.json") for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))
