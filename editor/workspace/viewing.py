"""What the user has chosen to look at. One mode can set it up for another."""

from dataclasses import dataclass

from editor.solvers.benchmark import BENCHMARK
from editor.solvers.race import USUAL_FIELD
from editor.solvers.solver import Solver
from editor.solvers.table import SOLVERS
from editor.workspace.document import Document

VIEWS = ("route", "search", "race")


@dataclass(frozen=True, slots=True)
class Lineup:
    """The solvers on offer for one level, and those chosen among them."""

    offered: tuple[Solver, ...]
    chosen: Solver
    compared: Solver | None
    racers: tuple[Solver, ...]


@dataclass(slots=True)
class Viewing:
    """Solvers are chosen by name, since what is on offer changes with the level."""

    overlay: str = "routes"
    solver: str = BENCHMARK.name
    compared: str | None = None
    view: str = "route"
    racers: tuple[str, ...] = tuple(solver.name for solver in USUAL_FIELD)
    cued_moves: str | None = None
    """For Play to start afresh with, once."""

    def lineup(self, document: Document) -> Lineup:
        offered = {solver.name: solver for solver in SOLVERS} | document.routes
        return Lineup(
            tuple(offered.values()),
            offered.get(self.solver, BENCHMARK),
            offered.get(self.compared or ""),
            tuple(offered[name] for name in self.racers if name in offered),
        )
