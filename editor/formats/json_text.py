"""JSON: one value, or one a line."""

import json
import re
from typing import Any

from editor.formats.loaded import check_count
from editor.game.errors import InputError
from editor.game.level import Level

CUT_SHORT = "the file ends in the middle of the level"
_MOST_LISTS = 1_500_000  # Each costs about 100 bytes once parsed.
_GAP = re.compile(r"[\s,]+")


class NotJson(InputError):
    """It may yet be Python."""


def values(text: str) -> list[Any]:
    if text.count("[") + text.count("{") + text.count(":") > _MOST_LISTS:
        raise InputError(
            "the file holds too many lists or keys, or is nested too deeply, to be levels"
        )
    decoder, found = json.JSONDecoder(), []
    text = text.rstrip()
    at = len(text) - len(text.lstrip())
    try:
        while at < len(text):
            value, at = decoder.raw_decode(text, at)
            found.append(value)
            check_count(len(found))
            at = gap.end() if (gap := _GAP.match(text, at)) else at
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated"):
            raise InputError(CUT_SHORT) from None
        raise NotJson(
            f"the file is not valid JSON at line {error.lineno}, column {error.colno}"
        ) from None
    except RecursionError:
        raise InputError("the file is nested too deeply to hold levels") from None
    except InputError:
        raise
    except ValueError:
        raise InputError("the file holds a number too long to read") from None
    return found


def grid_text(level: Level, indent: str = "  ") -> str:
    return "[\n" + ",\n".join(f"{indent}{row}" for row in level.grid.rows()) + "\n]"
