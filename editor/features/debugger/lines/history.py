"""Lists the lines that handled each state, in order, with how each test came out.

A line *handles* a state if it reads a variable that is that state, or a tuple or node that holds
it, or if it gives a variable such a value. Lying in a queue or a set doesn't count. A test of what
the line before has worked out from the state, such as its key, does.
"""

import re
from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from editor.features.debugger.lines.recording import NONE, LineRecording, Subject
from editor.features.debugger.lines.wording import value_text
from editor.game.grid import Cell, Grid
from editor.game.words import counted, cut_short
from editor.solvers.game import State

_MOST_PRINTED, _LONGEST_RESULT = 12, 24
_YIELD = re.compile(r"^[^#]*\byield\b")
_ASSIGNMENT = re.compile(r"(\w+) *=(?!=)")


class Event(NamedTuple):
    row: int
    what: str
    """Such as 'made' or 'tested: false'."""


class Histories:
    def __init__(
        self, recording: LineRecording, grid: Grid, visits: Iterable[tuple[int, Cell]]
    ) -> None:
        """`visits` has the way and the tile of each state that was expanded, in order."""
        self._recording, self._grid = recording, grid
        self._rows: dict[Subject, array[int]] = defaultdict(partial(array, "i"))
        sources = (recording.sources[x.file][x.line - 1 : x.line] for x in recording.sites)
        matches = (_ASSIGNMENT.match("".join(source).strip()) for source in sources)
        self._assigned = [match[1] if match else "" for match in matches]
        self._after = array("i", [NONE]) * len(recording)
        for row, before in enumerate(recording.before_column):
            if before != NONE:
                self._after[before] = row
        # The way alone could be that of a state which was kept from an earlier game.
        states = {(x.way, min(x.cells)): x.subject for x in recording.values if x.way != NONE}
        self._expanded: dict[int, list[Subject]] = {}
        for row, visit in zip(recording.expanding_rows, visits, strict=False):
            if state := states.get(visit):
                self._expanded.setdefault(row, []).append(state)
        self._index_the_rows()

    def _index_the_rows(self) -> None:
        """Does what `_read` and `_given` do for all rows at once, which is much quicker."""
        recording, scopes = self._recording, self._recording.scope_column
        subjects = [value.subject or "" for value in recording.values]
        holders = [[pair for pair in scope if subjects[pair[1]]] for scope in recording.scopes]
        for row, (site, after) in enumerate(zip(recording.site_column, self._after, strict=True)):
            held, reads = holders[scopes[row]], recording.sites[site].reads
            handled = [subjects[number] for name, number in held if name in reads]
            if after != NONE and scopes[after] != scopes[row]:
                handled += [subjects[x[1]] for x in holders[scopes[after]] if x not in held]
            for subject in *handled, *self._keys(row), *self._expanded.get(row, ()):
                if not (rows := self._rows[subject]) or rows[-1] != row:
                    rows.append(row)

    def _keys(self, row: int) -> dict[Subject, str]:
        """Returns the states that this row tests by a key, each with the name of that key.

        The line before made the key from the state. A test that reads a state is about that one.
        """
        recording = self._recording
        if row not in recording.tests or (before := recording.before_column[row]) == NONE:
            return {}
        name = self._assigned[recording.site_column[before]]
        if name not in recording.site(row).reads or State in map(type, self._read(row)):
            return {}
        return {each: name for each in self._read(before) if type(each) is State}

    def _read(self, row: int) -> Iterator[Subject]:
        recording, reads = self._recording, self._recording.site(row).reads
        for name, number in recording.scopes[recording.scope_column[row]]:
            if name in reads and (subject := recording.values[number].subject):
                yield subject

    def _given(self, row: int) -> dict[Subject, int]:
        """Returns the states that the line put into variables, each with its way."""
        if (after := self._after[row]) == NONE:
            return {}
        recording = self._recording
        earlier, now = (recording.scopes[recording.scope_column[each]] for each in (row, after))
        changed = [recording.values[pair[1]] for pair in now if pair not in earlier]
        return {value.subject: value.way for value in changed if value.subject}

    def subjects(self) -> list[Subject]:
        """Returns every state that a line handled, in the order of their first lines."""
        return list(self._rows)

    def rows(self, subject: Subject) -> "array[int]":
        return self._rows.get(subject, array("i"))

    def of(self, subject: Subject) -> list[Event]:
        ways: set[int] = set()
        events: list[Event] = []
        for row in self.rows(subject):
            way, verbs = self._given(row).get(subject), []
            is_read = subject in self._read(row)
            if way is not None and (not is_read or way not in {*ways, NONE}):
                verbs.append(self._arrival(row, way, ways, is_first=not events))
            ways |= {x.way for x in self._recording.variables(row).values() if x.subject == subject}
            ways |= set() if way is None else {way}
            verbs += self._use(row, subject, is_read)
            events.append(Event(row, ", ".join(verbs) or "used"))
        return events

    def _arrival(self, row: int, way: int, known_ways: set[int], is_first: bool) -> str:
        if is_first:
            return "made" if way else "picked up"  # The start is way 0, and no line made it.
        return "picked up" if way in known_ways or way == NONE else "made again"

    def _use(self, row: int, subject: Subject, is_read: bool) -> Iterator[str]:
        recording = self._recording
        if subject in self._expanded.get(row, ()):
            yield "expanded"
        if row in recording.tests:
            key = self._keys(row).get(subject)
            yield f"tested{f' by {key}' if key else ''}: {str(recording.tests[row]).lower()}"
        if row in recording.raised:
            yield f"raised {recording.raised[row]}"
        elif is_read and row in recording.returned and recording.site(row).function[0] != "<":
            text = value_text(recording.values[recording.returned[row]], self._grid)
            verb = "yielded" if _YIELD.search(recording.source_line(row)) else "returned"
            yield f"{verb} {cut_short(text, _LONGEST_RESULT)}"

    def next_row(self, subject: Subject, row: int, direction: int) -> int | None:
        rows = self.rows(subject)
        index = bisect_right(rows, row) if direction > 0 else bisect_right(rows, row - 1) - 1
        return rows[index] if 0 <= index < len(rows) else None

    @property
    def ending(self) -> str:
        if self._recording.is_cut_short:
            return "No later line handles it, as far as the recording goes."
        return "No later line handles it."

    def printed(self, subject: Subject) -> list[str]:
        """Returns the history as lines of text. A long one keeps its beginning and its end."""
        events, recording = self.of(subject), self._recording
        lines = [
            f"{place(recording, x.row)}: {x.what}:  {recording.source_line(x.row)}" for x in events
        ]
        if (hidden := len(lines) - _MOST_PRINTED) > 1:
            lines[3 : 3 + hidden] = [f"({counted(hidden, 'more line')})"]
        return [*lines, self.ending]


def place(recording: LineRecording, row: int) -> str:
    site = recording.site(row)
    return f"{site.file}, line {site.line}" if len(recording.sources) > 1 else f"line {site.line}"
