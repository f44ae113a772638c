"""What the user has chosen to look at. One mode can set it up for another."""

from dataclasses import dataclass

from editor.analysis.race import USUAL_RACERS
from editor.game.rules import Run

OWN_RUN = "your-run"
VIEWS = ("route", "search", "race")
OVERLAYS = {
    "routes": "Route and problems",
    "both-routes": "Both routes",
    "regions": "Regions",
    "from-start": "Distance from the start",
    "to-exit": "Distance to the exit",
    "alive": "Reachable alive",
    "none": "No overlay",
}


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
