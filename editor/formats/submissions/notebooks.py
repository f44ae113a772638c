"""Makes scripts of a Jupyter notebook's code cells."""

import json
import re

from editor.game.errors import InputError
from editor.solvers.marking.stray_lines import parsed

_MAGIC = re.compile(
    r"^([ \t]*)(?:(?:[\w, ]+= *)?[%!](?!=).*|\?.*|[\w.]+\?\??|(?:pip|cd|ls) [\w./].*)$", re.M
)
_WRITES_A_FILE = re.compile(r"\s*%%(?:writefile|file) +(?:\S*/)?(\w+\.py)\s*\n")
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun)")


def scripts_of(text: str, name: str) -> dict[str, str]:
    """Returns the cells as one script of this name, and any that `%%writefile` makes."""
    try:
        cells = [
            "".join(cell["source"]).replace("\r\n", "\n")
            for cell in json.loads(text)["cells"]
            if cell["cell_type"] == "code"
        ]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError("it is no notebook, or a damaged one") from None
    scripts, code = {}, []
    for cell in cells:
        if written := _WRITES_A_FILE.match(cell):
            scripts[written[1]] = cell[written.end() :]
        elif not _OTHER_LANGUAGE.match(cell):
            code.append(cell if parsed(cell) else _MAGIC.sub(r"\1pass", cell))
    # A notebook runs on after a cell that isn't Python. Without a solver, that error is the news.
    sound = [cell for cell in code if parsed(cell)]
    has_solver = any(re.search(r"^def solve\b", cell, re.M) for cell in sound)
    return scripts | {
        f"{name}_notebook.py" if f"{name}.py" in scripts else f"{name}.py": "\n\n".join(
            sound if has_solver else code
        )
    }
