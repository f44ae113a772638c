"""Our level file, and the other JSON shapes that hold a level."""

import json
from typing import Any

from editor.formats.loaded import Loaded, imported
from editor.game import variants
from editor.game.errors import InputError, quoted
from editor.game.grid import Grid
from editor.game.level import Level, Targets
from editor.game.variants import PARAMETERS, Variant

FORMAT_VERSION = 1
_OUR_KEYS = {"format_version", "name", "notes", "variant", "control", "content"}


def write(level: Level) -> bytes:
    """One row a line, so that a changed tile is a changed line."""
    header = {
        "format_version": FORMAT_VERSION,
        "name": level.name,
        "notes": level.notes,
        "variant": {"name": level.variant.name, **level.variant.parameters()},
        "control": level.targets.as_control() if level.targets else None,
        **json.loads(level.foreign),
    }
    lines = [f"  {_dump(key)}: {_dump(value)}," for key, value in header.items()]
    rows = ",\n".join(f"    {row}" for row in level.grid.rows())
    text = "\n".join(["{", *lines, '  "content": [', rows, "  ]", "}", ""])
    # A lone surrogate can only stand in a string, where its escape is valid JSON.
    return text.encode("utf-8", "backslashreplace")


def _dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def read(text: str) -> Loaded:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()):
            raise InputError("the file ends in the middle of the level") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"the file is not valid JSON at {place}") from None
    except RecursionError:
        raise InputError("the file is nested too deeply to be a level") from None
    except ValueError:
        raise InputError("the file holds a number too long to read") from None
    return from_data(data)


def from_data(data: Any) -> Loaded:
    if not isinstance(data, dict):
        return imported(Grid.from_rows(data))
    if "format_version" in data:
        _check_version(data["format_version"])
    if "content" not in data:
        raise InputError('the file has no "content" key with the level\'s rows')
    grid = Grid.from_rows(data["content"])
    control = data.get("control")
    targets = None if control in (None, {}) else Targets.from_control(control)
    if "format_version" not in data:
        return imported(grid, targets)
    stated = data.get("variant")
    level = Level(
        grid,
        variants.assume(*grid.size) if stated is None else read_variant(stated),
        name=_text(data, "name"),
        notes=_text(data, "notes"),
        targets=targets,
        foreign=json.dumps({key: data[key] for key in data if key not in _OUR_KEYS}),
    )
    return Loaded(level, own_format=True, variant_assumed=stated is None)


def _check_version(version: Any) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"format_version must be a whole number, not {quoted(version)}")
    if version > FORMAT_VERSION:
        raise InputError(
            f"the file has format version {version}, and this editor reads up to "
            f"{FORMAT_VERSION}; update the editor"
        )


def _text(data: dict[str, Any], key: str) -> str:
    value = data.get(key) or ""
    if not isinstance(value, str):
        raise InputError(f"{key} must be text, not {quoted(value)}")
    return value


def read_variant(stated: Any) -> Variant:
    """The parameters decide; a name alone is enough for a variant that we know."""
    if isinstance(stated, str):
        return variants.lookup(stated)
    if not isinstance(stated, dict):
        raise InputError(f"variant must be a name or a dictionary, not {quoted(stated)}")
    parameters = {key: stated[key] for key in PARAMETERS if key in stated}
    name = _text(stated, "name") or variants.CUSTOM_NAME
    for named in variants.NAMED:
        if named.name == name:
            return named.changed(**parameters)
    for key in ("width", "height", "enemies"):
        if key not in parameters:
            raise InputError(f"the variant has no {key}")
    return Variant(**parameters, name=name)
