"""Describes a solver's variables as what they are, without running any of its code.

So a `__repr__`, `__len__` or `__eq__` of the solver's is never called, and no iterator is advanced.
"""

import sys
from collections import deque
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from operator import is_
from types import FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any, NamedTuple

from editor.features.debugger.lines.recording import NONE, Value
from editor.features.debugger.lines.tiles import SCALARS, attributes, is_record, tiles_in
from editor.game.grid import Cell, Grid
from editor.game.tiles import Tile
from editor.solvers.builtin.nodes import LowestFirst
from editor.solvers.game import Game, State
from editor.solvers.traces.call_log import MOST_NODES
from editor.solvers.traces.recorded_game import RecordedState

_SHOWN, _COMPARED = 4, 12
"""A collection shows its first few entries, and a change is looked for in these first many."""
_MOST_REMEMBERED = 256
_LONGEST_TEXT, _MOST_FIELDS, _DEEPEST = 60, 8, 3
_ENTRIES_AT_FIRST, _ENTRIES_A_LINE = 1_500_000, 20
"""The entries that may be read for their tiles, which bounds the work on large collections."""
_COST_OF_A_NODE = 4
_COLLECTIONS: tuple[Any, ...] = (list, dict, set, deque, frozenset)
_STATES = frozenset({State, RecordedState})
_FIXED = SCALARS | _STATES | {frozenset}
THE_GAME = Value("the game")


class Seen(NamedTuple):
    """A value, with what it takes to tell cheaply that it hasn't changed."""

    value: Value
    marks: tuple[Any, ...] = ()
    is_fixed: bool = False
    """If true, the thing can't change, and is the one mark."""
    inner: "dict[str, Seen] | None" = None


@lru_cache(maxsize=256)
def _base_of(kind: type) -> Any:
    """Returns the built-in collection that this is a kind of, or None."""
    return (
        dict
        if kind is LowestFirst
        else next((x for x in _COLLECTIONS if issubclass(kind, x)), None)
    )


def _is_collection(thing: object) -> bool:
    kind: type = type(thing)
    return _base_of(kind) is not None


