"""Defines the record of a solver's lines. It holds descriptions, and none of its objects."""

from array import array
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from editor.game.grid import Cell
from editor.solvers.game import State

MOST_LINES = 100_000
NONE = -1
GLOBAL = "global "
"""This begins the name of a collection that a function reads from its module."""
Scope = tuple[tuple[str, int], ...]
"""Each variable's name, with the number of its value."""
Subject = State | str
"""A state of the game, or the text of one in a solver's own model. It can have a history."""


class Value(NamedTuple):
    """A variable's value at one moment."""

    text: str
    """This is all of it, or for a collection its kind and size, or what is beside its state."""
    subject: Subject | None = None
    way: int = NONE
    """This tells apart equal states that were made by different calls."""
    parts: tuple[tuple[str, "Value"], ...] = ()
    """A collection's first entries, or an object's collections, each with any key or name."""
    size: int | None = None
    """This is None unless it is a collection."""
    cells: frozenset[Cell] = frozenset()
    """The tiles of all the states in it."""
    cells_are_pairs: bool = False
    """Whether those come from plain pairs of numbers, read as x and y."""
    cells_at_size: int | None = None
    """If a large collection's tiles weren't read again, this is its size when they last were."""


class Site(NamedTuple):
    """A place in the code at which a line starts or resumes."""

    file: str
    line: int
    function: str
    reads: tuple[str, ...]
    """The variables that the line goes on to read."""
    first_line: int
    """Where its function begins."""


@dataclass
class LineRecording:
    """The columns have a row for each line that ran, as things stood just before it did."""

    sources: dict[str, list[str]] = field(default_factory=dict)
    sites: list[Site] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
    scopes: list[Scope] = field(default_factory=list)
    site_column: "array[int]" = field(default_factory=partial(array, "i"))
    scope_column: "array[int]" = field(default_factory=partial(array, "i"))
    step_column: "array[int]" = field(default_factory=partial(array, "i"))
    """How many expansions had been made."""
    before_column: "array[int]" = field(default_factory=partial(array, "i"))
    """The row before it in the same call of its function, or NONE."""
    expanding_rows: "array[int]" = field(default_factory=partial(array, "i"))
    """For each expansion, the row that made it, or NONE."""
    tests: dict[int, bool] = field(default_factory=dict)
    """How each `if` and `while` came out, by its row."""
    returned: dict[int, int] = field(default_factory=dict)
    """The value that a call returned, by its last row."""
    raised: dict[int, str] = field(default_factory=dict)
    """The kind of exception that a row raised or passed on."""
    steps: int = 0
    """How many expansions had been made by the end."""
    is_cut_short: bool = False

    def __len__(self) -> int:
        return len(self.site_column)

    def site(self, row: int) -> Site:
        return self.sites[self.site_column[row]]

    def source_line(self, row: int) -> str:
        site = self.site(row)
        return "".join(self.sources[site.file][site.line - 1 : site.line]).strip()

    def variables(self, row: int) -> dict[str, Value]:
        return {name: self.values[number] for name, number in self.scopes[self.scope_column[row]]}

    def changed(self, row: int) -> set[str]:
        """Returns the variables that the line before this one, in the same call, changed."""
        if (before := self.before_column[row]) == NONE:
            return set()
        now, earlier = (self.scopes[self.scope_column[each]] for each in (row, before))
        return {name for name, _ in set(now).difference(earlier)}
