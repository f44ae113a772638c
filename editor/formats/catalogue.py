"""Lists the formats. Opening, `--to`, the export menu and folder listings all use this table."""

from editor.formats import (
    bare_json,
    characters,
    csv_text,
    level_file,
    npy,
    pack,
    page,
    python_text,
    results,
    results_code,
    tiled,
)
from editor.formats.format import Format
from editor.game.errors import InputError

# The first that recognises a file reads it: binary formats go before text, and CSV takes the rest.
CATALOGUE = {
    "npy": npy.FORMAT,
    "html": page.FORMAT,
    "results": results.FORMAT,
    "pack": pack.FORMAT,
    "level": level_file.FORMAT,
    "chat": results_code.FORMAT,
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
