"""Reads moves that are spelled out: letters, words, compass points, arrows and run lengths."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from editor.game.errors import InputError, quoted
from editor.game.grid import Grid
from editor.game.rules import MOVE_NAMES, MOVES, Status, replay

MOST_MOVES = 100_000
_WORDS = {name: letter for letter, name in MOVE_NAMES.items()}
_WORDS |= {"west": "L", "east": "R", "north": "U", "south": "D"}
_COMPASS = str.maketrans("WENS", "LRUD")
_DIAGONALS = {"NE", "NW", "SE", "SW"}
_ADVICE = "use L, R, U and D, or their words"
_SEPARATORS = re.compile(
    r"[-=]{1,3}>|^ *[*•]\s|[-\s,;.|/'\"`\u2018\u2019“”\u2013—\u200b\ufe0e\ufe0f]", re.MULTILINE
)
_TIMES = re.compile(r"(?<=\d) *[x×*] *(?=[a-z])|(?<=[a-z]) *[x×*:] *(?=\d)", re.IGNORECASE)


class Route(NamedTuple):
    moves: str
    note: str = ""
    """How it was read, wherever that took a decision."""

    def noting(self, note: str) -> "Route":
        return Route(self.moves, f"{note} {self.note}".strip())

    def wins(self, grid: Grid) -> bool:
        return replay(grid, self.moves).end.status is Status.WIN


def check_length(moves: int) -> None:
    if moves > MOST_MOVES:
        raise InputError(f"the route has more than the limit of {MOST_MOVES:,} moves")


@cache
def arrow_move(char: str) -> str:
    """Returns the move that an arrow of any style points along, or an empty string."""
    name = unicodedata.name(char, "")
    ways = re.findall(r"\b(LEFT|RIGHT|UP|DOWN)(?:WARDS)?\b", name)
    is_arrow = re.search("ARROW|POINTING (?:SMALL )?(?:TRIANGLE|POINTER|BACKHAND)", name)
    return ways[0][0] if is_arrow and len(ways) == 1 else ""


def spelled_routes(text: str) -> list[Route]:
    """Returns each way to read the text, the usual one first. Unknown characters are refused."""
    bare = _SEPARATORS.sub(" ", text)
    if not re.search(r"\d", bare):  # Beside a count, brackets could mean a repeated group.
        bare = re.sub(r"[][()]", " ", bare)
    if re.fullmatch(r"[<>^vV ]+", bare):
        bare = bare.upper().translate(str.maketrans("<>^V", "LRUD"))
    bare, note = _without_arrows(bare)
    bare = _TIMES.sub(" ", " ".join(bare.split()))
    if stray := re.search(r"[^\w ]", bare):
        raise InputError(f"{quoted(stray[0])} is not a move; {_ADVICE}")
    if not bare and text.strip(" \t\r\n\"'"):
        raise InputError(f"{quoted(text)} is not a route; {_ADVICE}")
    letters = _as_letters(bare)
    if not re.search(r"\d", letters):
        return [Route(letters.replace(" ", ""), note)]
    return [route.noting(note) for route in _run_lengths(letters)]


def _without_arrows(text: str) -> tuple[str, str]:
    """Spells the arrows as words, unless each points right and only joins two words."""
    arrows = {char: arrow_move(char) for char in set(text) if arrow_move(char)}
    if ">" in text or arrows:
        parts = re.split(f"[>{''.join(arrows)}]", text)
        between_words = all(re.search(r"[^\W\d]", part) for part in parts)
        if between_words and set(arrows.values()) <= {"R"}:
            return " ".join(parts), "The arrows were taken as separators, not as moves."
    # A count stays attached to its arrow, but a letter must not run into the arrow's word.
    words = {ord(char): f"\0{MOVE_NAMES[move]}\0" for char, move in arrows.items()}
    return re.sub(r"(?<=\d)\0|\0(?=\d)", "", text.translate(words)).replace("\0", " "), ""


def _as_letters(text: str) -> str:
    """Replaces every word by its letters in LRUD, and leaves numbers and spaces in place."""
    words = re.findall(r"[^\d ]+", text)
    lettered = [word.upper() for word in words if word.lower() not in _WORDS]
    # One route keeps to one alphabet, or a word such as "end" would be three moves.
    by_compass = bool(lettered) and set(lettered[0]) <= set("NSEW")
    alphabet = set("NSEW" if by_compass else MOVES)
    spaced_out = len(words) > 1 and all(len(each) == 1 or each in _DIAGONALS for each in lettered)

    def letters(match: re.Match[str]) -> str:
        word = match[0]
        if word.lower() in _WORDS:
            return _WORDS[word.lower()]
        if set(word.upper()) - alphabet or (spaced_out and word.upper() in _DIAGONALS):
            raise InputError(f"{quoted(word)} is not a move; {_ADVICE}")
        return word.upper().translate(_COMPASS)

    return re.sub(r"[^\d ]+", letters, text)


def _run_lengths(text: str) -> list[Route]:
    """Reads 2R3D and R2D3. A text such as R2D can be read both ways."""
    # A count that stands apart can only belong to a single move: "2 RD" is not read.
    patterns = {
        "after": r"(?<!\d)(?P<count>\d{1,9})(?: (?=[LRUD]\b))?(?P<move>[LRUD])",
        "before": r"(?:\b|(?=[LRUD]\d))(?P<move>[LRUD]) ?(?P<count>\d{1,9})(?!\d)",
    }
    routes = []
    # In "R2 D", the count belongs to the move that it touches.
    for side in sorted(patterns, reverse=bool(re.search(r"[LRUD]\d+ ", text))):
        counts = [int(run["count"]) for run in re.finditer(patterns[side], text)]
        if len(counts) == len(re.findall(r"\d+", text)) and 0 not in counts:
            check_length(sum(counts))
            moves = re.sub(patterns[side], lambda run: run["move"] * int(run["count"]), text)
            note = f"Each number was taken as a count of the move {side} it."
            routes.append(Route(moves.replace(" ", ""), note))
    if not routes:
        raise InputError("its numbers neither number the moves in order nor count them, as in 2R3D")
    return routes
