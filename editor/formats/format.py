"""Defines what each format provides: how to recognise, read and write a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from editor.formats.loaded import Loaded, Pack
from editor.formats.source import Source
from editor.game.errors import InputError
from editor.game.level import Level


@dataclass(frozen=True, slots=True)
class Format:
    title: str
    suffixes: tuple[str, ...]
    """A new file gets the first of these."""
    recognises: Callable[[Source], bool]
    read: Callable[[Source], Loaded]
    write_one: Callable[[Level], bytes] | None = None
    write_many: Callable[[Sequence[Level]], bytes] | None = None
    companion: str | None = None
    """This names a file from `assets/` that must lie beside the written one."""
    write_pack: Callable[[Pack], bytes] | None = None
    """A format that has this also keeps a pack's name."""
    kept_of_pack: Callable[[Pack], Pack] | None = None
    """If `write_pack` leaves something out, this returns what it keeps."""
    in_folders: bool = True
    """If false, a folder's files with these suffixes aren't taken for its levels."""
    holds_levels: bool = True
    """If false, it is listed only so that its files are passed over, or refused with a reason."""

    @property
    def suffix(self) -> str:
        return self.suffixes[0]

    def encode(self, levels: Sequence[Level]) -> bytes:
        if self.write_many:
            return self.write_many(levels)
        if len(levels) > 1 or not self.write_one:
            raise InputError(f"{self.title} holds one level, not {len(levels):,}")
        return self.write_one(levels[0])
