"""Lists the formats that can be written."""

from editor.formats.catalogue import CATALOGUE
from editor.formats.format import Format
from editor.game.errors import InputError

__all__ = ["FORMATS", "Format", "format_for"]

FORMATS = {name: each for name, each in CATALOGUE.items() if each.write_one or each.write_many}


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
