"""Finds scripts that are nearly the same, whatever their names, comments and layout."""

import ast
from collections.abc import Iterator, Sequence
from itertools import combinations

from editor.solvers.marking.stray_lines import parsed

Fingerprint = frozenset[tuple[str, ...]]
"""Every run of a few nodes in a script's syntax tree."""

_RUN = 6
_LEAST_RUNS = 25
"""Two scripts with less than this that is their own can agree by chance."""
_LEAST_SHARE = 0.9


def fingerprint(source: str) -> Fingerprint:
    """Takes each function on its own, so that their order and any stray lines don't matter."""
    runs: set[tuple[str, ...]] = set()
    for statement in module.body if (module := parsed(source)) else ():
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            words = list(_words(statement))
            runs.update(zip(*(words[start:] for start in range(_RUN)), strict=False))
    return frozenset(runs)


def _words(top: ast.AST) -> Iterator[str]:
    waiting = [top]
    while waiting:
        match node := waiting.pop():
            case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))) | ast.expr_context():
                continue
            case ast.Name(name):
                yield name if name in ("abs", "len", "min", "max", "sum", "range") else "name"
            case ast.Attribute(_, name):
                yield name
            case ast.Constant(value):
                yield type(value).__name__
            case _:
                yield type(node).__name__
        waiting += reversed(list(ast.iter_child_nodes(node)))


def near_identical(prints: Sequence[Fingerprint], starter: Fingerprint) -> list[list[int]]:
    """Returns, for each script, the indexes of the others. What the starter gave is left out."""
    own = [each - starter for each in prints]
    alike: list[list[int]] = [[] for _ in own]
    for one, other in combinations((at for at, x in enumerate(own) if len(x) >= _LEAST_RUNS), 2):
        shared = len(own[one] & own[other])
        if shared >= _LEAST_SHARE * (len(own[one]) + len(own[other]) - shared):
            alike[one].append(other)
            alike[other].append(one)
    return alike
