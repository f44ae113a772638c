"""Takes the lines that only try a solver out from a copy of a student's file.

Each is replaced by `pass` and blank lines, so that errors keep their line numbers.
"""

import ast
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_DEFINES = re.compile(r"^\s*(def|class)\b", re.MULTILINE)


def parsed(source: str) -> ast.Module | None:
    try:
        return _parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _parse(source: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source)


def remove_trial_runs(file: Path) -> list[int]:
    """Removes top-level calls of `solve` and `input`, and an ending that isn't Python.

    Returns the numbers of the lines at which they began.
    """
    source, removed = file.read_text("utf-8"), []
    if line := _unreadable_ending(source):
        source, removed = "\n".join(source.split("\n")[: line - 1]), [line]
    if not (module := parsed(source)):
        return []
    trying = _functions_that_try_it(module)
    for statement in module.body:
        is_needed = isinstance(statement, _DEFINITIONS) or _defines_solve(statement)
        if not (is_needed or _is_main_guard(statement)) and trying & set(_called(statement)):
            source = _without(source, statement)
            removed.append(statement.lineno)
    file.write_text(source, "utf-8")
    return sorted(removed)


def remove_statement(file: Path, line: int) -> bool:
    """Removes the top-level statement that holds this line. Returns False if it has to stay."""
    source = file.read_text("utf-8", "replace")
    for statement in module.body if (module := parsed(source)) else ():
        holds_it = _first_line(statement) <= line <= (statement.end_lineno or 0)
        if holds_it and not _defines_solve(statement):
            file.write_text(_without(source, statement), "utf-8")
            return True
    return False


def _unreadable_ending(source: str) -> int | None:
    """Returns the line from which all is left out, if a syntax error follows the last function."""
    try:
        _parse(source)
    except SyntaxError as error:
        lines = source.split("\n")
        for line in range(min(error.lineno or 0, len(lines)), 1, -1):
            if lines[line - 1][:1] not in " \t#":
                head, ending = "\n".join(lines[: line - 1]), "\n".join(lines[line - 1 :])
                is_stray = not _DEFINES.search(ending) and not re.search(
                    r"^\s*return\b", ending, re.M
                )
                return line if is_stray and _DEFINES.search(head) and parsed(head) else None
    except (ValueError, RecursionError, MemoryError):
        pass
    return None


def _functions_that_try_it(module: ast.Module) -> set[str]:
    calls = {f.name: set(_called(f)) for f in module.body if isinstance(f, ast.FunctionDef)}
    trying = {"solve", "input"}
    while more := {name for name, called in calls.items() if called & trying} - trying:
        trying |= more
    return trying


def _called(node: ast.AST) -> Iterator[str]:
    for each in ast.walk(node):
        if isinstance(each, ast.Call) and isinstance(each.func, ast.Name):
            yield each.func.id


def _defines_solve(statement: ast.stmt) -> bool:
    return any(
        (isinstance(node, ast.FunctionDef) and node.name == "solve")
        or (isinstance(node, ast.Name) and node.id == "solve" and isinstance(node.ctx, ast.Store))
        for node in ast.walk(statement)
    )


def _is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in ast.dump(statement.test)


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", ())])


def _without(source: str, statement: ast.stmt) -> str:
    lines = source.split("\n")
    first, last = _first_line(statement), statement.end_lineno or statement.lineno
    lines[first - 1 : last] = ["pass", *[""] * (last - first)]
    return "\n".join(lines)
