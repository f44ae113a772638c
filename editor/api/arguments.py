"""Checks what a caller passes, including infos that may have been edited or stored."""

import math
from collections.abc import Iterator, Mapping, Sized
from contextlib import suppress
from itertools import chain, islice
from numbers import Real
from operator import itemgetter
from typing import Any, cast

from editor.benchmark.info import NOT_RUN
from editor.game.errors import InputError, quoted
from editor.game.grid import MAX_SIDE, Cell
from editor.game.variants import Variant, lookup, number
from editor.search.budget import MAX_SECONDS


def seconds(value: Any) -> float:
    return number("seconds", value, 0, MAX_SECONDS)


def whole(name: str, value: Any, lowest: int, highest: int) -> int:
    return int(number(name, value, lowest, highest, whole=True))


def variant(name: Any) -> Variant:
    if not isinstance(name, str):
        raise InputError(f"a variant's name must be text, not {quoted(name)}")
    return lookup(name)


def entry(info: Any, key: str) -> Any:
    if not isinstance(info, Mapping):
        raise InputError(f"expected the dictionary that info(content) returns, not {quoted(info)}")
    if key not in info:
        raise InputError(f"expected the dictionary that info(content) returns; this has no {key}")
    return info[key]


def for_quality(info: Any) -> dict[str, Any]:
    """Checks and returns the entries of the info that quality reads."""
    checked = _numbers(info, "heuristic", "players", "exits", "regions", "enemies", "layout")
    if checked["heuristic"] == NOT_RUN:
        return checked
    return checked | {
        **_numbers(info, "solution_length"),
        "solution": [{"x": x, "y": y} for x, y in positions(info)],
        "enemies_loc": _cells(info, "enemies_loc", (0, 1)),
    }


def for_controlability(info: Any) -> dict[str, Any]:
    checked = _numbers(info, "heuristic")
    if "col_treasures" not in info:  # The solver did not run.
        return checked
    return _numbers(info, "col_treasures", "solution_length")


def positions(info: Any) -> list[Cell]:
    return _cells(info, "solution", ("x", "y"))


def _numbers(info: Any, *keys: str) -> dict[str, Any]:
    numbers = {key: entry(info, key) for key in keys}
    for key, value in numbers.items():
        size: Any = abs(value) if isinstance(value, int | Real) else math.nan
        if not size < math.inf:
            raise InputError(f"the info's {key} must be a number, not {quoted(value)}")
    return numbers


def _cells(info: Any, key: str, axes: tuple[Any, Any]) -> list[Cell]:
    listed = entry(info, key)
    try:
        pairs = list(map(itemgetter(*axes), listed))
    except (TypeError, LookupError):
        raise InputError(
            f"the info's {key} must list places with an x and a y, not {quoted(listed)}"
        ) from None
    return [(_coordinate(key, x), _coordinate(key, y)) for x, y in pairs]


def _coordinate(key: str, value: Any) -> int:
    if type(value) is int and 0 <= value <= MAX_SIDE:
        return value
    return whole(f"a coordinate in the info's {key}", value, 0, MAX_SIDE)


def iter_levels(contents: Any) -> tuple[Iterator[Any], bool]:
    """Returns the levels, and whether one was given in place of several.

    They are taken one at a time, as a generator may yield one array and change it in between.
    """
    items = _items(contents, "contents must be a level or several levels")
    if not (head := list(islice(items, 1))):
        raise InputError("there are no levels to evaluate")
    if _has_rows(head[0]):
        return chain(head, items), False
    return iter([[*head, *islice(items, MAX_SIDE)]]), True


def iter_controls(controls: Any) -> Iterator[Any]:
    if controls is None:
        return iter(())
    if isinstance(controls, Mapping):
        return iter([controls])
    return _items(controls, "controls must be a dictionary or several dictionaries")


def _items(value: Any, expected: str) -> Iterator[Any]:
    if not isinstance(value, str | bytes | Mapping):
        with suppress(TypeError):
            return cast(Iterator[Any], iter(value))
    raise InputError(f"{expected}, not {quoted(value)}")


def _has_rows(value: Any) -> bool:
    """Tells a list of rows from a single row of tiles.

    Anything else counts as having rows, so that it is refused as a level.
    """
    listed = value.tolist() if hasattr(value, "tolist") else value
    return not isinstance(listed, list | tuple) or not listed or isinstance(listed[0], Sized)
