"""Holds the one rule by which commands replace files.

Without --force, none loses words that a person wrote, or replaces a document or table that it
didn't make. Levels are read, to see whether the new ones keep their words. Any other file must
be, byte for byte, what this command wrote before or is about to write.

A command calls a `check` method before its slow work. Each `write` checks again, since the file
may have changed meanwhile.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from editor.cli.common import naming
from editor.formats import files
from editor.formats.catalogue import format_for
from editor.formats.format import Format
from editor.formats.loaded import Pack, from_grids
from editor.formats.losses import loss_if_replaced
from editor.formats.reading import read_bytes
from editor.game.errors import InputError
from editor.game.level import Level
from editor.workspace.storage.written import WrittenFiles


class Writer:
    def __init__(self, command: str, options: argparse.Namespace) -> None:
        self._command, self._force = command, options.force
        self._written = WrittenFiles(command)

    def check(self, path: Path | None, data: bytes | None = None) -> None:
        """Raises InputError unless a document, picture or table may be written there."""
        if not path or self._is_free(path, data) or self._is_own(path):
            return
        maker = files.table_maker(path)
        if self._written.has_path(path):
            raise refusal(path, f"it has changed since {self._command} wrote it")
        if maker and maker != self._command:
            raise refusal(path, f"it is a table from {maker}")
        # A table from another computer or release may turn out to be the same as the new one.
        if not maker or data is not None:
            raise refusal(path, f"it is not a file that {self._command} is known to have written")

    def write(self, path: Path, data: bytes) -> None:
        self.check(path, data)
        with naming(path):
            files.write(path, data)
        self._written.note(path, data)

    def check_levels(
        self, path: Path, levels: Sequence[Level], file_format: Format | None = None
    ) -> Format:
        """Raises InputError unless levels with these words may be written. Returns the format."""
        with naming(path):
            file_format = file_format or format_for(path.suffix, len(levels))
            if len(levels) > 1 and not file_format.write_many:
                count = f"holds one level, not {len(levels):,}"
                raise InputError(f"{file_format.suffix} {count}; pick one with --index")
        if not self._is_free(path):
            with naming(path):
                first = read_bytes(file_format.encode(levels[:1])).level
            # The formats that take several levels, packs aside, hold only their tiles.
            rest = from_grids(level.grid for level in levels[1:]).levels
            self._check_loss(path, Pack((first, *rest)), bool(file_format.write_pack))
        return file_format

    def write_levels(
        self, path: Path, levels: Sequence[Level], file_format: Format | None = None
    ) -> None:
        """Writes the levels. A tileset's picture is added if missing, and never replaced."""
        file_format = self.check_levels(path, levels, file_format)
        with naming(path):
            self._written.note(path, files.export(levels, path, file_format))

    def check_found_level(self, path: Path, level: Level, is_final: bool = False) -> None:
        """Checks for a level whose name and notes are the command's own words, not a person's.

        Until it `is_final`, only its name is known.
        """
        if self._is_own(path):
            return
        if not is_final and not self._written.has_path(path) and _name_in(path) == level.name:
            return  # It may turn out to be the same level again.
        self.check_levels(path, [level])

    def write_found_level(self, path: Path, level: Level) -> None:
        self.check_found_level(path, level, is_final=True)
        with naming(path):
            self._written.note(path, files.export([level], path, format_for(path.suffix, 1)))

    def write_pack(self, path: Path, pack: Pack, file_format: Format) -> None:
        kept = file_format.kept_of_pack(pack) if file_format.kept_of_pack else pack
        self._check_loss(path, kept, as_a_pack=True)
        with naming(path):
            data, _ = files.encode_pack(pack, file_format)
        self._check_loss(path, kept, as_a_pack=True)  # A page's pars take a while.
        with naming(path):
            files.write(path, data)
        self._written.note(path, data)

    def _check_loss(self, path: Path, new: Pack, as_a_pack: bool) -> None:
        if self._is_free(path):
            return
        if held := loss_if_replaced(path, new, self._is_own(path), as_a_pack):
            raise refusal(path, f"it is {held}, which would be lost")

    def _is_free(self, path: Path, data: bytes | None = None) -> bool:
        if self._force or not files.has_content(path):
            return True
        return data is not None and _bytes_in(path) == data

    def _is_own(self, path: Path) -> bool:
        return (
            not self._force and files.has_content(path) and self._written.has_bytes(_bytes_in(path))
        )


def refusal(path: Path, reason: str) -> InputError:
    return InputError(f"{path}: {reason}; choose another name, or replace it with --force")


def _bytes_in(path: Path) -> bytes:
    with naming(path):
        return files.whole_bytes(path)


def _name_in(path: Path) -> str | None:
    try:
        return files.load(path).level.name if files.has_content(path) else None
    except InputError:
        return None
