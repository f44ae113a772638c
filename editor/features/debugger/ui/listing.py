"""Lays a solver's source out in rows that fit a width."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from editor.features.debugger.lines.recording import LineRecording
from editor.features.debugger.ui.source_text import Coloured, coloured

_ANNOTATION = re.compile(r": [\w.]+(?: = [\w.]+)?(?=[,)])| -> .*(?=:$)")
_HANGING_INDENT = 4


class Row(NamedTuple):
    line: int
    text: Coloured
    is_first: bool
    is_last: bool

    @property
    def indent(self) -> int:
        return _indent(self.text)


def _indent(text: Coloured) -> int:
    return next((at for at, (char, _) in enumerate(text) if char != " "), 0)


def function_lines(source: Sequence[str], inside: int) -> range:
    """Returns the lines of the top-level function or class that holds this line."""
    starts = (n for n in range(min(inside, len(source)), 0, -1) if source[n - 1][:1].isalpha())
    top = next(starts, 1)
    later = (n for n in range(top + 1, len(source) + 1) if source[n - 1][:1] not in " )")
    end = next(later, len(source) + 1)
    while end > top + 1 and not source[end - 2]:
        end -= 1
    return range(top, end)


def number_in_its_function(lines: LineRecording, row: int) -> str:
    """Names a row's line as it is numbered when each function is shown alone."""
    site = lines.site(row)
    span = function_lines(lines.sources[site.file], site.first_line)
    where = "" if site.function == lines.site(0).function else f"{site.function}, "
    return f"{where}line {site.line - span.start + 1}"


@lru_cache(maxsize=64)
def listing(source: tuple[str, ...], shown: range, columns: int, is_ours: bool) -> list[Row]:
    """Our own searches are set without their types, and less indented, for a class to read."""
    lines = coloured(tuple(map(_for_a_class, source)) if is_ours else source)
    rows: list[Row] = []
    for number in shown:
        pieces = list(_wrapped(lines[number - 1], columns))
        rows += (Row(number, x, not at, at == len(pieces) - 1) for at, x in enumerate(pieces))
    return rows


def _for_a_class(line: str) -> str:
    code = line.lstrip()
    indent = " " * ((len(line) - len(code)) // 2)
    return indent + (_ANNOTATION.sub("", code) if code.startswith("def ") else code)


def _wrapped(text: Coloured, columns: int) -> Iterator[Coloured]:
    hanging = ((" ", ""),) * min(_indent(text) + _HANGING_INDENT, columns // 2)
    while len(text) > columns:
        spaces = (at for at in range(columns, len(hanging), -1) if text[at][0] == " ")
        end = next(spaces, columns)
        yield text[:end]
        text = hanging + text[end + (text[end][0] == " ") :]
    yield text
