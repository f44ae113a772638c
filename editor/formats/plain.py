"""Text with a row a line, in numbers or in characters."""

from editor.formats import characters, table
from editor.formats.loaded import Loaded
from editor.game.errors import InputError
from editor.game.grid import MAX_SIDE

_MOST_LINES = 130_000
_LONGEST_LINE = 40 * MAX_SIDE
_LONGEST_TEXT = 4_000_000


def read(text: str) -> Loaded:
    if len(text) > _LONGEST_TEXT or text.count("\n") > _MOST_LINES:
        raise InputError("text is read up to 4 MB or 130,000 lines; save a set this large as .npy")
    lines = text.replace("\N{NO-BREAK SPACE}", " ").split("\n")
    if max(map(len, lines)) > _LONGEST_LINE:
        raise InputError(f"a line is too long to be a row; the limit is {MAX_SIDE} tiles")
    return characters.read(lines) if characters.recognises(lines) else table.read(lines)
