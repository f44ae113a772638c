"""Begins a pack, and adds, moves and deletes its levels."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from editor.formats import files
from editor.formats.gathering import sourced_levels
from editor.formats.loaded import Loaded, Pack
from editor.game.errors import InputError
from editor.game.level import blank_level
from editor.game.variants import Variant
from editor.ui.common.context import Context
from editor.ui.common.file_dialogs import OpenDialog
from editor.ui.common.variant_dialog import VariantDialog
from editor.ui.kit.commands import Command, Commands
from editor.ui.kit.finder import FinderDialog
from editor.ui.kit.message import MessageDialog, sentence
from editor.workspace.editing.document import Document
from editor.workspace.editing.pack_document import PackDocument
from editor.workspace.gallery.gallery import level_set_of_pack


def documents_in(loaded: Loaded, path: Path) -> list[Document]:
    """Returns a copy of each of a file's levels, under a name that says where it came from."""
    return [
        Document(found.named_level, variant_assumed=found.variant_assumed, remark=found.remark)
        for found in sourced_levels(loaded, str(path))
    ]


class PackCommands:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._session, self._shell = context.session, context.shell
        self._navigator = context.navigator

    def commands(self) -> list[Command]:
        def command(
            name: str,
            title: str,
            act: Callable[[PackDocument], object],
            *keys: str,
            possible: Callable[[PackDocument], object] = lambda pack: True,
        ) -> Command:
            return Command(
                f"pack.{name}",
                title,
                lambda: (pack := self._session.pack) and act(pack),
                keys,
                enabled=lambda: (pack := self._navigator.pack) and possible(pack),
            )

        def stepping(
            name: str, title: str, act: Callable[[PackDocument, int], None], by: int, key: str
        ) -> Command:
            made = command(
                name,
                title,
                lambda pack: act(pack, pack.index + by),
                key,
                possible=lambda pack: 0 <= pack.index + by < len(pack.documents),
            )
            return replace(made, repeats=True)

        go_to, move_to = PackDocument.go_to, PackDocument.move_to
        return [
            Command("file.new_pack", "New pack…", self._ask_new, ("Ctrl+Shift+N",)),
            Command("pack.copy_into", "Copy the level into a pack…", self._ask_which_pack),
            command("add_level", "Add a level", self._add_blank),
            command("add_file", "Add levels from a file…", lambda _: self._ask_for_a_file()),
            command(
                "delete",
                "Delete the level",
                self._delete,
                "Ctrl+Delete",
                "Ctrl+Backspace",
                possible=lambda pack: len(pack.documents) > 1,
            ),
            stepping("previous", "Previous level", go_to, -1, "Alt+Up"),
            stepping("next", "Next level", go_to, 1, "Alt+Down"),
            stepping("earlier", "Move the level up", move_to, -1, "Ctrl+Up"),
            stepping("later", "Move the level down", move_to, 1, "Ctrl+Down"),
            command(
                "gallery",
                "Show the pack in the gallery",
                lambda pack: self._navigator.show_level_set(level_set_of_pack(pack)),
            ),
        ]

    def _ask_new(self) -> None:
        def create(variant: Variant) -> None:
            self._navigator.begin_pack(Pack((blank_level(variant),)))

        start = self._session.document.level.variant
        self._shell.show(VariantDialog("New pack", "Create", start, self._context.settings, create))

    def _add_blank(self, pack: PackDocument) -> None:
        self._navigator.add_to_pack(pack, [Document(blank_level(pack.document.own.variant))])

    def _delete(self, pack: PackDocument) -> None:
        self._shell.notify(f"Deleted “{pack.document.title}”. Undo brings it back.")
        pack.delete()
        self._shell.switch("edit")  # Only there does Undo mean the pack.

    def _ask_for_a_file(self) -> None:
        def add(path: Path) -> None:
            try:
                loaded = files.load(path)
            except InputError as error:
                self._shell.show(MessageDialog(f"Can't add {path.name}", sentence(error)))
                return
            if pack := self._session.pack:
                self._navigator.add_to_pack(pack, documents_in(loaded, path))

        self._shell.show(OpenDialog(self._session.folder, add))

    def _ask_which_pack(self) -> None:
        navigator, subject = self._navigator, self._navigator.subject
        level = replace(navigator.own_level, name=subject.title)
        copies = [Document(level, variant_assumed=subject.variant_assumed)]
        packs = [tab for tab in self._session.tabs if isinstance(tab, PackDocument)]
        answers = [
            Command(f"into.{index}", pack.title, partial(navigator.add_to_pack, pack, copies))
            for index, pack in enumerate(packs)
        ]
        alone = Pack((level,), assumed=frozenset([0] if subject.variant_assumed else []))
        begin = Command("into.new", "A new pack", partial(navigator.begin_pack, alone))
        choices = Commands(lambda: self._shell.mode, settle=lambda: None)
        choices.add(lambda: [*answers, begin])
        self._shell.show(FinderDialog(choices, choices.run, "pack"))
