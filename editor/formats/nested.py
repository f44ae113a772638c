"""Finds levels in lists and dictionaries, whether they came as JSON or as Python."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from editor.formats import characters, chromosomes, csv_text, level_file
from editor.formats.errors import SourceError, numbering_errors
from editor.formats.loaded import Loaded, check_count, from_grids
from editor.formats.source import lines_of
from editor.game.errors import InputError, quoted
from editor.game.grid import Grid, check_size

_DEEPEST = 6
_TILES_AS_TEXT = re.compile(r"[\d\s,;|#.@H*$go]{2,}|(?=.*#)[\s#.EXrpmSPTM]+")
_FOUND_UNDER = "The tiles were read from the key "


def levels_in(data: Any, depth: int = 0) -> Loaded:
    if depth > _DEEPEST:
        raise SourceError("is nested too deeply to hold levels")
    if isinstance(data, dict):
        return _from_dictionary(data, depth)
    if isinstance(data, str):
        return _from_text(data)
    if not isinstance(data, list) or not data:
        raise SourceError(f"holds {quoted(data)}, not a level")
    first = data[0]
    if _may_have_channels(data):
        from editor.formats import arrays  # NumPy is slow to import.

        if loaded := arrays.from_lists(data):
            return loaded
    if isinstance(first, dict) or (
        isinstance(first, list) and first and all(map(_is_row, first[:200]))
    ):
        return levels_in_each(data, depth + 1)
    if all(isinstance(row, str) for row in data):
        return _from_text("\n".join(data))
    if not isinstance(first, list):
        raise SourceError(f"holds one flat list of {len(data):,} values; the rows are unknown")
    check_size(len(first), len(data))
    as_text = bool(first) and isinstance(first[0], str)
    return from_grids([Grid.from_rows([_unquoted(row) for row in data] if as_text else data)])


def _from_text(text: str) -> Loaded:
    lines = lines_of(text)
    return characters.read(lines) if characters.recognises(lines) else csv_text.read(lines)


def _may_have_channels(data: Any) -> bool:
    """Tells whether lists nest three deep, and the innermost has one value or none above 1."""
    row, depth = data, 1
    while row and isinstance(row[0], list):
        row, depth = row[0], depth + 1
    numeric = all(isinstance(value, int | float) for value in row)
    return depth >= 3 and numeric and (len(row) == 1 or all(value <= 1 for value in row))


def _unquoted(row: Any) -> Any:
    """Converts digits that are strings, as the csv module leaves them, to numbers."""
    if not isinstance(row, list):
        return row
    return [int(tile) if tile in tuple("0123456789") else tile for tile in row]


def _is_row(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, str) and len(value) > 1)


def levels_in_each(items: Sequence[Any], depth: int = 0) -> Loaded:
    check_count(len(items))
    parts, count = [], 0
    for number, item in enumerate(items, 1):
        with numbering_errors(number, len(items)):
            parts.append(levels_in(item, depth))
        count += len(parts[-1].levels)
        check_count(count)
    # What one chromosome's scores fit says nothing of the others.
    remarked = [part for part in parts if len(parts) == 1 or part.fitting_by_level[0] is None]
    return Loaded(
        tuple(level for part in parts for level in part.levels),
        variant_assumed=any(part.variant_assumed for part in parts),
        remark=next((part.remark for part in remarked if part.remark), ""),
        holds_more=parts[0].holds_more,
        fitting=tuple(fitting for part in parts for fitting in part.fitting_by_level),
    )


def _from_dictionary(data: dict[Any, Any], depth: int) -> Loaded:
    if "format_version" in data:
        return level_file.from_data(data)
    by_key = {str(key).lower(): value for key, value in data.items()}
    chromosomes.check_problem(by_key)
    if "content" in by_key:
        loaded = levels_in(by_key["content"], depth + 1)
    else:
        loaded = _under_other_keys(data, depth)
    details: dict[str, Any] = {}
    if targets := level_file.read_targets(by_key.get("control")):
        details["targets"] = targets
    if isinstance(name := by_key.get("name"), str):
        details["name"] = name
    stated, parameters = by_key.get("variant"), by_key.get("parameters")
    if isinstance(stated, str) and isinstance(parameters, dict):  # `check --json` prints this.
        stated = {**parameters, "name": stated}
    if isinstance(stated, dict) or (isinstance(stated, str) and stated.startswith("mdungeons-")):
        details["variant"] = level_file.read_variant(stated)
        loaded = replace(loaded, variant_assumed=False, fitting=())
    loaded = replace(loaded, levels=tuple(replace(level, **details) for level in loaded.levels))
    if loaded.variant_assumed and len(loaded.levels) == 1:
        loaded = chromosomes.with_inferred_variant(loaded, by_key)
    holds_more = "a record with more than a level in it" if len(data) > 1 else loaded.holds_more
    return replace(loaded, own_format=False, holds_more=holds_more)


def _under_other_keys(data: dict[Any, Any], depth: int) -> Loaded:
    """Reads the one key that holds levels, or keys that name the levels of a set."""
    keys = [key for key, value in data.items() if _may_hold_levels(value, depth)]
    if not keys:
        raise SourceError('has no "content" key with the level\'s rows')
    numbered = len({re.sub(r"\d+", "", str(key)) for key in keys}) == 1
    if len(keys) > 1 and numbered:
        return _named_set(data, keys, depth)
    readable, problems = {}, []
    for key in keys:
        try:
            readable[key] = levels_in(data[key], depth + 1)
        except InputError as error:
            problems.append(error)
    # Beside a level, a table of two columns is a route or a list of places.
    found = {key: each for key, each in readable.items() if each.level.grid.width != 2}
    if problems and not found:
        raise problems[0]
    found = found or readable
    if len(found) > 1:
        if depth and len(found) == len(data) and all(e.level.grid.has_ends for e in found.values()):
            return _named_set(data, keys, depth)
        listed = ", ".join(map(quoted, list(found)[:4]))
        raise InputError(
            f'it is unclear which of the keys {listed} is the level; name it "content"'
        )
    ((key, loaded),) = found.items()
    inner = loaded.remark.removeprefix(_FOUND_UNDER)
    rest = f". {inner}" if inner == loaded.remark else f" > {inner}"
    return replace(loaded, remark=f"{_FOUND_UNDER}{quoted(key)}{rest}".strip())


def _named_set(data: dict[Any, Any], keys: list[Any], depth: int) -> Loaded:
    loaded = levels_in_each([data[key] for key in keys], depth + 1)
    levels = loaded.levels
    if len(levels) == len(keys):
        named = zip(levels, keys, strict=True)
        levels = tuple(replace(level, name=level.name or str(key)) for level, key in named)
    note = f"Each of the keys {quoted(keys[0])} to {quoted(keys[-1])} was read as a level."
    return replace(loaded, levels=levels, remark=f"{note} {loaded.remark}".strip())


def _may_hold_levels(value: Any, depth: int) -> bool:
    """Judges by shape alone, so that a damaged level is found, and refused with its cause."""
    if depth > _DEEPEST:
        return False
    if isinstance(value, dict):
        inner = (_may_hold_levels(each, depth + 1) for each in value.values())
        return "content" in value or any(inner)
    if isinstance(value, str):
        return "\n" in value.strip() and bool(_TILES_AS_TEXT.fullmatch(value))
    if not (isinstance(value, list) and value):
        return False
    if isinstance(first := value[0], str):
        return bool(_TILES_AS_TEXT.fullmatch(first))
    return isinstance(first, list) or _may_hold_levels(first, depth + 1)


def looks_like_levels(value: Any) -> bool:
    if isinstance(value, dict):
        return "content" in value
    return (
        isinstance(value, list)
        and bool(value)
        and (_is_row(value[0]) or looks_like_levels(value[0]))
    )
