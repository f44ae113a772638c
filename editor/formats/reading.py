"""Detects a format by the content, never by the file's name, so that pasting works too."""

from dataclasses import replace

from editor.formats.catalogue import CATALOGUE
from editor.formats.errors import SourceError
from editor.formats.format import Format
from editor.formats.loaded import Loaded
from editor.formats.source import Source
from editor.game.errors import InputError
from editor.game.level import Level


def read_bytes(data: bytes) -> Loaded:
    return _read(Source(data))


def read_pasted(text: str) -> Loaded:
    try:
        return _read(Source(text.encode("utf-8", "replace"), text))
    except SourceError as error:
        raise InputError(error.about("the text")) from None


def format_of(source: Source) -> Format:
    return next(each for each in CATALOGUE.values() if each.recognises(source))


def _read(source: Source) -> Loaded:
    with source.naming_bad_bytes():
        loaded = format_of(source).read(source)
    if loaded.own_format or loaded.pack or any(map(_has_text, loaded.levels)):
        source.check_encoding()  # A garbled name or note would be saved again.
    many = len(loaded.levels) > 1 and not loaded.pack
    return replace(loaded, holds_more=f"a set of {len(loaded.levels):,} levels") if many else loaded


def _has_text(level: Level) -> bool:
    return bool(level.name or level.intro or level.notes or level.lesson) or level.foreign != "{}"
