"""Finding levels in lists and dictionaries, whether they came as JSON or as Python."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from editor.formats import characters, chromosomes, csv_text, own
from editor.formats.errors import SourceError
from editor.formats.loaded import Loaded, check_count, imported
from editor.formats.source import lines_of
from editor.game.errors import InputError, quoted
from editor.game.grid import Grid, check_size


def levels_in(data: Any, depth: int = 0) -> Loaded:
    if depth > 4:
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
        return several(data, depth + 1)
    if all(isinstance(row, str) for row in data):
        return _from_text("\n".join(data))
    if not isinstance(first, list):
        raise SourceError(f"holds one flat list of {len(data):,} values; the rows are unknown")
    check_size(len(first), len(data))
    as_text = bool(first) and isinstance(first[0], str)
    return imported([Grid.from_rows([_unquoted(row) for row in data] if as_text else data)])


def _from_text(text: str) -> Loaded:
    lines = lines_of(text)
    return characters.read(lines) if characters.recognises(lines) else csv_text.read(lines)


def _may_have_channels(data: Any) -> bool:
    """Three or more lists deep, and the first row is one value, or nothing above 1."""
    row, depth = data, 1
    while row and isinstance(row[0], list):
        row, depth = row[0], depth + 1
    numeric = all(isinstance(value, int | float) for value in row)
    return depth >= 3 and numeric and (len(row) == 1 or all(value <= 1 for value in row))


def _unquoted(row: Any) -> Any:
    """Digits as strings, as the csv module leaves them."""
    if not isinstance(row, list):
        return row
    return [int(tile) if tile in tuple("0123456789") else tile for tile in row]


def _is_row(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, str) and len(value) > 1)


def several(items: Sequence[Any], depth: int = 0) -> Loaded:
    check_count(len(items))
    parts, count = [], 0
    for number, item in enumerate(items, 1):
        try:
            parts.append(levels_in(item, depth))
        except InputError as error:
            if len(items) == 1:
                raise
            cause = error.about("it") if isinstance(error, SourceError) else error
            raise InputError(f"level {number}: {cause}") from None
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
        return own.from_data(data)
    by_key = {str(key).lower(): value for key, value in data.items()}
    level_keys = (
        ["content"] if "content" in by_key else [k for k in by_key if looks_like_levels(by_key[k])]
    )
    if not level_keys:
        raise SourceError('has no "content" key with the level\'s rows')
    if len(level_keys) > 1:
        keys = ", ".join(map(quoted, level_keys[:4]))
        raise InputError(f'it is unclear which of the keys {keys} is the level; name it "content"')
    loaded = levels_in(by_key[level_keys[0]], depth + 1)
    details: dict[str, Any] = {}
    if targets := own.read_targets(by_key.get("control")):
        details["targets"] = targets
    if isinstance(name := by_key.get("name"), str):
        details["name"] = name
    stated, parameters = by_key.get("variant"), by_key.get("parameters")
    if isinstance(stated, str) and isinstance(parameters, dict):  # As `check --json` prints it.
        stated = {**parameters, "name": stated}
    if isinstance(stated, dict) or (isinstance(stated, str) and stated.startswith("mdungeons-")):
        details["variant"] = own.read_variant(stated)
        loaded = replace(loaded, variant_assumed=False, fitting=())
    loaded = replace(loaded, levels=tuple(replace(level, **details) for level in loaded.levels))
    if loaded.variant_assumed and len(loaded.levels) == 1:
        loaded = _with_variant_of_scores(loaded, by_key)
    return replace(
        loaded,
        own_format=False,
        holds_more="a record with more than a level in it" if len(data) > 1 else "",
    )


def _with_variant_of_scores(loaded: Loaded, record: dict[str, Any]) -> Loaded:
    fit = chromosomes.fit_of(record, loaded.level)
    if fit is None:
        return loaded
    fitting = fit.all_scores
    closest = (*fitting, *fit.quality, loaded.level.variant)[0]
    return replace(
        loaded,
        levels=(replace(loaded.level, variant=closest),),
        variant_assumed=len(fitting) != 1,
        remark=f"{loaded.remark} {chromosomes.remark_on(fitting)}".strip(),
        fitting=(fitting,),
    )


def looks_like_levels(value: Any) -> bool:
    if isinstance(value, dict):
        return "content" in value
    return (
        isinstance(value, list)
        and bool(value)
        and (_is_row(value[0]) or looks_like_levels(value[0]))
    )
