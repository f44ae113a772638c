"""What the user has chosen to look at. One mode can set it up for another."""

from dataclasses import dataclass

from editor.analysis.race import USUAL_RACERS
from editor.analysis.solvers import METHODS
from editor.game.grid import Grid
from editor.game.rules import Run

OWN_RUN = "your-run"
VIEWS = ("route", "search", "race")


@dataclass(slots=True)
class Viewing:
    overlay: str = "routes"
    solver: str = "benchmark"
    """A name from `analysis.solvers.METHODS`, or OWN_RUN."""
    compared: str | None = None
    view: str = "route"
    racers: tuple[str, ...] = USUAL_RACERS
    cued_moves: str | None = None
    """For Play to start afresh with, once."""
    own_run: Run | None = None

    @property
    def recordable(self) -> bool:
        """Whether the chosen solver's search can be watched: only the benchmark's can."""
        return self.solver in METHODS and not METHODS[self.solver].style

    def own_run_on(self, grid: Grid) -> Run | None:
        return self.own_run if self.own_run and self.own_run.grid == grid else None
