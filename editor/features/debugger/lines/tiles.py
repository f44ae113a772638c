"""Finds the tiles of the states in a solver's collection, without running any of its code."""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, islice
from operator import itemgetter
from types import GetSetDescriptorType, MemberDescriptorType
from typing import Any

from editor.game.grid import Cell
from editor.solvers.game import State

SCALARS = frozenset({int, float, bool, str, bytes, complex, range, type(None)})
_DEEPEST, _MOST_COLUMNS = 3, 6
_IS_A_HEAP_TYPE = 1 << 9


@lru_cache(maxsize=256)
def _storage(kind: type) -> tuple[Any, tuple[tuple[str, Any], ...]]:
    """Returns the class's accessor of `__dict__`, if it has one, and those of its slots."""
    found = [pair for each in kind.__mro__[:-1] for pair in vars(each).items()]
    is_dict = (x for name, x in found if name == "__dict__" and type(x) is GetSetDescriptorType)
    slots = [pair for pair in found if type(pair[1]) is MemberDescriptorType]
    declared = [*vars(kind).get("__slots__", ()), *(name for name, _ in slots)]
    slots.sort(key=lambda pair: declared.index(pair[0]))  # A class lists them by name.
    return next(is_dict, None), tuple(slots)


def attributes(value: Any) -> dict[str, Any]:
    """Returns an object's own attributes. Unlike `getattr`, it never calls a property."""
    kind: type = type(value)
    own_dict, slots = _storage(kind)
    found: dict[str, Any] = own_dict.__get__(value) if own_dict else {}
    if slots:
        found = dict(found)
        for name, slot in slots:
            try:  # noqa: SIM105 (This is called for every entry, and `suppress` is slow.)
                found[name] = slot.__get__(value)
            except AttributeError:
                pass
    return found


def is_record(value: Any) -> bool:
    """Tells whether it is of a class written in Python, whose attributes say what it is."""
    kind = type(value)
    return bool(kind.__flags__ & _IS_A_HEAP_TYPE) and not issubclass(kind, type | BaseException)


def tiles_in(entries: Iterable[Any], floor: frozenset[Cell]) -> tuple[frozenset[Cell], bool]:
    """Returns the tiles, and whether they come from pairs of numbers and not from states.

    Pairs count only if every one of them is a tile of the floor.
    """
    pairs: list[set[Any]] = []
    if cells := _positions(list(entries), pairs, _DEEPEST):
        return frozenset(cells), False
    fitting = next((frozenset(each) for each in pairs if each <= floor), frozenset())
    return fitting, bool(fitting)


def _column_of_states(rows: list[tuple[Any, ...]]) -> list[State] | None:
    """Reads the usual queue of tuples without turning all of its columns, which is slow."""
    for index, kind in enumerate(map(type, rows[0][:_MOST_COLUMNS])):
        if issubclass(kind, State) and min(map(len, rows)) > index:
            column = list(map(itemgetter(index), rows))
            return column if all(issubclass(x, State) for x in set(map(type, column))) else None
    return None


def _positions(values: list[Any], pairs: list[set[Any]], depth: int) -> set[Cell]:
    """Works on whole columns, since a call for each of thousands of entries would be slow."""
    kinds = set(map(type, values))
    if len(kinds) > 1 and not all(issubclass(kind, State) for kind in kinds):
        groups = groupby(sorted(values, key=lambda each: id(type(each))), type)
        return set().union(*(_positions(list(group), pairs, depth) for _, group in groups))
    if not kinds or issubclass(kind := kinds.pop(), State):
        return set(map(itemgetter(0), values))
    if kind is tuple and depth and (column := _column_of_states(values)):
        return set(map(itemgetter(0), column))
    if issubclass(kind, tuple):
        rows: Any = map(tuple.__iter__, values)
    elif kind in (list, deque):
        rows = values
    elif is_record(values[0]):
        rows = map(dict.values, map(attributes, values))
    else:
        return set()
    columns = list(islice(zip(*rows, strict=False), _MOST_COLUMNS))
    # A node's own state comes before that of its parent, which is then never read.
    nested = (x for x in columns if depth and not set(map(type, x)) <= SCALARS)
    ordered = sorted(nested, key=lambda column: not issubclass(type(column[0]), State))
    inner = (_positions(list(column), pairs, depth - 1) for column in ordered)
    if cells := next(filter(None, inner), None):
        return cells
    if len(columns) > 1 and set(map(type, columns[0] + columns[1])) == {int}:
        pairs.append(set(zip(*columns[:2], strict=True)))
    return set()
