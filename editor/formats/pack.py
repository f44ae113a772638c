"""Reads and writes packs, which hold whole levels in order under a name."""

import json
from collections.abc import Sequence
from typing import Any

from editor.formats import level_file
from editor.formats.errors import SourceError
from editor.formats.format import Format
from editor.formats.json_text import dump, object_bytes
from editor.formats.loaded import Loaded, Pack, check_count
from editor.formats.source import Source
from editor.game.errors import InputError, quoted
from editor.game.level import Level
from editor.game.words import counted

FORMAT_VERSION = 1
KIND = "minidungeons-pack"
_OUR_KEYS = {"kind", "format_version", "name", "levels"}


def write(pack: Pack) -> bytes:
    """Writes each level exactly as in a file of its own."""
    head = {"kind": KIND, "format_version": FORMAT_VERSION, "name": pack.name}
    entries = {key: dump(value) for key, value in (head | json.loads(pack.foreign)).items()}
    levels = [level_file.write(level).decode().rstrip() for level in pack.levels]
    return object_bytes({**entries, "levels": levels})


def _write_unnamed(levels: Sequence[Level]) -> bytes:
    return write(Pack(tuple(levels)))


def _recognises(source: Source) -> bool:
    data = source.json_object
    return data.get("kind") == KIND and "content" not in data


def _read(source: Source) -> Loaded:
    data = source.json_object
    level_file.check_version(data.get("format_version"), FORMAT_VERSION)
    if not isinstance(listed := data.get("levels"), list):
        raise SourceError('has no "levels" key with a list of levels')
    check_count(len(listed))
    parts = [_read_level(each, number) for number, each in enumerate(listed, 1)]
    pack = Pack(
        tuple(part.level for part in parts),
        level_file.text_field(data, "name"),
        json.dumps({key: data[key] for key in data if key not in _OUR_KEYS}),
        frozenset(index for index, part in enumerate(parts) if part.variant_assumed),
    )
    return Loaded(
        pack.levels,
        own_format=source.code == source.text,
        variant_assumed=bool(pack.assumed),
        holds_more=f"a pack of {counted(len(parts), 'level')}",
        pack=pack,
    )


def _read_level(data: Any, number: int) -> Loaded:
    place = f"level {number} of the pack"
    if not isinstance(data, dict):
        raise InputError(f"{place} must be a dictionary, as in a level file, not {quoted(data)}")
    try:
        return level_file.from_data(data)
    except SourceError as error:
        raise InputError(error.about(place)) from None
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


FORMAT = Format(
    "A pack", (".json",), _recognises, _read, write_many=_write_unnamed, write_pack=write
)
