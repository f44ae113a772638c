"""Generating levels, and saving a gallery's worth of them."""

import os
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

from editor.design.generate import Generated, Order, growing_batch
from editor.formats import files
from editor.formats.gathering import Found
from editor.game.errors import InputError
from editor.game.words import counted, file_stem
from editor.ui.commands import Command
from editor.ui.context import Context
from editor.ui.dialogs.browser import FolderDialog
from editor.ui.dialogs.generate import GenerateDialog
from editor.ui.dialogs.message import MessageDialog, sentence
from editor.workspace.document import Document
from editor.workspace.gallery import Exhibit


class BatchActions:
    def __init__(self, context: Context, chance: Random) -> None:
        self._context = context
        self._chance = chance

    def commands(self) -> list[Command]:
        context, show = self._context, self._context.shell.show
        return [
            Command(
                "level.generate",
                "Generate levels…",
                lambda: show(
                    GenerateDialog(context.document.level, self._chance, self._generate, show)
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
                mode="gallery",
                enabled=lambda: context.gallery.order,
            ),
        ]

    def _generate(self, order: Order) -> None:
        def progress(batch: tuple[Generated, ...]) -> tuple[str, float]:
            return f"{len(batch)} of {order.count} made and checked", len(batch) / order.count

        self._context.wait(
            "Generating",
            lambda batch: self._show(order, batch),
            growing_batch,
            order,
            progress=progress,
        )

    def _show(self, order: Order, batch: tuple[Generated, ...]) -> None:
        if len(batch) == 1:
            document = Document(batch[0].level, remark=batch[0].miss)
            document.mark_unsaved()
            self._context.edit(document)
            return
        entries = tuple(Found(each.level, remark=each.miss) for each in batch)
        remark = f"{order.variant.name}, seed {order.seed}. They are not saved yet."
        self._context.exhibit(Exhibit("Generated", entries, remark, unsaved=True))

    def _save(self, folder: Path) -> None:
        """Those that pass the filter. A taken name gets a number, so nothing is replaced."""
        gallery, shell = self._context.gallery, self._context.shell
        saved = 0
        try:
            files.make_folder(folder)
            for index in gallery.order:
                found = gallery.exhibit.entries[index]
                stem = file_stem(found.title)
                names = (f"{stem}{f'-{n}' * (n > 1)}.json" for n in count(1))
                files.save(
                    found.level, folder / next(n for n in names if not os.path.lexists(folder / n))
                )
                saved += 1
        except InputError as error:
            shell.show(MessageDialog(f"Stopped after {counted(saved, 'level')}", sentence(error)))
        else:
            gallery.exhibit = replace(
                gallery.exhibit,
                unsaved=False,
                remark=f"Saved {counted(saved, 'level')} in {folder}",
            )
