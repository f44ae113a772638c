"""One format: whether it recognises a file, how it reads it, and how it writes it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from editor.formats.loaded import Loaded
from editor.formats.source import Source
from editor.game.errors import InputError
from editor.game.level import Level


@dataclass(frozen=True, slots=True)
class Format:
    title: str
    suffixes: tuple[str, ...]
    """Those to look for in a folder. The first is written."""
    recognises: Callable[[Source], bool]
    read: Callable[[Source], Loaded]
    write_one: Callable[[Level], bytes] | None = None
    write_many: Callable[[Sequence[Level]], bytes] | None = None
    companion: str | None = None
    """A file from `assets/` that must lie beside it."""

    @property
    def suffix(self) -> str:
        return self.suffixes[0]

    def encode(self, levels: Sequence[Level]) -> bytes:
        if self.write_many:
            return self.write_many(levels)
        if len(levels) > 1 or not self.write_one:
            raise InputError(f"{self.title} holds one level, not {len(levels):,}")
        return self.write_one(levels[0])
