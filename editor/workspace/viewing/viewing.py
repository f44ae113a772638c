"""What the user has chosen to look at. One mode can set it up for another."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from editor.game.tiles import Tile
from editor.solvers.answers.fixed import fixed_route
from editor.solvers.builtin.benchmark import BENCHMARK
from editor.solvers.race import USUAL_FIELD
from editor.solvers.solver import Solver
from editor.solvers.table import FOR_LESSONS, SOLVERS
from editor.workspace.editing.document import Document
from editor.workspace.viewing.playtest import Playtest
from editor.workspace.viewing.stops import Stop

PLAYED = "your-run"
VIEWS = ("route", "search", "race")
ASPECTS = {
    "why": "Why did it end as it did?",
    "effort": "Where did its effort go?",
    "queue": "What is waiting?",
    "tree": "How did it get here?",
}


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
    tile: Tile = Tile.SOLID
    """The one being painted, which an overlay may ask about."""
    solver: str = BENCHMARK.name
    compared: str | None = None
    view: str = "route"
    racers: tuple[str, ...] = tuple(solver.name for solver in USUAL_FIELD)
    cued_moves: str | None = None
    """For Play to start afresh with, once."""
    cued_stop: Stop | None = None
    """For Solve to go to, once."""
    cue_problem: str = ""
    """Why it couldn't."""
    aspect: str = "why"
    every_pop: bool = False
    heuristic: str = "manhattan"
    weight: float = 1
    scripts: dict[str, Solver] = field(default_factory=dict)
    """Never stored, since a script runs only when the user has just named it."""
    _playtests: WeakKeyDictionary[Document, Playtest] = field(default_factory=WeakKeyDictionary)

    def playtest(self, document: Document) -> Playtest | None:
        """Each tab keeps its own, through any edit. None without exactly one player."""
        if document.grid.count(Tile.PLAYER) != 1:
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
        """Chooses a solver that the user gave. A route or a trace belongs to this one level."""
        if is_script:
            self.add_script(solver)
        elif solver not in (*SOLVERS, *FOR_LESSONS):
            document.routes[solver.name] = solver
        self.solver, self.compared, document.lesson_due = solver.name, None, False
        self.view = "search" if solver.leaves_trace else "route"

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
