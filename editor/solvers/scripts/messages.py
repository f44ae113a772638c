"""What a user's solver is asked to do on one level, and how that ended."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Protocol

from editor.game.grid import Cell, Grid

if TYPE_CHECKING:  # The supervisor starts sooner without the game.
    from editor.solvers.traces.recorded_game import RecordedGame

TIME_IS_UP = "time is up"
"""The supervisor sends this to the host, which replies with the line that it is running."""
Situation = tuple[Cell, int, frozenset[Cell]]
"""A state's position, health and taken items."""
_PRINTED_BYTES, _PRINTED_LINES = 4000, 20


@dataclass(frozen=True, slots=True)
class Host:
    """The process that a user's code runs in: `serve(supervisor, folder, code)` of a module."""

    module: str
    code: object


@dataclass(frozen=True, slots=True)
class Start:
    """Has a supervisor start a host, in the surroundings that the editor has by now.

    Requests follow, and then None. That ends the host, and is answered with what it printed.
    """

    host: Host
    most_bytes: int
    environment: dict[str, str]
    import_paths: list[str]


class Printed:
    """Keeps the last lines of a process's output."""

    def __init__(self) -> None:
        self._end = b""

    def add(self, output: bytes) -> None:
        self._end = (self._end + output)[-_PRINTED_BYTES:]

    @property
    def text(self) -> str:
        return "\n".join(self._end.decode(errors="replace").splitlines()[-_PRINTED_LINES:])


@dataclass(frozen=True, slots=True)
class Request:
    grid: Grid
    seconds: float
    """The most processor time that the script may use. Time asleep counts a third."""
    most_expansions: int | None = None
    weight: float = 1
    """The weight of h in our A*, which only a script with no `solve` of its own uses."""
    seed: int | None = None
    """A seed for the shared random generators of Python and NumPy."""
    reload: bool = False
    """Whether to load the script again first, so that it keeps nothing from earlier calls."""
    exit_closed: bool = False
    """Whether the game offers no move onto the exit, so that a search goes on to its end."""
    h_scale: float | None = None
    """A factor for the results of the script's heuristic, which are then reported too."""

    def run(self, code: "Callee", game: "RecordedGame") -> "Reply":
        """Runs the loaded code, in its own process. A subclass can watch it meanwhile."""
        return code.call(game, self)

    def completed(self, reply: "Reply") -> "Reply":
        """Adds to a reply whatever was seen of the run, also when its time is up."""
        return reply


class End(Enum):
    RETURNED = auto()
    UNUSABLE = auto()
    """It returned something that is no route."""
    RAISED = auto()
    UNLOADABLE = auto()
    OUT_OF_EXPANSIONS = auto()
    OUT_OF_TIME = auto()
    OUT_OF_MEMORY = auto()
    EXITED = auto()
    NOT_RUN = auto()
    """Our own processes failed, through no known fault of the script."""


@dataclass(frozen=True, slots=True)
class Reply:
    end: End
    detail: str = ""
    """How the route was read, what the error was, or in which line time ran out."""
    route: str | None = None
    seconds: float = 0
    """The time that it used, counted as the request's limit is."""
    load_seconds: float = 0
    estimates: dict[Situation | Cell | None, float] = field(default_factory=dict)
    """The heuristic's highest result for each state or cell, and under None for anything else."""

    @property
    def ends_the_process(self) -> bool:
        return self.end in (End.OUT_OF_TIME, End.OUT_OF_MEMORY, End.EXITED, End.NOT_RUN)


class Callee(Protocol):
    """A user's loaded code, as a request sees it."""

    @property
    def solve(self) -> Any: ...

    @property
    def heuristic(self) -> Any: ...

    def call(self, game: "RecordedGame", request: Request) -> Reply: ...

    def owns(self, source: str) -> bool: ...
