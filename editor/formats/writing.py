"""The table of formats that can be written."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from editor.formats import characters, json_text, npy, own, python_text, table, tiled
from editor.game.errors import InputError
from editor.game.level import Level


@dataclass(frozen=True, slots=True)
class Format:
    title: str
    suffix: str
    write_one: Callable[[Level], bytes] | None = None
    write_many: Callable[[Sequence[Level]], bytes] | None = None
    companion: str | None = None
    """A file from `assets/` that must lie beside it."""

    def encode(self, levels: Sequence[Level]) -> bytes:
        if self.write_many:
            return self.write_many(levels)
        if len(levels) > 1 or not self.write_one:
            raise InputError(f"{self.title} holds one level, not {len(levels):,}")
        return self.write_one(levels[0])


FORMATS = {
    "level": Format("Our level file", ".json", own.write),
    "bare": Format("Bare JSON rows", ".json", write_many=json_text.write_bare),
    "python": Format("Python", ".py", lambda level: python_text.as_python(level).encode()),
    "csv": Format("CSV", ".csv", table.write),
    "npy": Format("NumPy array", ".npy", write_many=npy.write),
    "text": Format("The engine's text", ".txt", characters.write),
    "tmx": Format("Tiled map, XML", ".tmx", tiled.write_tmx, companion=tiled.TILESET_IMAGE),
    "tmj": Format("Tiled map, JSON", ".tmj", tiled.write_tmj, companion=tiled.TILESET_IMAGE),
}


def format_for(suffix: str, count: int) -> Format:
    fitting = [each for each in FORMATS.values() if each.suffix == suffix.lower()]
    if not fitting:
        known = " ".join(dict.fromkeys(each.suffix for each in FORMATS.values()))
        hint = ", or use render for a picture" * (suffix.lower() in (".png", ".gif"))
        raise InputError(f"no format ends in {suffix or 'nothing'!r}; choose one of {known}{hint}")
    return fitting[-1 if count > 1 else 0]
