"""Reads Python source and printed NumPy arrays. Nothing is ever run."""

import ast
import re
import textwrap
import warnings
from typing import Any

from editor.formats import json_text, nested, python_script
from editor.formats.errors import SourceError
from editor.formats.format import Format
from editor.formats.loaded import Loaded
from editor.formats.source import Source
from editor.game.errors import InputError
from editor.game.level import Level

_LONGEST_PRINTED = 4_000_000
_LONGEST_SCRIPT = 400_000  # A syntax tree takes hundreds of times its text's memory.
_SCALAR = re.compile(r"(?:np|numpy)\.\w{1,9}\(([-+.\de]{1,30})\)")
_ARRAY_CALL = re.compile(r"\b(?:np\.|numpy\.|torch\.)?(?:array|matrix|tensor)\(")
_KEYWORD = re.compile(
    r",\s{0,40}(?:dtype=[\w.']{1,20}|shape=\([\d, ]{1,30}\)|device='[\w:]{1,9}'"
    r"|grad_fn=<\w{1,40}>|requires_grad=True)"
)
_MISSING_COMMA = re.compile(r"(?:(?<=[\d.\]])|(?<=True)|(?<=False))\s+(?=[-\d\[]|True\b|False\b)")
_PROMPT = re.compile(r"^(?:>>> |\.\.\. |(?:In |Out)\[\d+\]: ?|```.*|//.*)", re.MULTILINE)
_CODE = re.compile(r"[\[(]\s{0,200}(?:#.{0,200}\s{1,200})?[\[(]|=\s{0,9}[\w.]{0,20}[\[({]|import ")


def _recognises(source: Source) -> bool:
    looks_like_code = source.opens_with_a_bracket or bool(_CODE.search(source.opening))
    return looks_like_code and not source.is_mostly_rows


def read(text: str) -> Loaded:
    if len(text) > _LONGEST_PRINTED:
        raise InputError("Python text is read up to 4 MB; save a set this large as JSON or .npy")
    if re.search(r"[\de]\.?,? \.\.\.,? +[\dTF]|\],?\n+ *\.\.\.,?\n", text):
        raise InputError("NumPy left tiles out ('...') when it printed this; print level.tolist()")
    text = _PROMPT.sub("", text)
    if printed := _as_printed(text):
        return nested.levels_in_each(printed)
    if len(text) > _LONGEST_SCRIPT:
        raise InputError("a script is read up to 400 kB; save its levels as JSON or .npy")
    return python_script.read(_parsed(text))


def _as_printed(text: str) -> list[Any] | None:
    """Parses text of only brackets and numbers, by turning it into JSON. Returns None otherwise."""
    brackets = _ARRAY_CALL.sub("(", _KEYWORD.sub("", _SCALAR.sub(r"\1", text))).strip()
    if not re.fullmatch(r"[\[(](?:[-+.\de\s,\[\]()]++|True|False)*+", brackets):
        return None
    if "[" in brackets and not re.search(r"\(\s*\d", brackets):
        brackets = brackets.replace("(", "").replace(")", "")
    brackets = brackets.replace("(", "[").replace(")", "]")
    brackets = re.sub(r",\s*\]", "]", re.sub(r"\.(?!\d)", "", _MISSING_COMMA.sub(",", brackets)))
    try:
        values = json_text.values(brackets.lower())  # JSON spells True in lower case.
    except json_text.NotJson:
        return None
    rows_only = all(
        isinstance(row, list) and row and not isinstance(row[0], list) for row in values
    )
    return [values] if rows_only and len(values) > 1 else values


def _parsed(text: str) -> ast.Module:
    # The later attempts are for NumPy's printing, which has no commas and may follow a label.
    labelless = re.sub(r"^[^\[\]\n=(]*(?=\[|$)", "", text, flags=re.MULTILINE)
    problem = None
    for attempt in (
        textwrap.dedent(text),
        _MISSING_COMMA.sub(", ", text),
        _MISSING_COMMA.sub(", ", labelless),
    ):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(attempt.strip())
        except SyntaxError as error:
            problem = problem or error
        except (RecursionError, MemoryError, ValueError):
            raise SourceError("is nested too deeply to hold levels") from None
    assert problem
    if "never closed" in problem.msg:
        raise SourceError(json_text.CUT_SHORT)
    raise InputError(f"line {problem.lineno} is neither JSON nor Python ({problem.msg})")


def as_python(level: Level) -> str:
    return f"level = {json_text.grid_text(level, '    ')}\n"


FORMAT = Format(
    "Python",
    (".py",),
    recognises=_recognises,
    read=lambda source: read(source.code),
    write_one=lambda level: as_python(level).encode(),
)
