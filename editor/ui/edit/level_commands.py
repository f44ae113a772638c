"""Undo, the clipboard, and the commands that change a selection or the whole level at once."""

from dataclasses import replace
from functools import partial

from editor.formats.characters import for_a_chat
from editor.formats.python_text import as_python
from editor.formats.reading import read_pasted
from editor.game import transforms
from editor.game.errors import InputError
from editor.game.tiles import UNIQUE
from editor.ui.common.context import Context
from editor.ui.edit.properties_dialog import PropertiesDialog
from editor.ui.edit.resize_dialog import ResizeDialog
from editor.ui.kit import keys
from editor.ui.kit.clipboard import clipboard
from editor.ui.kit.commands import Command
from editor.ui.kit.message import MessageDialog, sentence
from editor.workspace.editing.selection import Selection, fits
from editor.workspace.editing.toolbox import Toolbox
from editor.workspace.viewing.route_import import solver_from_text


class LevelCommands:
    def __init__(self, context: Context, toolbox: Toolbox) -> None:
        self._context = context
        self._toolbox = toolbox
        self._last_cut: Selection | None = None

    @property
    def _selection(self) -> Selection | None:
        return self._toolbox.selection(self._context.document)

    def commands(self) -> list[Command]:
        context, shell = self._context, self._context.shell
        command = partial(Command, mode="edit")
        selected = partial(command, enabled=lambda: self._selection)
        return [
            command(
                "undo",
                "Undo",
                self._undo,
                ("Ctrl+Z",),
                "undo",
                lambda: context.document.undo_label,
                repeats=True,
            ),
            command(
                "redo",
                "Redo",
                self._redo,
                ("Ctrl+Y", "Ctrl+Shift+Z"),
                "redo",
                lambda: context.document.redo_label,
                repeats=True,
            ),
            selected("cut", "Cut", self._cut, ("Ctrl+X",)),
            command("copy", "Copy", self._copy, ("Ctrl+C",)),
            command("copy.text", "Copy as text for a chat", self._copy_text),
            command("copy.python", "Copy as Python", self._copy_python, ("Ctrl+Shift+C",)),
            command("paste", "Paste", partial(self._paste, False), ("Ctrl+V",)),
            Command(
                "paste.new", "Paste as a new level", partial(self._paste, True), ("Ctrl+Shift+V",)
            ),
            selected("clear", "Clear the selection", self._clear, ("Delete", "Backspace")),
            command("select.all", "Select all", self._select_all, ("Ctrl+A",)),
            command("flip.across", "Flip across", partial(self._turn, "flip across"), ("X",)),
            command("flip.down", "Flip down", partial(self._turn, "flip down"), ("Y",)),
            command("rotate", "Rotate the selection", self._rotate_selection, ("Z",)),
            command(
                "rotate.level",
                "Rotate the level",
                partial(self._turn_level, "rotate"),
                ("Shift+Z",),
            ),
            command("level.swap", "Swap solid and empty (0 and 1)", self._swap),
            Command(
                "level.variant",
                "Variant and size…",
                context.navigator.with_tab(
                    lambda: shell.show(ResizeDialog(context.document, context.settings))
                ),
                ("Ctrl+R",),
            ),
            Command(
                "level.properties",
                "Name, intro and notes…",
                context.navigator.with_tab(lambda: shell.show(PropertiesDialog(context.document))),
                ("Ctrl+I",),
            ),
        ]

    def _undo(self) -> None:
        self._context.shell.notify(f"Undone: {self._context.document.undo_label}")
        self._context.document.undo()

    def _redo(self) -> None:
        self._context.shell.notify(f"Redone: {self._context.document.redo_label}")
        self._context.document.redo()

    def _put(self, text: str, what: str) -> None:
        clipboard.put(text)
        self._context.shell.notify(f"Copied {what}")

    def _copy(self) -> None:
        grid = self._selection.patch if self._selection else self._context.document.grid
        rows = ",\n ".join(map(str, grid.rows()))
        self._put(f"[{rows}]", f"{grid.width}×{grid.height} tiles")

    def _copy_text(self) -> None:
        self._put(for_a_chat(self._context.document.level), "the level as text")

    def _copy_python(self) -> None:
        self._put(as_python(self._context.document.level), "the level as Python")

    def _cut(self) -> None:
        self._copy()
        self._last_cut = self._selection
        self._clear("cut")

    def _clear(self, label: str = "clear") -> None:
        if selection := self._selection:
            self._context.document.commit(selection.beneath, label)
            self._toolbox.deselect()

    def _paste(self, as_new: bool) -> None:
        context, text = self._context, clipboard.get()
        try:
            if not text.strip():
                raise InputError("the clipboard holds no text")
            loaded = read_pasted(text)
        except InputError as error:
            if context.paste_elsewhere(text):
                return
            try:
                context.navigator.watch(solver_from_text(text, "Pasted", context.document.grid))
            except InputError:
                context.shell.show(MessageDialog("Can't paste", sentence(error)))
            return
        level, patch = context.document.level, loaded.level.grid
        if as_new or loaded.own_format or len(loaded.levels) > 1 or not fits(patch, level.grid):
            context.navigator.open_unsaved(loaded, "Pasted")
            return
        ends = " and ".join(
            end.label for end in sorted(UNIQUE) if patch.count(end) and level.grid.count(end)
        )
        moved = f", which moves the {ends}" if ends else ""
        near = context.board.hovered or (self._selection.corner if self._selection else (0, 0))
        pasted, cut = Selection.pasted(level, patch, near), self._last_cut
        if cut and cut.patch == patch and context.document.shows(cut.beneath):
            pasted = replace(pasted, pins=cut.pins)  # Pasting what was just cut is a move.
        context.document.commit(self._toolbox.select(pasted), "paste")
        context.shell.notify(
            loaded.remark or f"Pasted{moved}. Drag it or use the arrows; Ctrl+Z undoes."
        )

    def _select_all(self) -> None:
        level = self._context.document.level
        self._toolbox.select(Selection.of(level, (0, 0), level.grid.size))

    def _rotate_selection(self) -> None:
        """Rotates the selection, or without one explains the key.

        Z undoes in Play, so pressed from habit it must do no harm.
        """
        if self._selection:
            self._turn("rotate")
        else:
            advice = f"{keys.shown('Ctrl+Z')} undoes. Z rotates a selection, Shift+Z the level."
            self._context.shell.notify(advice)

    def _turn_level(self, turn: str) -> None:
        document = self._context.document
        before = document.level.variant
        document.commit_own(transforms.turned(document.own, turn), turn)
        done = "Rotated the whole level" if turn == "rotate" else "Flipped the whole level"
        if document.own.lesson:
            done += " and its lesson"
        if document.level.variant != before:
            done += f", which makes it {document.level.variant.described}"
        self._context.shell.notify(f"{done}. {keys.shown('Ctrl+Z')} undoes.")

    def _turn(self, turn: str) -> None:
        document, selection = self._context.document, self._selection
        if not selection or selection.patch.size == document.grid.size:
            self._turn_level(turn)
        elif turned := selection.turned(turn):
            document.commit(self._toolbox.select(turned), turn)
        else:
            self._context.shell.notify("Rotated, the selection would not fit in the level.")

    def _swap(self) -> None:
        document = self._context.document
        document.commit_own(transforms.swapped(document.own), "swap of solid and empty")
