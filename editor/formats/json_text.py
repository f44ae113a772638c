"""JSON: one value, or one a line."""

import json
import re
from typing import Any

from editor.formats.errors import SourceError
from editor.formats.loaded import check_count
from editor.game.errors import InputError
from editor.game.level import Level

CUT_SHORT = "ends in the middle of the level"
_MOST_LISTS = 1_500_000  # Each costs about 100 bytes once parsed.
_BETWEEN_VALUES = re.compile(r"[\s,]+")


class NotJson(SourceError):
    """It may yet be Python."""


def values(text: str) -> list[Any]:
    if text.count("[") + text.count("{") + text.count(":") > _MOST_LISTS:
        raise SourceError("holds too many lists or keys, or is nested too deeply, to be levels")
    decoder, parsed = json.JSONDecoder(), []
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


def grid_text(level: Level, indent: str = "  ") -> str:
    return "[\n" + ",\n".join(f"{indent}{row}" for row in level.grid.rows()) + "\n]"
