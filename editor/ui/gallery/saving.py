"""Saves all the levels that the gallery shows, one file each."""

import os
from functools import partial
from itertools import count
from pathlib import Path

from editor.formats import files
from editor.game.errors import InputError
from editor.game.words import counted, file_stem
from editor.ui.common.context import Context
from editor.ui.common.file_dialogs import FolderDialog
from editor.ui.kit.commands import Command


def save_command(context: Context) -> Command:
    def ask() -> None:
        folder, save = context.session.folder, partial(_save, context)
        context.shell.show(FolderDialog("Save into a folder", folder, save, create=True))

    return Command(
        "gallery.save",
        "Save these levels…",
        ask,
        ("Ctrl+S",),
        mode="gallery",
        enabled=lambda: context.gallery.shown_indices,
    )


def _save(context: Context, folder: Path) -> None:
    """Saves the levels that pass the filter. A taken name gets a number, so no file is lost."""
    gallery, shell = context.gallery, context.shell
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
