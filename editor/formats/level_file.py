"""Reads and writes the editor's own level file."""

import json
from dataclasses import replace
from typing import Any

from editor.formats.errors import SourceError
from editor.formats.format import Format
from editor.formats.json_text import dump, object_bytes
from editor.formats.loaded import Loaded
from editor.formats.source import Source
from editor.game import variants
from editor.game.errors import InputError, quoted
from editor.game.grid import Cell, Grid
from editor.game.intentions import FORMS, Claim, Intention
from editor.game.level import Level, Step, Targets
from editor.game.variants import PARAMETERS, Variant

FORMAT_VERSION = 1
_OUR_KEYS = {"format_version", "name", "notes", "variant", "control", "lesson", "locked", "content"}
_OUR_INNER_KEYS = {
    "variant": {"name", *PARAMETERS},
    "control": {"col_treasures", "col_treasure", "solution_length"},
}


def to_data(level: Level) -> dict[str, Any]:
    foreign = json.loads(level.foreign)
    variant = variant_data(level.variant) | foreign.pop("variant", {})
    control = foreign.pop("control", {})
    for key, ours in ("intro", level.intro), ("intentions", level.intentions):
        if ours and key in foreign:
            _move_aside(foreign, key)
    data = {
        "format_version": FORMAT_VERSION,
        "name": level.name,
        "notes": level.notes,
        **({"intro": level.intro} if level.intro else {}),
        "variant": variant,
        "control": level.targets.as_control() | control if level.targets else None,
        **foreign,
    }
    if level.lesson:
        data["lesson"] = [{"text": step.text, **step.options} for step in level.lesson]
    if level.intentions:
        data["intentions"] = [each.as_data() for each in level.intentions]
    if level.locks:
        data["locked"] = _lock_rows(level)
    return data | {"content": level.grid.rows()}


def _move_aside(foreign: dict[str, Any], key: str) -> None:
    """Renames another program's key, since one of ours needs its name."""
    free = f"other_{key}"
    while free in foreign:
        free = f"other_{free}"
    foreign[free] = foreign.pop(key)


def _lock_rows(level: Level) -> list[str]:
    columns, rows = map(range, level.grid.size)
    return ["".join("x" if (x, y) in level.locks else "." for x in columns) for y in rows]


def write(level: Level) -> bytes:
    """Writes one row a line, so that a changed tile is one changed line in a diff."""
    entries: dict[str, str | list[str]] = {}
    for key, value in to_data(level).items():
        is_ours = key in _OUR_KEYS or (key == "intentions" and bool(level.intentions))
        is_rows = is_ours and isinstance(value, list)
        entries[key] = list(map(dump, value)) if is_rows else dump(value)
    return object_bytes(entries)


def from_data(data: dict[str, Any]) -> Loaded:
    check_version(data.get("format_version"), FORMAT_VERSION)
    if "content" not in data:
        raise SourceError('has no "content" key with the level\'s rows')
    grid, stated = Grid.from_rows(data["content"]), data.get("variant")
    pinned, foreign, remark = data.get("intentions") or [], _foreign(data), ""
    if _are_our_intentions(pinned):
        foreign.pop("intentions", None)
    else:
        pinned, remark = [], f"Its intentions are kept but not checked: each must be {FORMS}."
    # An intro that isn't text is another program's key, and stays as it is.
    intro = foreign.pop("intro") if isinstance(data.get("intro"), str) and data["intro"] else ""
    level = Level(
        grid,
        variants.assume(*grid.size) if stated is None else read_variant(stated),
        name=text_field(data, "name"),
        notes=text_field(data, "notes"),
        targets=read_targets(data.get("control")),
        locks=_read_locks(data.get("locked") or [], grid),
        lesson=_read_lesson(data.get("lesson") or []),
        foreign=json.dumps(foreign),
        intentions=tuple(Intention.from_data(each, grid) for each in pinned),
        intro=intro,
    )
    return Loaded((level,), own_format=True, variant_assumed=stated is None, remark=remark)


def _are_our_intentions(stated: Any) -> bool:
    """Returns whether they are meant for us, since another program's key may have that name."""
    return isinstance(stated, list) and (
        not stated or any(isinstance(each, dict) and each.keys() & set(Claim) for each in stated)
    )


def _foreign(data: dict[str, Any]) -> dict[str, Any]:
    unknown_keys = {key: data[key] for key in data if key not in _OUR_KEYS}
    for key, ours in _OUR_INNER_KEYS.items():
        inner = data[key] if isinstance(data.get(key), dict) else {}
        if unknown := {name: inner[name] for name in inner if name not in ours}:
            unknown_keys[key] = unknown
    return unknown_keys


def check_version(version: Any, newest: int) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"format_version must be a whole number, not {quoted(version)}")
    if version > newest:
        raise SourceError(
            f"has format version {version}, and this editor reads up to {newest}; update the editor"
        )


def text_field(data: dict[str, Any], key: str) -> str:
    value = data.get(key)
    if not isinstance(value, str | None):
        raise InputError(f"{key} must be text, not {quoted(value)}")
    return value or ""


def _read_lesson(steps: Any) -> tuple[Step, ...]:
    if not isinstance(steps, list) or not all(isinstance(step, dict) for step in steps):
        raise InputError('lesson must be a list of steps such as {"text": "Look here."}')
    return tuple(
        Step(
            text_field(step, "text"), json.dumps({key: step[key] for key in step if key != "text"})
        )
        for step in steps
    )


def _read_locks(rows: Any, grid: Grid) -> frozenset[Cell]:
    fitting = isinstance(rows, list) and len(rows) in (0, grid.height)
    if not fitting or not all(isinstance(row, str) and len(row) == grid.width for row in rows):
        raise InputError(f"locked must be {grid.height} rows of {grid.width} characters")
    return frozenset((x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c != ".")


def read_targets(control: Any) -> Targets | None:
    return None if control in (None, {}) else Targets.from_control(control)


def variant_data(variant: Variant) -> dict[str, Any]:
    return {"name": variant.name, **variant.parameters()}


def read_variant(stated: Any) -> Variant:
    """Builds the variant from its parameters. A name alone is enough for a known variant."""
    if isinstance(stated, str):
        return variants.lookup(stated)
    if not isinstance(stated, dict):
        raise InputError(f"variant must be a name or a dictionary, not {quoted(stated)}")
    parameters = {key: stated[key] for key in PARAMETERS if key in stated}
    name = text_field(stated, "name") or variants.CUSTOM_NAME
    for named in variants.NAMED:
        if named.name == name:
            return named.changed(**parameters)
    for key in ("width", "height", "enemies"):
        if key not in parameters:
            raise InputError(f"the variant has no {key}")
    return Variant(**parameters, name=name)


def _read_file(source: Source) -> Loaded:
    loaded = from_data(source.json_object)
    if source.code == source.text:
        return loaded
    return replace(loaded, own_format=False, holds_more="a file with comments")


FORMAT = Format(
    "Our level file",
    (".json",),
    recognises=lambda source: "format_version" in source.json_object,
    read=_read_file,
    write_one=write,
)
