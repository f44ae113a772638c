"""What marking asks of a submission on one level, and what was seen meanwhile."""

import math
from dataclasses import dataclass, field
from pathlib import Path

from editor.game.grid import Cell
from editor.solvers.game import State
from editor.solvers.scripts.messages import Reply, Request

Statement = tuple[str, int]
"""A file's path within the work, and a line of one of its top-level statements."""
Readings = dict[State | Cell, float]
"""A function's highest result for each state, or for each tile if that is all that it is given."""


@dataclass(frozen=True, slots=True)
class Work:
    folder: Path
    """All that the student handed in. It is never run or changed, since each load copies it."""
    script: Path
    """The script or notebook that should define `solve`, relative to the folder."""
    too_slow: tuple[Statement, ...] = ()
    """The statements to leave out because loading didn't get past them in time."""
    stays_loaded: bool = False
    """Whether it keeps its variables from level to level, as it doesn't in marking."""


@dataclass(frozen=True, slots=True)
class Probe(Request):
    most_effort: float = math.inf
    searches: bool = True
    """Whether to call `solve`. Otherwise the work is only loaded."""
    withheld: Cell | None = None
    """A tile onto which no game offers a move, although `game.content` shows it open."""
    reads_heuristics: bool = False
    silenced: str = ""
    """The name of a heuristic that is made to give 0."""


@dataclass(frozen=True, slots=True)
class Observed(Reply):
    effort: float = 0
    reached_exit: bool = False
    """Whether a game handed it a winning state."""
    used_our_search: bool = False
    readings: dict[str, Readings] = field(default_factory=dict)
    """These are by the name of each function that may be its heuristic."""
    doubts: tuple[str, ...] = ()
    """A sentence for each way in which it may have run otherwise than for the student."""
    statement: Statement | None = None
    """Where loading was when time ran out."""
