"""Lists a folder's levels for a file dialog."""

import contextlib
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from editor.formats import files
from editor.formats.atomic import cause
from editor.game.errors import InputError
from editor.game.grid import Grid

_LARGEST_PREVIEWED = 200_000


@dataclass(slots=True)
class ListedFile:
    path: Path
    is_folder: bool
    previewed: bool = False
    grid: Grid | None = None
    summary: str = ""


class Listing:
    def __init__(self, folder: Path, levels: bool = True, others: tuple[str, ...] = ()) -> None:
        """Lists `levels`, which get previews, and the files whose suffix is among `others`."""
        suffixes = (*files.OPENABLE_SUFFIXES, *others) if levels else others
        self.folder = folder
        self.items: list[ListedFile] = []
        self.problem = ""
        try:
            self.folder = folder.resolve()
            for entry in os.scandir(self.folder):
                if entry.name.startswith((".", "__pycache__")):
                    continue
                path = Path(entry.path)
                with contextlib.suppress(OSError):  # A broken link shouldn't hide the rest.
                    if entry.is_dir():
                        self.items.append(ListedFile(path, is_folder=True, previewed=True))
                    elif entry.is_file() and (suffix := path.suffix.lower()) in suffixes:
                        self.items.append(ListedFile(path, False, previewed=suffix in others))
        except OSError as error:
            self.problem = f"Can't read this folder: {cause(error)}"
        self.items.sort(key=lambda item: (not item.is_folder, files.natural_order(item.path.name)))

    @staticmethod
    def preview_one_of(items: Iterable[ListedFile]) -> None:
        """Previews the first file that lacks a preview. One a frame never stalls the window."""
        item = next((item for item in items if not item.previewed), None)
        if item is None:
            return
        item.previewed = True
        try:
            if item.path.stat().st_size <= _LARGEST_PREVIEWED:
                levels = files.load(item.path).levels
                level = levels[0]
                item.grid = level.grid
                name = level.name if len(levels) == 1 else f"{len(levels):,} levels"
                facts = name, f"{level.grid.width}×{level.grid.height}", level.variant.name
                item.summary = "  ·  ".join(filter(None, facts))
        except (InputError, OSError) as error:
            item.summary = f"Not a level: {cause(error)}"
