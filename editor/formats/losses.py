"""Says what a file holds that would be lost if other levels were written over it.

Each answer is a phrase that follows "it is", or "" if nothing but one level's tiles would go.
"""

import json
import re
from collections.abc import Iterator, Sequence, Set
from pathlib import Path

from editor.formats import characters, files, npy, tiled
from editor.formats.format import Format
from editor.formats.loaded import Loaded, Pack
from editor.formats.reading import format_of, read_bytes
from editor.formats.source import Source
from editor.game import variants
from editor.game.errors import InputError
from editor.game.level import Level

_WORD = re.compile(r"(?<![\d.])[^\W\d_]+")  # The e of 1.0e+00 is none.
_NOTATION = {"content", "np", "numpy", "array", "dtype", "shape", "int", "uint", "float"}
_UNREADABLE = "not a level that we can read"
_STOCK_VARIANT_NAMES = {variants.CUSTOM_NAME, *(each.name for each in variants.NAMED)}


def loss_if_replaced(
    path: Path, new: Pack | None = None, is_a_product: bool = False, as_a_pack: bool = False
) -> str:
    """Describes the file, if `new` lacks something of it. Without `new`, all of it would go.

    A product is a file that can be made again, so only the words that were put into it count.
    With `as_a_pack`, `new` is a set even if it has one level.
    """
    if not files.has_content(path):
        return ""
    if maker := files.table_maker(path):
        return f"a table from {maker}"
    try:
        old = read_bytes(data := files.raw_bytes(path))
    except InputError:
        return "" if not new and path.suffix.lower() in (".png", ".gif") else _UNREADABLE
    new = new or Pack(())
    if details := list(_lost_details(old, new, path.stem)):
        lost = " and ".join(filter(None, (", ".join(details[:-1]), details[-1])))
        return f"{old.holds_more}, with {lost}" if old.holds_more else f"a level with {lost}"
    is_a_set = as_a_pack or len(new.levels) > 1
    if old.is_set != is_a_set or (is_a_set and not is_a_product and _designs(old) - _designs(new)):
        return old.holds_more or "a level"
    return "" if is_a_product else _besides_levels(old, Source(data))


def _designs(holder: Loaded | Pack) -> set[object]:
    return {(x.grid, x.variant, x.targets, x.locks, x.intentions) for x in holder.levels}


def _lost_details(old: Loaded, new: Pack, stem: str) -> Iterator[str]:
    if old.pack and old.pack.name not in ("", stem, new.name):
        yield "a name of its own"
    if old.pack and _entries(old.pack.foreign) - _entries(new.foreign):
        yield "keys of its own"
    kept = _details(new.levels)
    yield from (label for label, held in _details(old.levels).items() if held - kept[label])


def _details(levels: Sequence[Level]) -> dict[str, Set[object]]:
    """Returns what the levels hold besides tiles. Any targets, locks or intentions will do."""
    return {
        "a name": {level.name for level in levels if level.name},
        "notes": {level.notes for level in levels if level.notes},
        "an intro": {level.intro for level in levels if level.intro},
        "targets": {True for level in levels if level.targets},
        "locks": {True for level in levels if level.locks},
        "intentions": {True for level in levels if level.intentions},
        "a lesson": {step for level in levels for step in level.lesson},
        "a named variant": {level.variant.name for level in levels} - _STOCK_VARIANT_NAMES,
        "keys of another program": {each for level in levels for each in _entries(level.foreign)},
    }


def _entries(foreign: str) -> set[tuple[str, str]]:
    return {(key, json.dumps(value, sort_keys=True)) for key, value in json.loads(foreign).items()}


def _besides_levels(old: Loaded, source: Source) -> str:
    """Describes the file if it holds more than its levels, such as a title or a script."""
    file_format = format_of(source)
    if old.own_format or file_format is npy.FORMAT:
        return ""
    if old.pack:
        return old.holds_more
    if _is_as_we_write_it(old, source, file_format):
        return ""
    is_drawn = file_format is characters.FORMAT
    text = "\n".join(characters.besides_rows(source.lines)) if is_drawn else source.text
    has_words = not _NOTATION.issuperset(_WORD.findall(text))
    return old.holds_more or ("a level with a title or comments" if has_words else "")


def _is_as_we_write_it(old: Loaded, source: Source, file_format: Format) -> bool:
    try:
        ours = Source(file_format.encode(old.levels))
    except InputError:
        return False
    if file_format in (tiled.TMX, tiled.TMJ):
        return tiled.outline(ours) == tiled.outline(source)
    return ours.text == source.text
