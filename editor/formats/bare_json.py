"""Reads JSON that is not our level file: rows, lists of levels, a level a line, and records."""

from collections.abc import Sequence

from editor.formats import nested
from editor.formats.format import Format
from editor.formats.json_text import grid_text
from editor.formats.loaded import Loaded
from editor.formats.source import Source
from editor.game.level import Level


def _read(source: Source) -> Loaded:
    values = source.json_values
    if len(values) == 1:
        return nested.levels_in(values[0])
    a_level_a_line = isinstance(values[0], dict) or nested.looks_like_levels(values[0])
    return nested.levels_in_each(values if a_level_a_line else [values])


def _write(levels: Sequence[Level]) -> bytes:
    grids = ",\n".join(map(grid_text, levels))
    return (f"{grids}\n" if len(levels) == 1 else f"[{grids}]\n").encode()


FORMAT = Format(
    "Bare JSON rows",
    (".json", ".jsonl"),
    recognises=lambda source: bool(source.json_values),
    read=_read,
    write_many=_write,
)
