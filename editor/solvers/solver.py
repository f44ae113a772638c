"""Defines a solver, the question that it is asked, and the answer that it gives."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from editor.analysis.layout import layout_flaws
from editor.game.grid import Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.variants import Variant
from editor.game.words import counted
from editor.search.budget import NoWin, Outcome, Won

if TYPE_CHECKING:
    from editor.solvers.traces.trace import Trace

MOST_WEIGHT = 1000
NOT_RECORDED = (
    "Its search is not recorded, because it never calls game.successors or game.step. "
    "Get its next states from one of those, and it can be watched, raced and checked."
)


@dataclass(frozen=True, slots=True)
class Question:
    grid: Grid
    variant: Variant
    seconds: float
    traced: bool = False
    """Whether to record the search, which costs time."""
    most_expansions: int | None = None
    """A limit that replaces the solver's own budget, as in a race."""
    heuristic: str = "manhattan"
    weight: float = 1


@dataclass(frozen=True, slots=True)
class Failed:
    """A route that doesn't win, or a claim of no win that is false."""

    route: str | None


@dataclass(frozen=True, slots=True)
class Broken:
    """A user's script failed. The remark says where."""


@dataclass(frozen=True, slots=True)
class Answer:
    outcome: Outcome | Failed | Broken
    remark: str
    """A sentence that says how good the route is, or why there is none."""
    proven_best: bool = False
    traces: tuple[Trace, ...] = ()
    """The search has a new trace each time that it starts afresh."""
    expansions: int | None = None
    """This is None where they weren't counted."""
    steps: int = 0
    """The number of calls of `Game.step` that moved the hero."""
    printed: str = ""
    """The last lines that a script printed."""
    notes_only: Trace | None = None
    """The notes of a search that expanded nothing. It can't be watched, but its h is checked."""

    is_unrecorded: bool = False
    """Whether a user's solver made no call from which a search could be recorded."""

    @property
    def route(self) -> str | None:
        return self.outcome.route if isinstance(self.outcome, Won | Failed) else None


Search = Callable[[Question, Pulse], Iterator[Answer]]
"""A function that yields at least one answer, each better than the last."""


@dataclass(frozen=True, slots=True)
class Solver:
    """A value that can be compared and pickled, so that a worker can run one made at run time.

    Its `search` is therefore a module's function, or a frozen dataclass that can be called.
    """

    name: str
    title: str
    description: str
    search: Search
    group: str = "Yours"
    leaves_trace: bool = False
    """Whether its search goes tile by tile, and so can be watched and raced."""
    knobs: tuple[str, ...] = ()
    """The names of the question's settings, `heuristic` and `weight`, that it uses."""
    label: str = ""
    """A shorter title, which is shown under its group's heading."""
    takes_any_level: bool = False
    """Unless this is set, `search` is only asked about levels with one player and one exit."""


def effort(expansions: int, steps: int) -> str:
    """Returns a phrase such as '3 expansions and 1 step'."""
    parts = [counted(expansions, "expansion")] if expansions or not steps else []
    return " and ".join([*parts, counted(steps, "step")] if steps else parts)


def needs_ends(grid: Grid) -> Answer:
    flaw = layout_flaws(grid)[0].text
    return Answer(NoWin.UNDECIDED, f"{flaw}. A route needs one player and one exit.")


def answers(solver: Solver, question: Question, pulse: Pulse = keep_going) -> Iterator[Answer]:
    if not (question.grid.has_ends or solver.takes_any_level):
        return iter([needs_ends(question.grid)])
    return solver.search(question, pulse)


def best_answer(solver: Solver, question: Question, pulse: Pulse = keep_going) -> Answer:
    *_, answer = answers(solver, question, pulse)
    return answer
