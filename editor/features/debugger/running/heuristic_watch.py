"""Reads what a student's heuristic gives while their own search calls it, or makes it give 0.

The functions are wrapped in the syntax tree, so it makes no difference where one is defined: at
the top, in a helper module, in a class, or inside `solve`.
"""

import ast
import builtins
import re
from collections.abc import Callable, Iterable
from functools import wraps
from numbers import Real
from types import ModuleType
from typing import Any

from editor.features.debugger.running.messages import Readings
from editor.game.grid import Cell
from editor.solvers.game import Game, State
from editor.solvers.scripts.calling import HEURISTIC_NAMES

_NAMES = re.compile("|".join(HEURISTIC_NAMES[:2]), re.IGNORECASE)
"""The last pattern is left out, since a function that measures a distance may be for anything."""
_HOOK = "__watch_heuristic__"


class HeuristicWatch(ast.NodeTransformer):
    def __init__(self, exit_cell: Cell, silenced: str) -> None:
        self._exit, self._silenced = exit_cell, silenced
        self.readings: dict[str, Readings] = {}
        self._running: set[str] = set()
        setattr(builtins, _HOOK, self._decorator)

    def prepare(self, tree: ast.Module) -> ast.Module:
        prepared: ast.Module = ast.fix_missing_locations(self.visit(tree))
        return prepared

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if _NAMES.fullmatch(node.name):
            node.decorator_list.append(ast.copy_location(_hook(node.name), node))
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        name = getattr(node.targets[0], "id", "")
        if _NAMES.fullmatch(name) and isinstance(node.value, ast.Lambda):
            node.value = ast.Call(_hook(name), [node.value], [])
        return self.generic_visit(node)

    def watch_aliases(self, modules: Iterable[ModuleType]) -> None:
        """Wraps a function that is called `heuristic` only by an assignment or an import."""
        for names in map(vars, modules):
            if callable(function := names.get("heuristic")) and not isinstance(function, type):
                names["heuristic"] = self._decorator("heuristic")(function)

    def _decorator(self, name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
        def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
            @wraps(function)
            def watched(*arguments: Any, **named: Any) -> Any:
                if name in self._running:  # Only the outermost result reaches the search.
                    return function(*arguments, **named)
                self._running.add(name)
                try:
                    h = function(*arguments, **named)
                finally:
                    self._running.discard(name)
                return self._read(name, [*arguments, *named.values()], h)

            vars(watched).update({x: getattr(function, x) for x in dir(function) if "cache" in x})
            return watched

        return decorate

    def _read(self, name: str, arguments: list[Any], h: Any) -> Any:
        if not isinstance(h, Real):
            return h
        if subject := self._subject([each for each in arguments if not isinstance(each, Game)]):
            readings = self.readings.setdefault(name, {})
            readings[subject] = max(float(h), readings.get(subject, float(h)))
        return 0 if name == self._silenced else h

    def _subject(self, arguments: list[Any]) -> State | Cell | None:
        """Returns the one state or tile that a call is about, or None if that isn't clear."""
        if states := _states_among(arguments):
            return states.pop() if len(states) == 1 else None
        if cells := {tuple(each) for each in arguments if _is_cell(each)}:
            others = cells - {self._exit} or {self._exit}
            return others.pop() if len(others) == 1 else None
        # A node of the student's own holds its state in a tuple or an attribute.
        node = arguments[-1] if arguments else ()
        parts = node if isinstance(node, tuple | list) else [getattr(node, "state", None)]
        return states.pop() if len(states := _states_among(parts)) == 1 else None


def _hook(name: str) -> ast.Call:
    return ast.Call(ast.Name(_HOOK, ast.Load()), [ast.Constant(name)], [])


def _states_among(values: Iterable[Any]) -> set[State]:
    return {State(*each) for each in values if isinstance(each, State)}


def _is_cell(value: Any) -> bool:
    return isinstance(value, tuple | list) and list(map(type, value)) == [int, int]
