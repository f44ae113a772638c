"""Puts a line that mixes Arabic or Hebrew with other writing into the order in which it is seen.

This is Unicode's bidirectional algorithm without explicit embeddings, which we show as escapes.
"""

import re
import unicodedata
from itertools import groupby

# L and R are letters, 1 is a digit, a comma may stand inside a number, and % beside one.
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "1", "AN": "1", "CS": ",", "ES": ",", "ET": "%"}
_MARKS = {False: "\N{LEFT-TO-RIGHT MARK}", True: "\N{RIGHT-TO-LEFT MARK}"}


def _kinds(text: str) -> str:
    kinds: list[str] = []
    for kind in map(unicodedata.bidirectional, text):
        kinds.append(kinds[-1] if kind == "NSM" and kinds else _KINDS.get(kind, " "))
    return "".join(kinds)


def reads_leftwards(text: str) -> bool:
    """Returns whether the first letter is of a script that is written from right to left."""
    return not text.isascii() and _kinds(text).lstrip("1,% ").startswith("R")


def as_line_of(paragraph_leftwards: bool, line: str) -> str:
    """Marks a wrapped line that would otherwise not take its paragraph's direction."""
    same = reads_leftwards(line) == paragraph_leftwards
    return line if same or not line else _MARKS[paragraph_leftwards] + line


def _directions(text: str, base: str) -> list[str]:
    """Returns L or R for each character, or 1 for part of a number among right-to-left words."""

    def filled(pattern: str, kind: str, kinds: str) -> str:
        return re.sub(pattern, lambda found: kind * len(found[0]), kinds)

    kinds = filled("%*1+(?:,1+)*%*", "1", base + _kinds(text) + base)
    kinds = re.sub("L[^R]*", lambda found: found[0].replace("1", "L"), kinds)
    kinds = filled("(?<=L)[ ,%]+(?=L)", "L", filled("(?<=[R1])[ ,%]+(?=[R1])", "R", kinds))
    directions, opened = list(filled("[ ,%]+", base, kinds)[1:-1]), []
    for index, char in enumerate(text):
        if char in "([{":
            opened.append(index)
        elif char in ")]}" and opened:
            directions[index] = directions[opened.pop()]
    return directions


def runs(text: str) -> list[tuple[str, bool]]:
    """Splits a line into runs from left to right. Each says whether it reads leftwards."""
    if "R" not in _kinds(text):
        return [(text, False)]
    base = "R" if reads_leftwards(text) else "L"
    pairs = zip(text, _directions(text, base), strict=True)
    found = [
        ("".join(char for char, _ in run), direction)
        for direction, run in groupby(pairs, lambda pair: pair[1])
    ]
    seen: list[tuple[str, str]] = []
    for turned, stretch in groupby(found, lambda run: base == "R" or run[1] != "L"):
        seen += list(stretch)[:: -1 if turned else 1]
    return [(run, direction == "R") for run, direction in seen]