class Describer:
    def __init__(self, grid: Grid) -> None:
        self._floor = frozenset(cell for cell in grid.cells() if grid[cell] is not Tile.SOLID)
        self.entries_left = _ENTRIES_AT_FIRST
        self._cell_sets: dict[frozenset[Cell], frozenset[Cell]] = {}
        self._recent: dict[int, Seen] = {}
        """By id, what was last seen, since a thing passes from variable to queue to helper."""

    def earn(self) -> None:
        self.entries_left += _ENTRIES_A_LINE

    def see(self, thing: Any, before: Seen | None = None, depth: int = 1) -> Seen:
        """Returns `before` itself if nothing has changed."""
        kind: type = type(thing)
        if kind in SCALARS:
            return Seen(Value(self._text(thing, 0)), (thing,), True)
        before = self._recent.get(id(thing), before)
        if before and before.is_fixed and before.marks[0] is thing:
            return before
        if base := _base_of(kind):
            seen = self._collection(thing, base, before)
        elif issubclass(kind, tuple | Game) or not is_record(thing):
            marks = thing, *_changeable([thing], _DEEPEST)
            if before and _same(marks, before.marks):
                return before
            seen = Seen(self._one(thing), marks, len(marks) == 1)
        else:
            seen = self._record(thing, before, depth)
        if len(self._recent) > _MOST_REMEMBERED:
            self._recent.clear()
        self._recent[id(thing)] = seen
        return seen

    def _record(self, thing: Any, before: Seen | None, depth: int) -> Seen:
        """Describes one of the solver's own objects, with the collections that it holds."""
        earlier, inner, marks = (before and before.inner) or {}, {}, [type(thing)]
        for name, each in islice(attributes(thing).items(), 2 * _MOST_FIELDS):
            if depth and _is_collection(each) and type(each) is not frozenset:
                inner[name] = each = self.see(each, earlier.get(name), 0)
            marks.append(each)
        if not _holds_a_state(marks):
            marks += _changeable(attributes(thing).values(), _DEEPEST - 1)
        if before and _same(marks, before.marks):
            return before
        parts = tuple((name, each.value) for name, each in inner.items())
        return Seen(self._one(thing)._replace(parts=parts), tuple(marks), False, inner)

    def _collection(self, thing: Any, base: Any, before: Seen | None) -> Seen:
        is_queue = type(thing) is LowestFirst
        plain = thing.nodes if is_queue else thing
        size, first = base.__len__(plain), tuple(islice(base.__iter__(plain), _COMPARED))
        held = tuple(islice(dict.values(plain), _COMPARED)) if base is dict else ()
        marks = (base, *first, *held, *_changeable(first[:_SHOWN] + held[:_SHOWN], _DEEPEST))
        if before and before.value.size == size and _same(marks, before.marks):
            return before
        if base is dict and not is_queue:
            pairs = zip(first[:_SHOWN], held, strict=False)
            parts = tuple([(self._text(value, 1), self._entry(key)) for key, value in pairs])
        else:
            shown = thing.first(_SHOWN) if is_queue else first[:_SHOWN]
            parts = tuple([("", self._entry(each)) for each in shown])
        text = f"{'queue' if is_queue else base.__name__} of {size:,}"
        old = before.value if before and before.value.size is not None else None
        work = size * (_COST_OF_A_NODE if first and not issubclass(type(first[0]), tuple) else 1)
        if old and work > max(self.entries_left, _ENTRIES_A_LINE):
            as_of = old.size if old.cells_at_size is None else old.cells_at_size
            value = Value(text, None, NONE, parts, size, old.cells, old.cells_are_pairs, as_of)
            return Seen(value, marks)
        self.entries_left -= work
        cells, are_pairs = tiles_in(base.__iter__(plain), self._floor)
        if not cells and base is dict:
            cells, are_pairs = tiles_in(dict.values(plain), self._floor)
        cells = self._cell_sets.setdefault(cells, cells)
        return Seen(Value(text, None, NONE, parts, size, cells, are_pairs), marks)

    def _entry(self, thing: Any) -> Value:
        return self._one(thing) if _is_collection(thing) else self.see(thing, None, 0).value

    def _one(self, thing: Any) -> Value:
        """Describes one thing in a line: the state that it holds, if any, and the rest of it."""
        if issubclass(type(thing), Game):
            return THE_GAME
        beside: list[str] = []
        if state := self._state_in(thing, beside, _DEEPEST):
            way = getattr(state, "node_id", NONE)
            way = way if way == NONE else way % MOST_NODES
            return Value(", ".join(beside), State(*state), way, (), None, _only(state.position))
        text = self._text(thing, _DEEPEST)
        cells, are_pairs = tiles_in([thing], self._floor)
        return Value(text, text if cells else None, cells=cells, cells_are_pairs=are_pairs)

    def _state_in(self, thing: Any, beside: list[str], depth: int) -> State | None:
        """Returns the first state in a tuple or a node, and puts its other fields in `beside`."""
        if issubclass(type(thing), State):
            return thing  # type: ignore[no-any-return]
        fields = _fields(thing) if depth else []
        nested = [at for at, (_, each) in enumerate(fields) if type(each) not in SCALARS]
        # A node's own state comes before that of its parent.
        for at in sorted(nested, key=lambda at: not issubclass(type(fields[at][1]), State)):
            inner: list[str] = []
            if state := self._state_in(fields[at][1], inner, depth - 1):
                for index, (name, each) in enumerate(fields):
                    if index == at:
                        beside += inner
                    elif not name or (type(each) in SCALARS and each not in (None, "")):
                        beside.append(f"{name} {self._text(each, 1)}".lstrip())
                return state
        return None

    def _text(self, thing: Any, depth: int) -> str:
        kind = type(thing)
        if kind is int and thing.bit_length() > 200:
            return f"a number of {thing.bit_length():,} bits"
        if kind in (str, bytes) and len(thing) > _LONGEST_TEXT:
            return f"{thing[:_LONGEST_TEXT]!r}… ({len(thing):,} long)"
        if kind in SCALARS:
            return repr(thing)
        if issubclass(kind, State):
            return f"state at {thing.position[0]}, {thing.position[1]}"
        if issubclass(kind, _COLLECTIONS):
            base = next(each for each in _COLLECTIONS if issubclass(kind, each))
            if (size := base.__len__(thing)) > _SHOWN or not size or not depth or base is dict:
                return f"{base.__name__} of {size:,}"
            listed = ", ".join(self._text(each, depth - 1) for each in base.__iter__(thing))
            return f"{{{listed}}}" if base in (set, frozenset) else f"[{listed}]"
        if issubclass(kind, Game):
            return THE_GAME.text
        if kind in (FunctionType, MethodType, GeneratorType, ModuleType):
            return kind.__name__
        if (numpy := sys.modules.get("numpy")) and kind.__module__ == "numpy":
            if kind is numpy.ndarray:
                return f"array of {'×'.join(map(str, thing.shape))}"
            return str(thing) if issubclass(kind, numpy.generic) else kind.__name__
        name = "" if kind is tuple else kind.__name__
        if not (depth and (fields := _fields(thing))):
            return name or ("(…)" if thing else "()")
        total = tuple.__len__(thing) if issubclass(kind, tuple) else len(attributes(thing))
        if not issubclass(kind, tuple) and _holds_a_state([x for _, x in fields]):
            fields = [(key, x) for key, x in fields if type(x) in _FIXED]
        shown = [f"{key}{'=' if key else ''}{self._text(x, depth - 1)}" for key, x in fields]
        more = ", …" if total > len(shown) else ""
        more = "," if kind is tuple and len(shown) == 1 else more
        return f"{name}({', '.join(shown)}{more})"


