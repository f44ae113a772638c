"""Lists the formats. Opening, `--to`, the export menu and folder listings all use this table."""

from editor.formats import (
    bare_json,
    characters,
    csv_text,
    npy,
    own,
    pack,
    python_text,
    results,
    tiled,
)

# The first that recognises a file reads it: binary formats go before text, and CSV takes the rest.
CATALOGUE = {
    "npy": npy.FORMAT,
    "results": results.FORMAT,
    "pack": pack.FORMAT,
    "level": own.FORMAT,
    "tmx": tiled.TMX,
    "tmj": tiled.TMJ,
    "bare": bare_json.FORMAT,
    "python": python_text.FORMAT,
    "text": characters.FORMAT,
    "csv": csv_text.FORMAT,
}
