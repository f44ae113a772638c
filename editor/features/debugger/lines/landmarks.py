"""Names the lines of our searches by what they do, and a place in a run as in `pop 3`.

Lessons store these names, so that they outlive an edit of the searches. Never rename one.
"""

import re
from collections.abc import Iterator

from editor.features.debugger.lines.recording import LineRecording
from editor.game.errors import InputError
from editor.game.words import counted
from editor.workspace.viewing.pause import Pause

START = "start"
LANDMARKS = {
    "loop": r"while frontier",
    "pop": r"node = frontier\.pop",
    "goal": r"if .*is_goal",
    "win": r"return route_to",
    "expand": r".*\.expand\(",
    "key": r"key = ",
    "test": r"if .*(visited|best_g)",
    "remember": r"visited\.add|best_g\[",
    "h": r"h = heuristic\(game, child",
    "f": r"f = ",
    "push": r"frontier\.\w+\(child",
    "fail": r"return None",
    "rebuild": r"route = node\.move",
    "parent": r"node = node\.parent",
}
_PLACE = re.compile(rf"{START}|({'|'.join(LANDMARKS)}) ([1-9][0-9]{{0,8}})")


def is_place(text: object) -> bool:
    return isinstance(text, str) and bool(_PLACE.fullmatch(text))


def landmark_of(line: str) -> str | None:
    return next((name for name, form in LANDMARKS.items() if re.match(form, line.strip())), None)


def landmarks(lines: LineRecording) -> Iterator[str | None]:
    """Yields the name of each row's line."""
    names = [landmark_of("".join(lines.sources[x.file][x.line - 1 : x.line])) for x in lines.sites]
    return (names[site] for site in lines.site_column)


def place_at(lines: LineRecording, row: int) -> str:
    """Returns the place of this row, or of the last one before it whose line has a name."""
    passed = [name for name, _ in zip(landmarks(lines), range(row + 1), strict=False) if name]
    return f"{passed[-1]} {passed.count(passed[-1])}" if passed else START


def row_of(lines: LineRecording, place: Pause) -> int:
    """Returns the row of a place, or else the last. Raises InputError if it is never reached."""
    if not (found := _PLACE.fullmatch(str(place))):
        return len(lines) - 1
    if place == START:
        return 0
    rows = [row for row, name in enumerate(landmarks(lines)) if name == found[1]]
    if int(found[2]) > len(rows):
        runs = f"runs only {counted(len(rows), 'time')}" if rows else "never runs"
        within = " in the recording" if lines.is_cut_short else ""
        raise InputError(f"it can't stop at {place}: that line {runs}{within}")
    return rows[int(found[2]) - 1]
