"""Asks for a file or a folder. pygame_gui's dialog overwrites without asking, and can crash."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from editor.drawing.board import thumbnail
from editor.drawing.theme import Type
from editor.formats import files
from editor.formats.losses import loss_if_replaced
from editor.game.errors import InputError
from editor.resources import resource_folder
from editor.ui.kit.column import ROW, Column, Scroller, cut_left, cut_right
from editor.ui.kit.controls import Controls, Spot
from editor.ui.kit.dialog import Dialog, draw_buttons, draw_frame
from editor.ui.kit.lists import draw_list
from editor.ui.kit.message import Choice, MessageDialog, sentence
from editor.workspace.storage.file_locations import common_folders, typed_path
from editor.workspace.storage.listing import ListedFile, Listing

_ROW = 44


class _Browser(Dialog):
    first_entry = "name"
    title = verb = ""
    placeholder = "A file name or a path"
    makes_folders, lists_levels = False, True
    other_suffixes: tuple[str, ...] = ()
    takes_folder = False
    """If true, Enter chooses the folder that is named or on show, and doesn't go into it."""

    def __init__(self, folder: Path, done: Callable[[Path], object], name: str = "") -> None:
        """Browses from `folder`, and gives the chosen path to `done`.

        If `done` raises InputError, the dialog stays as it is and says why.
        """
        self._done = done
        self._name = name
        self._places, self._places_scroller = common_folders(), Scroller("places")
        self._folder_name: str | None = None
        """This is None unless the user is naming a new folder."""
        self._go(folder)

    def _go(self, folder: Path) -> None:
        self._listing = Listing(folder, self.lists_levels, self.other_suffixes)
        self._problem = self._listing.problem
        self._in_sight: list[ListedFile] = []

    def _choose(self, path: Path) -> None:
        raise NotImplementedError

    def _finish(self, path: Path) -> None:
        try:
            self._done(path)
        except InputError as error:
            self.reopen(error)
        else:
            self.close()

    def reopen(self, cause: InputError) -> None:
        self.closed, self._problem = False, sentence(cause)

    def _set_name(self, name: str) -> None:
        self._name, self._problem = name, ""

    def _name_folder(self, name: str | None) -> None:
        self._folder_name, self._problem = name, ""
        self.first_entry = "name" if name is None else "folder"

    def _make_folder(self, name: str) -> None:
        path = typed_path(self._listing.folder, name)
        try:
            files.make_folder(path)
        except InputError as error:
            self._problem = sentence(error)
        else:
            self._name_folder(None)
            self._go(path)

    def _ready(self) -> bool:
        return self.takes_folder or bool(self._name.strip())

    def _typed(self) -> Path:
        return typed_path(self._listing.folder, self._name)

    def accept(self) -> None:
        if "\0" in (self._name if self._folder_name is None else self._folder_name):
            self._problem = "A name can't hold a null character."
        elif self._folder_name is not None:
            self._make_folder(self._folder_name)
        elif self._ready():
            self._accept_path(self._typed())

    def _accept_path(self, path: Path) -> None:
        if os.path.isdir(path) and not self.takes_folder:
            self._name = ""
            self._go(path)
        else:
            self._choose(path)

    def _activate(self, item: ListedFile) -> None:
        if item.is_folder:
            self._name = "" if self._name == item.path.name else self._name
            self._go(item.path)
        else:
            self._set_name(item.path.name)
            self.accept()

    def press(self, chord: str) -> None:
        names = [item.path.name for item in self._listing.items]
        if chord == "Esc" and self._folder_name is not None:
            self._name_folder(None)
        elif chord in ("Up", "Down") and names:
            index = names.index(self._name) if self._name in names else -1
            index = max(0, min(len(names) - 1, index + (1 if chord == "Down" else -1)))
            self._set_name(names[index])
        elif chord == "Alt+Up":
            self._go(self._listing.folder.parent)
        else:
            super().press(chord)

    @property
    def animating(self) -> bool:
        return not all(item.previewed for item in self._in_sight)

    def update(self, controls: Controls) -> None:
        super().update(controls)
        self._listing.preview_one_of(self._in_sight)

    def draw(self, controls: Controls) -> None:
        body, row = draw_frame(controls, self.title, 720, 580)
        with self._places_scroller.column(controls, cut_left(body, 124, 12), pad=0) as places:
            for label, folder in self._places.items():
                controls.button(label, places.take(ROW, 4), partial(self._go, folder), label)
        column = Column(controls, body)
        path_row = column.take(ROW, 8)
        up = partial(self._go, self._listing.folder.parent)
        controls.button("up", cut_left(path_row, ROW), up, icon="up", tip="Parent folder (Alt+Up)")
        if self.makes_folders:
            name_it = partial(self._name_folder, "")
            controls.button("new folder", cut_right(path_row, 112), name_it, "New folder", "plus")
        shown = str(self._listing.folder)
        while controls.painter.width_of(shown) > path_row.width and len(shown) > 8:
            shown = "…" + shown[5:]
        controls.painter.text(shown, path_row.midleft, colour=controls.theme.muted)
        self._draw_list(controls, column.take(body.height - 2 * ROW - 16, 8))
        field = column.take(ROW)
        if self._folder_name is None:
            controls.entry("name", field, self._name, self._set_name, placeholder=self.placeholder)
            buttons = [("Cancel", self.close), (self.verb, self.accept)]
        else:
            hint = "The new folder's name"
            controls.entry("folder", field, self._folder_name, self._name_folder, placeholder=hint)
            buttons = [("Back", lambda: self._name_folder(None)), ("Make it", self.accept)]
        draw_buttons(controls, row, list(buttons), self._ready() or bool(self._folder_name))
        with controls.painter.clipped(row.inflate(0, 30)):
            Column(controls, row.move(0, -8)).text(self._problem, Type.SMALL, controls.theme.bad)

    def _draw_list(self, controls: Controls, area: Rect) -> None:
        painter, theme = controls.painter, controls.theme
        painter.box(area, theme.backdrop, theme.line, radius=6)
        if not self._listing.items:
            painter.text("Nothing to open here", area.center, colour=theme.faint, anchor="center")
        items, self._in_sight = self._listing.items, []
        named = next((at for at, item in enumerate(items) if item.path.name == self._name), None)
        name, area = f"files in {self._listing.folder}", area.inflate(-10, -10)
        for index, row in draw_list(controls, name, area, _ROW, len(items), named):
            self._in_sight.append(items[index])
            self._draw_item(controls, row, items[index])

    def _draw_item(self, controls: Controls, row: Rect, item: ListedFile) -> None:
        painter, theme, name = controls.painter, controls.theme, item.path.name
        activate = partial(self._activate, item)
        click = (
            None
            if item.is_folder and isinstance(self, SaveDialog)
            else partial(self._set_name, name)
        )
        controls.spot(Spot(f"item:{name}", row, click, activate))
        picture = row.left + 26, row.centery
        if item.grid:
            painter.image(thumbnail(item.grid, *painter.point((40, 38)), painter.theme), picture)
        else:
            painter.icon("folder" if item.is_folder else "file", picture, theme.muted, 22)
        left, room = row.left + 54, row.width - 64
        painter.text(name, (left, row.centery - 8 if item.summary else row.centery), width=room)
        painter.text(item.summary, (left, row.centery + 9), Type.SMALL, theme.muted, width=room)


