"""Holds what the user has chosen to view, so that one mode can set it up for another."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from editor.game.tiles import Tile
from editor.solvers.answers.fixed import fixed_route
from editor.solvers.builtin.benchmark import BENCHMARK
from editor.solvers.race import USUAL_FIELD
from editor.solvers.solver import Solver
from editor.solvers.table import FOR_LESSONS, SOLVERS
from editor.workspace.editing.document import Document
from editor.workspace.viewing.pause import Pause
from editor.workspace.viewing.playtest import Playtest

PLAYED = "your-run"
VIEWS = ("route", "search", "code", "race")
ASPECTS = {
    "why": "Why did it end as it did?",
    "effort": "Where did its effort go?",
    "queue": "What is waiting?",
    "tree": "How did it get here?",
}


@dataclass(frozen=True, slots=True)
class Lineup:
    """Holds the solvers that are on offer for one level, and those chosen among them."""

    offered: tuple[Solver, ...]
    chosen: Solver
    compared: Solver | None
    racers: tuple[Solver, ...]


@dataclass(slots=True)
class Viewing:
    """Stores solvers by name, since those on offer change with the level."""

    overlay: str = "routes"
    tile: Tile = Tile.SOLID
    """The user is painting this tile, which some overlays depend on."""
    solver: str = BENCHMARK.name
    compared: str | None = None
    view: str = "route"
    racers: tuple[str, ...] = tuple(solver.name for solver in USUAL_FIELD)
    cued_moves: str | None = None
    """Play mode restarts with these moves, and then clears the field."""
    cued_pause: Pause | None = None
    """Solve mode goes to this pause, and then clears the field."""
    cue_problem: str = ""
    """This says why Solve mode couldn't go to the pause."""
    step_changes: int = 0
    """This counts each time that a lesson's step is shown or left."""
    aspect: str = "why"
    numbers: bool = False
    """If true, a search writes g, h and f on the tiles."""
    pointed_line: str = ""
    """A lesson's step points at the line of code that has this name."""
    hides_figures: bool = False
    """If true, a lesson's step asks a question, so no mode draws a route or a result."""
    every_pop: bool = False
    heuristic: str = "manhattan"
    weight: float = 1
    scripts: dict[str, Solver] = field(default_factory=dict)
    """Scripts are never saved, since one runs only when the user has just named it."""
    _playtests: WeakKeyDictionary[Document, Playtest] = field(default_factory=WeakKeyDictionary)

    def playtest(self, document: Document) -> Playtest | None:
        """Returns the tab's playtest, which survives edits, or None unless it has one player."""
        if not document.grid.has_one_player:
            return None
        if document not in self._playtests:
            self._playtests[document] = Playtest(document.grid)
        self._playtests[document].follow(document.grid)
        return self._playtests[document]

    def add_script(self, solver: Solver) -> None:
        self.scripts[solver.name], self.solver, self.compared = solver, solver.name, None
        others = [name for name in self.racers if name != solver.name]
        self.racers = (*others[-3:], solver.name)

    def watch(self, solver: Solver, document: Document, is_script: bool = False) -> None:
        """Chooses a solver from the user. A route or a trace is kept with this document."""
        if is_script:
            self.add_script(solver)
        elif solver not in (*SOLVERS, *FOR_LESSONS):
            document.routes[solver.name] = solver
        self.solver, self.compared, document.lesson_due = solver.name, None, False
        self.view = "code" if is_script else "search" if solver.leaves_trace else "route"

    def lineup(self, document: Document) -> Lineup:
        named = (self.solver, self.compared, *self.racers)
        offered = {each.name: each for each in SOLVERS}
        offered |= {each.name: each for each in FOR_LESSONS if each.name in named}
        offered |= self.scripts | document.routes
        if (playtest := self.playtest(document)) and playtest.run.moves and not playtest.origin:
            about = "The moves that you made in Play"
            offered[PLAYED] = fixed_route(PLAYED, "Your run", about, playtest.run.moves)
        racers = tuple(offered[name] for name in self.racers if name in offered)
        return Lineup(
            tuple(offered.values()),
            offered.get(self.solver, BENCHMARK),
            offered.get(self.compared or ""),
            racers if len(racers) > 1 else USUAL_FIELD,
        )
