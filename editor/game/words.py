"""Small helpers for text that people read."""

import contextlib
import math
import re
import unicodedata
from collections.abc import Collection
from itertools import count

_UNSHOWABLE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def counted(number: float, noun: str) -> str:
    """Returns a count with its noun, such as '1 enemy' or '1,200 moves'."""
    if number != 1:
        noun = noun[:-1] + "ies" if re.search("[^aeiou]y$", noun) else noun + "s"
    return f"{number:,} {noun}"


def signed(change: int) -> str:
    """Returns a number with its sign, such as '+2' or '−1'."""
    return f"{change:+}".replace("-", "−")


def figure(value: float, sign: str = "") -> str:
    """Returns a short number, such as '7' or '−2.5', or '+7' with the sign '+'."""
    return f"{round(float(value), 2) + 0:{sign}g}".replace("-", "−")


def figure_above(value: float, bound: float) -> str:
    """Returns a number that is above the bound, with as many decimals as it takes to show that."""
    shown = (round(float(value), decimals) for decimals in range(2, 9))
    return f"{next((each for each in shown if each > bound), value):.10g}".replace("-", "−")


def score_text(score: float) -> str:
    """Returns three decimals, but never rounds a failing score up to a passing 1.000."""
    return f"{score if score >= 1 else min(score, 0.999):.3f}"


def percent(share: float) -> str:
    """Returns a percentage, rounded down so that a near miss never reads as a hit."""
    return f"{math.floor(share * 100 + 1e-9)}%"


def displayable(text: str) -> str:
    """Escapes every character that could steer a terminal or crash a font."""
    if text.isprintable():
        return text
    return "".join(
        char.encode("unicode_escape").decode()
        if unicodedata.category(char) in _UNSHOWABLE or char in _DIRECTION_OVERRIDES
        else char
        for char in text
    )


def cut_short(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most].rstrip()}…"


def typed_number(text: str) -> float | str:
    """Returns the number that the text spells, or else the text, for a later check to refuse."""
    for kind in (int, float):
        with contextlib.suppress(ValueError):
            return kind(text)
    return text


def file_stem(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or "level"


def unused_name(name: str, taken: Collection[str]) -> str:
    """Returns the name, with a number from 2 up if it is taken."""
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in numbered if each not in taken)