class OpenDialog(_Browser):
    title, verb = "Open a level", "Open"

    def __init__(
        self, folder: Path, done: Callable[[Path], object], other_suffixes: tuple[str, ...] = ()
    ) -> None:
        self.other_suffixes = other_suffixes
        super().__init__(folder, done)
        self._places = {"Examples": resource_folder("levels")} | self._places

    def _choose(self, path: Path) -> None:
        if os.path.exists(path):
            self._finish(path)
        else:
            self._problem = "There is no file of that name"


class ScriptDialog(OpenDialog):
    title, verb, lists_levels = "Add a solver", "Run it", False
    placeholder = "A Python file that defines solve(game) or heuristic(game, state)"

    def __init__(self, folder: Path, examples: Path, done: Callable[[Path], object]) -> None:
        super().__init__(folder, done, (".py",))
        self._places["Examples"] = examples


class FolderDialog(_Browser):
    verb, takes_folder = "Choose", True

    def __init__(
        self, title: str, folder: Path, done: Callable[[Path], object], create: bool = False
    ) -> None:
        super().__init__(folder, done)
        self.title, self.makes_folders = title, create
        self.placeholder = "This folder, or type a " + ("new one's name" if create else "path")

    def _choose(self, path: Path) -> None:
        if os.path.isdir(path) or (self.makes_folders and not os.path.lexists(path)):
            self._finish(path)
        else:
            self._problem = "That is not a folder"


class FileOrFolderDialog(OpenDialog):
    placeholder = "A file's name, or nothing for this whole folder"
    takes_folder = True

    def __init__(self, title: str, verb: str, folder: Path, done: Callable[[Path], object]) -> None:
        super().__init__(folder, done)
        self.title, self.verb = title, verb


class SaveDialog(_Browser):
    verb = "Save"
    makes_folders = True
    replaces = True
    """If true, choosing a file that exists loses what it holds, so the user is asked."""

    def __init__(
        self,
        title: str,
        folder: Path,
        name: str,
        done: Callable[[Path], object],
        show: Callable[[Dialog], object],
    ) -> None:
        super().__init__(folder, done, name)
        self.title, self._show = title, show
        self._suffix = Path(name).suffix

    def _choose(self, path: Path) -> None:
        if path.suffix.lower() != self._suffix:
            path = Path(f"{path}{self._suffix}")
        if os.path.lexists(path) and self.replaces:
            held = loss_if_replaced(path)
            text = f"That file is {held}." if held else "A file of that name is already there."
            text += " Everything in it will be lost."
            choices = [Choice("Replace", partial(self._write, path)), Choice("Cancel")]
            self._show(MessageDialog(f"Replace {path.name}?", text, choices))
        elif not os.path.lexists(path.parent):
            choices = [Choice("Cancel"), Choice("Make it", partial(self._write, path))]
            text = f"There is no folder {path.parent} yet."
            self._show(MessageDialog("Make the folder?", text, choices))
        else:
            self._write(path)

    def _write(self, path: Path) -> None:
        try:
            files.make_folder(path.parent)
        except InputError as error:
            self._problem = sentence(error)
        else:
            self._finish(Path(os.path.realpath(path)))
