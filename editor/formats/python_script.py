"""Reads the levels that a parsed script holds as literals, and refuses any that it computes."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from editor.formats import nested
from editor.formats.loaded import Loaded, is_benchmark_size
from editor.game.errors import InputError

_WRAPPERS = re.compile(
    r"(?:as)?array|matrix|tensor|list|tuple|u?int\d*|float\d*|int_", re.IGNORECASE
)
_NOT_RUN = "The script was not run: only the rows that it spells out were read."


class _Computed(Exception):
    """Signals an expression whose value is known only by running it."""


def read(script: ast.Module) -> Loaded:
    literals = list(_literals(script))
    if not literals:
        raise InputError(
            "no level is spelled out in it as a list of rows, and scripts are never run"
        )
    if len(set(map(_size, literals))) > 1:  # A table of directions may lie beside the level.
        literals = [each for each in literals if is_benchmark_size(*_size(each))]
        if not literals:
            raise InputError("it is unclear which of its lists of rows is the level")
    loaded = nested.levels_in_each(literals)
    computes = any(map(_may_compute, ast.walk(script)))
    return replace(loaded, holds_more="a script", remark=_NOT_RUN if computes else loaded.remark)


def _size(literal: Any) -> tuple[int, int]:
    return (len(literal[0]), len(literal)) if isinstance(literal, list) else (0, 0)


def _may_compute(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return not _WRAPPERS.fullmatch(name) and name != "print"
    return isinstance(node, ast.Subscript | ast.Call)


def _literals(script: ast.Module) -> Iterator[Any]:
    """Yields the literals that look like levels and are a statement's whole value, in order."""
    pending: list[tuple[ast.AST, bool]] = [(script, True)]
    while pending:
        node, is_whole_value = pending.pop()
        if isinstance(node, ast.expr):
            try:
                value = _value(node)
            except _Computed:
                has_rows = any(isinstance(each, ast.List) for each in getattr(node, "elts", ()))
                is_whole_value = is_whole_value and isinstance(node, ast.Dict)
            else:
                if not (has_rows := _holds_tiles(value)):
                    continue
                if is_whole_value:
                    yield value
                    continue
            if has_rows:
                raise InputError(
                    f"the list at line {node.lineno} is computed with, and scripts are never run"
                )
        pending += [(child, is_whole_value) for child in ast.iter_child_nodes(node)][::-1]


def _holds_tiles(value: Any) -> bool:
    if isinstance(value, list) and value and isinstance(value[0], str):
        return all(
            isinstance(row, str) and re.fullmatch(r"[\d# .@H*$go]{2,}", row) for row in value
        )
    return nested.looks_like_levels(value)


def _value(node: ast.AST | None) -> Any:
    match node:
        case ast.Constant(None | str() | int() | float() as value):
            return value
        case ast.Name("null" | "true" | "false" as word):  # Our own JSON may be set among words.
            return json.loads(word)
        case ast.List(items) | ast.Tuple(items):
            return [_value(item) for item in items]
        case ast.Dict(keys, values):
            return {
                str(_value(key)): _value(value) for key, value in zip(keys, values, strict=True)
            }
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))):
            return -number
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [first, *_]) if (
            _WRAPPERS.fullmatch(name)
        ):
            return _value(first)
    raise _Computed
