"""The levels of many files and folders, each with where it came from."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from editor.formats import files
from editor.formats.loaded import Loaded
from editor.game.errors import InputError
from editor.game.level import Level


@dataclass(frozen=True, slots=True)
class Found:
    level: Level
    file: str = ""
    index: int | None = None
    """From 0, in a file of several levels."""
    variant_assumed: bool = False
    remark: str = ""

    @property
    def place(self) -> str:
        return self.file if self.index is None else f"{self.file}[{self.index}]"

    @property
    def title(self) -> str:
        return self.level.name or Path(self.place).name


def found_in(loaded: Loaded, file: str) -> list[Found]:
    many = len(loaded.levels) > 1
    return [
        Found(level, file, index if many else None, loaded.variant_assumed, loaded.remark)
        for index, level in enumerate(loaded.levels)
    ]


def gather(paths: Iterable[str]) -> Iterator[Found | InputError]:
    """An unusable file is yielded as an error that names it, and the rest are still read."""
    for given in paths:
        try:
            names = (
                list(map(str, files.level_files(Path(given)))) if os.path.isdir(given) else [given]
            )
            if not names:
                raise InputError("the folder holds no level files")
        except InputError as error:
            yield InputError(f"{given}: {error}")
            continue
        for name in names:
            try:
                yield from found_in(files.load(Path(name)), name)
            except InputError as error:
                yield InputError(f"{name}: {error}")
