"""Reads the Python in a Jupyter notebook's code cells."""

import ast
import json
import re
import warnings
from dataclasses import dataclass

from editor.game.errors import InputError

_MAGIC = re.compile(
    r"^([ \t]*)((?:[\w, ]+= *)?[%!](?!=).*|\?.*|[\w.]+\?\??|(?:pip|cd|ls) [\w./].*)$", re.M
)
_WRITES_A_FILE = re.compile(r"\s*%%(?:writefile|file) +(?:\S*/)?(\w+\.py)[ \t]*\n")
_RUNS_ITS_BODY = re.compile(r"\A(\s*)%%(?:time|capture|prun)\b.*")


@dataclass(frozen=True, slots=True)
class NotebookCell:
    number: int
    """Code cells are counted from 1."""
    source: str

    @property
    def written_file(self) -> tuple[str, str] | None:
        """The name and text of the module that the cell saves with `%%writefile`."""
        match = _WRITES_A_FILE.match(self.source)
        return (match[1], self.source[match.end() :]) if match else None

    def python(self) -> tuple[str, list[str]]:
        """Returns the cell's Python, on its own line numbers, and the magics that are left out."""
        source = "" if self.written_file else _RUNS_ITS_BODY.sub(r"\1", self.source)
        if source.lstrip().startswith("%%"):
            return "", source.split()[:1]
        if _parses(source):
            return source, []
        return _MAGIC.sub(r"\1pass", source), [line for _, line in _MAGIC.findall(source)]


def code_cells(notebook: bytes) -> list[NotebookCell]:
    try:
        cells = [each for each in json.loads(notebook)["cells"] if each["cell_type"] == "code"]
        sources = ["".join(each["source"]).replace("\r\n", "\n") for each in cells]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError("it is no notebook, or a damaged one") from None
    return [NotebookCell(number, source) for number, source in enumerate(sources, 1)]


def _parses(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except (SyntaxError, ValueError):
        return False
    return True
