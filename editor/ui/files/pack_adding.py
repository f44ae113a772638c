"""Adds the level on show to a pack's file, wherever that is, or begins a new pack with it."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from editor.formats import files
from editor.formats.loaded import Pack
from editor.game.errors import InputError
from editor.game.level import Level
from editor.game.words import counted, unused_name
from editor.ui.common.context import Context
from editor.ui.common.file_dialogs import SaveDialog
from editor.ui.kit.message import Choice, MessageDialog, sentence
from editor.workspace.editing.session import saves_in_place


class _PackDialog(SaveDialog):
    verb, placeholder, replaces = "Add", "A pack, or the name of a new one", False


def ask_for_a_pack(context: Context) -> None:
    newest, show = context.gallery.newest_pack, context.shell.show
    level = replace(context.navigator.own_level, name=context.navigator.subject.title)

    def chosen(path: Path) -> None:
        # Among several namesakes, there is no telling which one to replace.
        if [each.name for each in _read(path).levels].count(level.name) != 1:
            _add(context, level, path, replacing=False)
            return
        answer = partial(_add_or_complain, context, level, path)
        choices = [
            Choice("Replace it", partial(answer, replacing=True)),
            Choice("Cancel"),
            Choice("Keep both", partial(answer, replacing=False)),
        ]
        text = f"It already has a level named “{level.name}”."
        show(MessageDialog(f"Replace the level in {path.name}?", text, choices))

    folder, name = (newest.parent, newest.name) if newest else (context.session.folder, "pack.json")
    show(_PackDialog("Add the level to a pack", folder, name, chosen, show))


def _read(path: Path) -> Pack:
    """Returns the pack in this file, or an empty one if there is no file. Raises InputError."""
    if not os.path.lexists(path):
        return Pack((), path.stem)
    if not (loaded := files.load(path)).pack:
        raise InputError(f"{path.name} is not a pack; choose one, or type a new name")
    if not saves_in_place(loaded, path):
        raise InputError(f"{path.name} can't be saved in place; open it, and use Save as")
    return loaded.pack


def _add(context: Context, level: Level, path: Path, replacing: bool) -> None:
    pack = _read(path)  # It may have changed while a question was open.
    names = [each.name for each in pack.levels]
    if replacing and names.count(level.name) == 1:
        at = names.index(level.name)
    else:
        at, level = len(names), replace(level, name=unused_name(level.name, names))
    levels = (*pack.levels[:at], level, *pack.levels[at + 1 :])
    files.save_pack(replace(pack, levels=levels, assumed=pack.assumed - {at}), path)
    context.gallery.newest_pack = path
    context.gallery.read_again(path)
    context.settings.note_opened(path)
    context.shell.notify(f"It is number {at + 1} of {counted(len(levels), 'level')} in {path}")


def _add_or_complain(context: Context, level: Level, path: Path, replacing: bool) -> None:
    try:
        _add(context, level, path, replacing)
    except InputError as error:
        context.shell.show(MessageDialog(f"Can't add to {path.name}", sentence(error)))
