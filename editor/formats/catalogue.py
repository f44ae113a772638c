"""Lists the formats. Opening, `--to`, the export menu and folder listings all use this table."""

from pkgutil import resolve_name

from editor import feature_table
from editor.formats import (
    bare_json,
    characters,
    csv_text,
    level_file,
    npy,
    pack,
    python_text,
    tiled,
)
from editor.formats.format import Format
from editor.game.errors import InputError

# The first that recognises a file reads it: binary formats go before text, and CSV takes the rest.
CATALOGUE: dict[str, Format] = {
    "npy": npy.FORMAT,
    **{name: resolve_name(each) for name, each in feature_table.added("formats").items()},
    "pack": pack.FORMAT,
    "level": level_file.FORMAT,
    "tmx": tiled.TMX,
    "tmj": tiled.TMJ,
    "bare": bare_json.FORMAT,
    "python": python_text.FORMAT,
    "text": characters.FORMAT,
    "csv": csv_text.FORMAT,
}
FORMATS = {name: each for name, each in CATALOGUE.items() if each.write_one or each.write_many}
"""These are the formats that can be written."""


def format_for(suffix: str, count: int) -> Format:
    """Returns the format for a file suffix and a number of levels. It never chooses a pack."""
    fitting = [
        each for name, each in FORMATS.items() if each.suffix == suffix.lower() and name != "pack"
    ]
    if not fitting:
        known = " ".join(dict.fromkeys(each.suffix for each in FORMATS.values()))
        hint = ", or use render for a picture" if suffix.lower() in (".png", ".gif") else ""
        raise InputError(f"no format ends in {suffix or 'nothing'!r}; choose one of {known}{hint}")
    return fitting[-1 if count > 1 else 0]


def pack_format_for(suffix: str) -> Format:
    """Returns the format that keeps a pack under this suffix. Any other suffix gets our own."""
    keeping = (each for each in FORMATS.values() if each.write_pack)
    return next((each for each in keeping if suffix.lower() in each.suffixes), pack.FORMAT)