def _fields(thing: Any) -> list[tuple[str, Any]]:
    if issubclass(type(thing), tuple):
        names = [*vars(type(thing)).get("_fields", ()), *[""] * _MOST_FIELDS]
        return list(islice(zip(names, tuple.__iter__(thing), strict=False), _MOST_FIELDS))
    if not is_record(thing) or issubclass(type(thing), (Game, *_COLLECTIONS)):
        return []
    return list(islice(attributes(thing).items(), _MOST_FIELDS))


def _holds_a_state(fields: list[Any]) -> bool:
    """Such a node shows only fields that can't change, so its parents needn't be watched."""
    return not _STATES.isdisjoint(map(type, fields))


def _changeable(things: Iterable[Any], depth: int) -> list[Any]:
    """Returns what the text of these things shows, and can change while they stay themselves."""
    marks: list[Any] = []
    for each in things:
        kind: type = type(each)
        if kind in _FIXED or (kind is tuple and _FIXED.issuperset(map(type, each[:_MOST_FIELDS]))):
            continue
        inner: list[Any] = []
        base = _base_of(kind)
        if issubclass(kind, tuple):
            inner += islice(tuple.__iter__(each), _MOST_FIELDS)
        elif base and kind is not LowestFirst:
            size = base.__len__(each)
            inner += base.__iter__(each) if size <= _SHOWN else ()
            marks += size, *inner
        elif is_record(each) and not issubclass(kind, Game):
            inner += islice(attributes(each).values(), _MOST_FIELDS)
            marks += len(inner), *inner
            if _holds_a_state(inner):
                continue
        if depth:
            marks += _changeable(inner, depth - 1)
    return marks


@lru_cache(maxsize=4096)
def _only(cell: Cell) -> frozenset[Cell]:
    return frozenset({cell})


def _same(now: Sequence[Any], before: Sequence[Any]) -> bool:
    """Compares by identity, since equality may be the solver's own code. Counts go by value."""
    if len(now) != len(before):
        return False
    return all(map(is_, now, before)) or all(
        a is b or (type(a) is type(b) is int and a == b) for a, b in zip(now, before, strict=True)
    )
