"""Parses JSON of one value or one a line, and lays JSON out for writing."""

import json
import re
from collections.abc import Mapping
from typing import Any

from editor.formats.errors import SourceError
from editor.formats.loaded import check_count
from editor.game.errors import InputError, quoted
from editor.game.level import Level

dump = json.JSONEncoder(ensure_ascii=False).encode
CUT_SHORT = "ends in the middle of the level"
_MOST_LISTS = 1_500_000  # Each costs about 100 bytes once parsed.
_BETWEEN_VALUES = re.compile(r"[\s,]+")


class NotJson(SourceError):
    """Says that the text is not JSON. It may still be Python."""


def values(text: str) -> list[Any]:
    if text.count("[") + text.count("{") + text.count(":") > _MOST_LISTS:
        raise SourceError("holds too many lists or keys, or is nested too deeply, to be levels")
    is_ours = '"format_version"' in text
    decoder, parsed = json.JSONDecoder(object_pairs_hook=_each_key_once if is_ours else None), []
    text = text.rstrip()
    position = len(text) - len(text.lstrip())
    try:
        while position < len(text):
            value, position = decoder.raw_decode(text, position)
            parsed.append(value)
            check_count(len(parsed))
            position = gap.end() if (gap := _BETWEEN_VALUES.match(text, position)) else position
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated"):
            raise SourceError(CUT_SHORT) from None
        raise NotJson(f"is not valid JSON at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise SourceError("is nested too deeply to hold levels") from None
    except InputError:
        raise
    except ValueError:
        raise SourceError("holds a number too long to read") from None
    return parsed


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a key with two values, since the first would go unseen and a save would drop it."""
    if len(found := dict(pairs)) < len(pairs):
        for key, value in pairs:
            if found[key] != value:
                raise SourceError(f"has the key {quoted(key)} twice; keep one")
    return found


def object_bytes(entries: Mapping[str, str | list[str]]) -> bytes:
    """Lays out an object whose values are JSON text already. Each item of a list gets a line."""
    lines = []
    for key, value in entries.items():
        if isinstance(value, list):
            items = ",\n".join("    " + item.replace("\n", "\n    ") for item in value)
            value = f"[\n{items}\n  ]"
        lines.append(f"  {dump(key)}: {value}")
    # A lone surrogate can only stand in a string, where its escape is valid JSON.
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode("utf-8", "backslashreplace")


def grid_text(level: Level, indent: str = "  ") -> str:
    return "[\n" + ",\n".join(f"{indent}{row}" for row in level.grid.rows()) + "\n]"
