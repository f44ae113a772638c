"""Saves the gallery's selected levels as a new pack, or saves an open pack in place."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from editor.formats import files
from editor.formats.gathering import play_warnings
from editor.formats.loaded import Pack
from editor.game.errors import InputError
from editor.game.words import counted, file_stem
from editor.ui.common.context import Context
from editor.ui.common.file_dialogs import SaveDialog
from editor.ui.kit.commands import Action, Command
from editor.ui.kit.message import Choice, MessageDialog, sentence
from editor.workspace.gallery.gallery import level_set_of_pack
from editor.workspace.storage.packing import PackFile


def save_failure(path: Path, error: InputError, comfort: str, save_as: Action) -> MessageDialog:
    """Returns the dialog for a failed save. `comfort` is a clause that says what is still safe."""
    choices = [Choice("Cancel"), Choice("Save elsewhere…", save_as)]
    text = f"{sentence(error)} {comfort}, and no file was changed."
    return MessageDialog(f"Can't save {path.name}", text, choices)


class PackSaving:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._gallery, self._shell = context.gallery, context.shell

    @property
    def in_charge(self) -> bool:
        """Returns whether Save and Save as apply to the pack instead of the current tab."""
        return self._context.navigator.screen.about == "level set" and self._gallery.packing.active

    def commands(self) -> list[Command]:
        command = partial(
            Command, mode="gallery", enabled=lambda: self.in_charge, while_typing=True, priority=1
        )
        return [
            command("pack.save", "Save the pack", self.save, ("Ctrl+S",)),
            command("pack.save_as", "Save the pack as…", self.save_as, ("Ctrl+Shift+S",)),
        ]

    def save(self, agreed: bool = False) -> None:
        """Saves in place. It asks about losses, and asks again if the file changes meanwhile."""
        packing = self._gallery.packing
        if not (packing.file and packing.file.in_place):
            self.save_as()
            return
        path = packing.file.path
        try:
            # A file that is gone has no changes to lose.
            changed = os.path.lexists(path) and self._gallery.read_again(path, by_others=True)
            if not (packing.file.in_place and packing.chosen):
                self.save_as()
            elif (changed or not agreed) and (losses := "\n".join(self._losses(packing.file))):
                overwrite = Choice("Overwrite", partial(self.save, agreed=True))
                choices = [overwrite, Choice("Cancel"), Choice("Save as…", self.save_as)]
                self._shell.show(MessageDialog(f"Overwrite {path.name}?", losses, choices))
            else:
                self._write(path)
        except InputError as error:
            comfort = "The levels are still in the gallery"
            self._shell.show(save_failure(path, error, comfort, self.save_as))

    def _losses(self, file: PackFile) -> Iterator[str]:
        packing = self._gallery.packing
        if packing.conflicted and packing.rearranged:
            yield (
                "Another program has changed the pack. Its levels are taken as they are now, "
                "but your order replaces theirs."
            )
        if left_out := len(file.pack.levels) - len(packing.chosen):
            yield f"{counted(left_out, 'level')} that you took out will be lost."

    def save_as(self) -> None:
        packing, show = self._gallery.packing, self._shell.show
        if not packing.chosen:
            show(MessageDialog("Can't save the pack", "A pack needs at least one level."))
            return
        folder = self._context.session.folder
        if packing.file and packing.file.in_place:
            folder = packing.file.path.parent
        name = file_stem(packing.name or "pack")
        show(SaveDialog("Save the pack", folder, f"{name}.json", self._write, show))

    def _write(self, path: Path) -> None:
        """Writes the selected levels as a pack. Raises InputError if that fails."""
        gallery, packing = self._gallery, self._gallery.packing
        gallery.check_pack_file()  # The file may have changed while the Save dialog was open.
        entries = [gallery.level_set.entries[index] for index in packing.chosen]
        if packing.file:
            levels = tuple(found.level for found in entries)
            pack = replace(packing.file.pack, levels=levels, name=packing.name)
        else:
            pack = Pack(tuple(found.named_level for found in entries), packing.name or path.stem)
        written, gallery.newest_pack = files.save_pack(pack, path), path
        if packing.file:
            gallery.show_saved(level_set_of_pack(written, path))
        else:
            gallery.saved.update(packing.chosen)
            gallery.read_again(path)  # The pack may have replaced a file that the gallery shows.
            packing.mark_saved()
        self._context.settings.note_opened(path)
        self._shell.notify(f"Saved a pack of {counted(len(entries), 'level')} as {path}")
        if warnings := "\n".join(map(sentence, play_warnings(entries))):
            self._shell.show(MessageDialog("Saved, but not every level can be played", warnings))
