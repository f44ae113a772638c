"""Goes through the played levels and their maps, by a click, the arrows or a remote."""

from editor.features.playtests.results_tabs import LevelMatch, ResultsTabs
from editor.features.playtests.ui.heats import HEATS
from editor.features.playtests.ui.panels import LEVEL_HEIGHT
from editor.features.playtests.ui.state import ResultsState
from editor.game.grid import Grid
from editor.ui.common.context import Context
from editor.ui.kit.column import Scroller


class Browsing:
    def __init__(self, context: Context) -> None:
        self._context, self._state = context, context.shared(ResultsState)
        self.tabs = ResultsTabs(context.session, context.gallery)
        self.matches: dict[Grid, LevelMatch] = {}
        self.levels, self.scores = Scroller("results.left"), Scroller("results.scores")
        """These scroll the list of levels, and the presented list of attempts."""

    def pick(self, grid: Grid) -> None:
        self.tabs.show(self._state.loader.loaded.levels[grid], self.matches[grid])
        self._context.document.lesson_due = False  # A lesson would switch to another mode.
        top = list(self.matches).index(grid) * LEVEL_HEIGHT
        self.levels.reveal(top, top + LEVEL_HEIGHT)
        self.scores.offset = 0

    def step(self, by: int) -> None:
        if grids := list(self.matches):
            shown = self._context.document.grid
            at = grids.index(shown) + by if shown in grids else 0
            self.pick(grids[max(0, min(len(grids) - 1, at))])

    def can_turn(self, by: int) -> bool:
        if self._context.document.step is not None:
            return False  # In a lesson, a remote's keys go through its steps.
        return self._has_more_scores(by) or bool(self._view_after(by))

    def turn(self, by: int) -> None:
        if self._has_more_scores(by):
            self.scores.scroll(by * self.scores.page)
        elif view := self._view_after(by):
            grid, self._state.map = view
            self.pick(grid)

    def _has_more_scores(self, by: int) -> bool:
        """A long list is paged through once for each level, before its maps."""
        is_due = self._context.shell.presenting and self._state.map == "hidden"
        return is_due and self.scores.has_more(by)

    def _view_after(self, by: int) -> tuple[Grid, str] | None:
        """Returns where a remote's key leads: from the invitation through each level's maps."""
        if not self.matches:
            return None
        shown = self._context.document.grid
        views = [(grid, name) for grid in self.matches for name in ("hidden", *HEATS)]
        if self._state.map == "invitation" or shown not in self.matches:
            return views[0] if by > 0 else None
        if (at := views.index((shown, self._state.map)) + by) < 0:
            return (shown, "invitation") if self._state.loader.listening else None
        return views[at] if at < len(views) else None
