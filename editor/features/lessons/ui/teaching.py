"""Steps through lessons in the window. The tour is one of them."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from editor.drawing.overlays import OVERLAYS
from editor.features.generations.ui.plugin import Generations
from editor.features.lessons.lessons import Bookmark, shipped_lessons
from editor.features.lessons.steps import MODES, Cue, read_step
from editor.features.playtests.ui.state import ResultsState
from editor.formats import files
from editor.game.errors import InputError
from editor.resources import resource_folder
from editor.ui.common.context import Context
from editor.ui.kit.commands import Command
from editor.workspace.editing.document import Document
from editor.workspace.editing.layers import Layer, with_step_tiles
from editor.workspace.editing.session import open_file, shipped_document
from editor.workspace.viewing.viewing import Viewing


class Teaching:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._bookmarks: WeakKeyDictionary[Document, Bookmark] = WeakKeyDictionary()

    @property
    def bookmark(self) -> Bookmark | None:
        """Returns the current step, if this mode shows the tab or is the step's own mode."""
        bookmark = self._bookmarks.get(self._context.document)
        screen = self._context.navigator.screen
        keeps_lesson = screen.about == "tab" and screen.name in MODES
        return bookmark if bookmark and (keeps_lesson or screen.name == bookmark.cue.mode) else None

    @property
    def offers_layers(self) -> bool:
        """Returns whether a step is on show in Edit, where the user chooses a layer."""
        shell = self._context.shell
        return bool(self.bookmark) and shell.mode == "edit" and not shell.presenting

    @property
    def hides_figures(self) -> bool:
        """Returns whether the step hides the statistics, which it does only in its own mode."""
        bookmark = self.bookmark
        return bool(
            bookmark and not bookmark.cue.figures and bookmark.cue.mode == self._context.shell.mode
        )

    @property
    def goes_on(self) -> bool:
        bookmark = self.bookmark
        return bool(
            bookmark and (bookmark.index + 1 < len(bookmark.steps) or bookmark.lesson_after)
        )

    def commands(self) -> list[Command]:
        context = self._context
        return [
            Command("tour", "Take the tour", self._tour),
            *(
                Command(
                    f"lessons.{number}", f"Lesson {number}: {title}", partial(self._teach, name)
                )
                for number, (name, title) in enumerate(shipped_lessons().items(), 1)
            ),
            Command(
                "lesson.next",
                "Next caption",
                self._go_on,
                ("PageDown", "Enter", "Ctrl+Right"),
                enabled=lambda: self.bookmark,
                priority=1,
            ),
            Command(
                "lesson.back",
                "Previous caption",
                self._go_back,
                ("PageUp", "Shift+Enter", "Ctrl+Left"),
                enabled=lambda: (
                    (bookmark := self.bookmark)
                    and (bookmark.index or bookmark.lesson_before or bookmark.cue.advances)
                ),
            ),
            Command(
                "lesson.start",
                "Start this level's lesson",
                context.navigator.with_tab(self._restart),
                enabled=lambda: context.navigator.subject.level.lesson,
            ),
            Command("lesson.close", "Close the lesson", self.close, enabled=lambda: self.bookmark),
            Command(
                "step.layer",
                "Edit this step's tiles, not the level",
                self._switch_layer,
                ("T",),
                enabled=lambda: self.offers_layers and context.document.step is not None,
                checked=lambda: context.document.layer is Layer.STEP,
                mode="edit",
            ),
            Command(
                "step.clear",
                "Remove this step's tiles",
                self._clear_tiles,
                enabled=lambda: (
                    (bookmark := self.bookmark)
                    and "tiles" in bookmark.steps[bookmark.index].options
                ),
            ),
        ]

    def _switch_layer(self) -> None:
        bookmark = self.bookmark
        assert bookmark
        bookmark.layer = Layer.LEVEL if self._context.document.layer is Layer.STEP else Layer.STEP
        self._show_layer(bookmark)

    def _show_layer(self, bookmark: Bookmark) -> None:
        """Shows the chosen layer in Edit. Anywhere else, a step has its tiles."""
        needs_tiles = bookmark.cue.tiles and not self.offers_layers
        layer = Layer.STEP if needs_tiles else bookmark.layer
        self._context.document.show_step(bookmark.index, layer)

    def _clear_tiles(self) -> None:
        bookmark, document = self.bookmark, self._context.document
        assert bookmark
        cleared = with_step_tiles(document.own, bookmark.index, {})
        document.commit_own(cleared, f"removal of the tiles of step {bookmark.index + 1}")

    def _restart(self) -> None:
        self.close()
        self.go(0)

    def _teach(self, name: str) -> None:
        self._context.navigator.edit(shipped_document(name))
        self.go(0)

    def _tour(self) -> None:
        tour = files.load(resource_folder("assets") / "tour.json").level
        level = replace(shipped_document().level, name=tour.name, lesson=tour.lesson)
        self._context.navigator.edit(Document(level))
        self.go(0)

    def _advance(self, cue: Cue, direction: int) -> bool:
        """Moves by one within the step. Returns False if it can go no further."""
        if cue.first_pause is None or cue.pause == "never":
            return False
        return self._context.navigator.screen.advance(cue.first_pause, cue.pause, direction)

    def _go_on(self) -> None:
        """Goes to the next step. A presentation stays on the last, as a remote can't restart."""
        bookmark = self.bookmark
        assert bookmark
        if self._advance(bookmark.cue, 1):
            return
        if bookmark.index + 1 < len(bookmark.steps):
            self.go(bookmark.index + 1)
        elif bookmark.lesson_after:
            self._change_lesson(bookmark.lesson_after, 0)
        elif not self._context.shell.presenting:
            self.close()

    def _go_back(self) -> None:
        """Goes back within the step, or else to the step before, or else to the lesson before."""
        bookmark = self.bookmark
        assert bookmark
        if self._advance(bookmark.cue, -1):
            return
        if bookmark.index:
            self.go(bookmark.index - 1, finished=True)
        elif bookmark.lesson_before:
            self._change_lesson(bookmark.lesson_before, -1)

    def _change_lesson(self, path: Path, index: int) -> None:
        """Opens another lesson at this step, and closes the current tab if it is saved."""
        context, before = self._context, self._context.document
        try:
            opened = open_file(path)
        except InputError as error:
            context.shell.notify(f"Can't open {path.name}: {error}")
            return
        if isinstance(opened, Document):
            self.close()
            context.navigator.edit(opened)
            if not before.modified:
                context.session.close(before)
            self.go(index % max(1, len(context.document.own.lesson)), finished=index < 0)

    def go(self, index: int, finished: bool = False) -> None:
        """Shows a step, on its own layer if it has tiles, and otherwise on the level's."""
        context, document = self._context, self._context.document
        level, document.lesson_due = document.own, False
        if index >= len(level.lesson):
            self.close()
            return
        cue, problems = read_step(level.lesson[index], level.grid, OVERLAYS)
        layer = Layer.STEP if cue.tiles else Layer.LEVEL
        bookmark = Bookmark(index, level.lesson, cue, problems, document.source, layer)
        self._bookmarks[document], document.pointed = bookmark, cue.point
        self._show_layer(bookmark)
        cue.apply(context.viewing, finished)
        context.viewing.step_changes += 1
        evolution = cue.evolution if cue.mode == "generations" else None
        context.shared(Generations).cued_evolution, results = (
            evolution,
            context.shared(ResultsState),
        )
        results.cued_invitation, results.is_shown_by_a_step = cue.invites, cue.mode == "results"
        if results.is_shown_by_a_step:
            results.map = cue.map
        context.settings.tour_offered = True
        context.shell.switch(cue.mode)

    def close(self) -> None:
        self._bookmarks.pop(self._context.document, None)
        self._context.document.show_step(None)
        self._context.document.pointed = ()
        viewing = self._context.viewing
        viewing.overlay, viewing.numbers = Viewing().overlay, False  # A lesson may have set them.
        viewing.pointed_line = ""
        self._context.shared(ResultsState).is_shown_by_a_step = False
        viewing.step_changes += 1

    def update(self) -> None:
        """Starts a lesson that is due, and shows the step again if its lesson has changed."""
        document = self._context.document
        bookmark, steps = self._bookmarks.get(document), document.own.lesson
        if document.lesson_due and steps:
            self.go(0)
        elif bookmark and bookmark.steps != steps:
            self._follow_change(bookmark)
        elif bookmark and self._context.viewing.cue_problem:
            bookmark.problems.append(self._context.viewing.cue_problem)
            self._context.viewing.cue_problem = ""
        if bookmark := self._bookmarks.get(document):
            self._show_layer(bookmark)
        self._context.viewing.hides_figures = self.hides_figures

    def _follow_change(self, bookmark: Bookmark) -> None:
        """Shows a changed step afresh, unless that would only interrupt the user's painting."""
        document = self._context.document
        level, index = document.own, bookmark.index
        if self.offers_layers and index < len(level.lesson):
            cue, problems = read_step(level.lesson[index], level.grid, OVERLAYS)
            if cue.differs_only_in_places(bookmark.cue):
                if cue.tiles and not bookmark.cue.tiles:  # An undo or a reload has brought them.
                    bookmark.layer = Layer.STEP
                bookmark.steps, bookmark.cue, bookmark.problems = level.lesson, cue, problems
                document.pointed = cue.point
                return
        self.go(max(0, min(index, len(level.lesson) - 1)))
