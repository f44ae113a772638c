"""What Solve's views have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from pygame import Rect

from editor.drawing import board
from editor.drawing.legend import Key
from editor.drawing.overlays.flaws import draw_layout_flaws
from editor.drawing.theme import Type
from editor.solvers.solver import Answer, Broken, Question, Solver
from editor.ui.common.context import Context
from editor.ui.common.mode import Highlights
from editor.ui.kit.column import ROW, Column
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.ui.kit.progress import SHOWN_AFTER_SECONDS, draw_progress, waiting_share
from editor.workspace.jobs.job import Job
from editor.workspace.viewing.pause import Pause, count_within
from editor.workspace.viewing.playback import Playback
from editor.workspace.viewing.viewing import Lineup

T = TypeVar("T")
SECONDS = 20


class Rerun(Generic[T]):
    """A job whose last result stays while the same solver runs again on the same level."""

    def __init__(self, job: Job[Any]) -> None:
        self.job = job
        self.subject: Hashable = None

    @property
    def value(self) -> T | None:
        value: T | None = self.job.latest if self.job.running else self.job.value
        return value

    @property
    def outdated(self) -> bool:
        return self.job.running and self.job.outdated

    def want(self, subject: Hashable, function: Callable[..., Any], *arguments: Any) -> None:
        if subject != self.subject:
            self.subject = subject
            self.job.forget()
        self.job.want(function, *arguments)

    def drop(self) -> None:
        self.job.forget()
        self.subject = None


class SolveView(ABC):
    playback: Playback
    name: ClassVar[str]
    key: ClassVar[str]
    usual_solver = "benchmark"
    """This is chosen when the user asks for the view, and it can't show the present solver."""
    unit = "move"
    wants_width = False
    """If true, a presentation gives it the room of the panel of figures too."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._reruns: list[Rerun[Any]] = []
        self._cued: object = None
        self._places = range(0)
        self.answer_top = 0
        """The panel last drew its answer from here down, under the search's progress."""

    def can_show(self, solver: Solver) -> bool:
        return True

    def commands(self) -> list[Command]:
        return []

    def click_board(self) -> None:
        pass

    @property
    def widens_panel(self) -> bool:
        """Returns whether `arranged` takes room from the board."""
        return False

    def arranged(self, layout: Layout) -> Layout:
        """Returns the layout that it draws in."""
        return layout

    def draw_side(self, controls: Controls, area: Rect, keys: Sequence[Key]) -> None:
        """Draws the right-hand panel. `keys` is the board's legend."""

    def draw_stops(self, controls: Controls, area: Rect, keys: Sequence[Key]) -> None:
        """Fills the row under the board that is kept for a route's stops."""
        controls.painter.box(area, controls.theme.panel)

    def new_rerun(self, job: Job[Any]) -> Rerun[Any]:
        self._reruns.append(Rerun(job))
        return self._reruns[-1]

    @property
    def outdated(self) -> bool:
        """Returns whether it shows a run from before the script or a setting changed."""
        return any(rerun.outdated for rerun in self._reruns)

    def subject(self, *solvers: Solver) -> Hashable:
        """Returns what must stay the same for an older run to be shown until the new one is in."""
        return tuple((each.name, each.title) for each in solvers), self.context.document.grid

    def question(self, *solvers: Solver) -> Question:
        """Returns a question with only the settings that they use, so no other reruns them."""
        level, viewing = self.context.document.level, self.context.viewing
        settings = {knob: getattr(viewing, knob) for solver in solvers for knob in solver.knobs}
        return Question(level.grid, level.variant, SECONDS, **settings)

    @property
    def autoplay(self) -> bool:
        return not self.context.settings.reduced_motion

    @abstractmethod
    def update(self, elapsed: float, lineup: Lineup) -> None: ...

    @abstractmethod
    def status(self) -> str: ...

    @abstractmethod
    def leave(self) -> None: ...

    @abstractmethod
    def draw_picture(self, controls: Controls, area: Rect) -> Highlights: ...

    @abstractmethod
    def draw_strip(self, controls: Controls, strip: Rect) -> None: ...

    @property
    @abstractmethod
    def is_ready(self) -> bool:
        """True if what is loaded is the answer to the present question."""

    def follow_cue(self, pause: Pause) -> None:
        """Goes to where a lesson's step pauses. Raises InputError if there is no such place."""
        if pause == "never":
            self.playback.load(self.playback.length, self.autoplay)
        else:
            self.playback.seek(self.index_of(pause))

    def index_of(self, pause: Pause) -> int:
        """Returns the pause's place in the playback. Raises InputError if it has none."""
        return count_within(pause, self.playback.length, self.unit)

    def advance(self, first: Pause, last: Pause, direction: int) -> bool:
        """Moves by one between two pauses. Returns False if it can go no further."""
        index, low, high = self.playback.index + direction, *map(self.index_of, (first, last))
        if index > high if direction > 0 else index < low:
            return False
        if index == high:
            self.follow_cue(last)
        else:
            self.playback.seek(index)
        return True

    def progress(self, first: Pause, last: Pause) -> tuple[int, int] | None:
        """Returns which of the places between two pauses is on show, from 1, and their number."""
        document = self.context.document
        # Finding a pause may read the whole recording, so it isn't done in every frame.
        if (key := (first, last, document.grid, document.step, self.playback.length)) != self._cued:
            self._places, self._cued = range(0), key
            self._places = range(self.index_of(first), self.index_of(last) + 1)
        index, places = self.playback.index, self._places
        return (index - places.start + 1, len(places)) if index in places else None

    def pause_here(self) -> Pause:
        """Returns where the user has paused. What has only played to its end plays again."""
        playback = self.playback
        if playback.playing or playback.played_out:
            return "never"
        return "end" if playback.index == playback.length else playback.index

    def moves_so_far(self) -> str | None:
        """Returns the moves that lead to the state on the board, if there is one."""
        return None

    def draw_plain_board(self, controls: Controls, area: Rect) -> None:
        grid = self.context.document.grid
        with self.context.board.drawing(controls.painter, area, grid) as (painter, view):
            board.draw_sprites(painter.surface, view, grid)
            draw_layout_flaws(painter, view, grid)


def draw_job(column: Column, name: str, job: Job[Any]) -> None:
    if job.running and job.seconds > SHOWN_AFTER_SECONDS:
        text = f"Searching for {job.seconds:.0f} s"
        draw_progress(column, f"stop.{name}", text, waiting_share(job.seconds), job.stop)
    elif job.stopped:
        column.controls.button(f"again.{name}", column.take(ROW, 8), job.drop, "Search again")


def draw_script_output(column: Column, answer: Answer) -> None:
    if isinstance(answer.outcome, Broken):
        column.text(answer.remark, Type.STRONG, column.theme.bad)
        column.note("Mend it and save, and it runs again.")
    if answer.printed:
        column.gap()
        column.heading("It printed")
        column.note("\n".join(line[:200] for line in answer.printed.splitlines()[-8:]))
