"""What every screen is handed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from editor.analysis.findings import Review, reviews
from editor.analysis.score import Score, score_level
from editor.formats.gathering import Found, found_in
from editor.formats.loaded import Loaded
from editor.game.errors import InputError
from editor.game.words import counted
from editor.ui.common.board_view import BoardView
from editor.ui.common.waiting import WaitDialog
from editor.ui.kit.commands import Action
from editor.ui.kit.message import Choice, MessageDialog, sentence
from editor.ui.kit.shell import Shell
from editor.workspace.document import Document
from editor.workspace.gallery import Exhibit, Gallery
from editor.workspace.job import Job
from editor.workspace.jobs import Jobs
from editor.workspace.session import Session
from editor.workspace.settings import Settings
from editor.workspace.viewing import Viewing
from editor.workspace.worker import Task, Worker

REVIEW_SECONDS = 10
_STROKE_PAUSE = 0.04  # In a fast stroke, leave the cores to the window and the score.


@dataclass(frozen=True, slots=True)
class Context:
    session: Session
    shell: Shell
    board: BoardView
    jobs: Jobs
    score: Job[Score]
    review: Job[Review]
    lanes: tuple[Job[Any], Job[Any]]
    """Two more workers, which belong to whichever mode is on screen."""
    chore: Job[Any]
    """For the dialog that waits on it."""
    viewing: Viewing
    gallery: Gallery
    settings: Settings

    @property
    def document(self) -> Document:
        return self.session.document

    @property
    def subject(self) -> Document | Found:
        """The level that the user is looking at: in the gallery, the selected one."""
        return (self.shell.mode == "gallery" and self.gallery.selected) or self.document

    def edit(self, document: Document) -> None:
        self.session.add(document)
        if self.shell.mode == "gallery" or document.remark or document.variant_assumed:
            self.shell.switch("edit")

    def open_selected(self) -> None:
        """The gallery's selected level, in a tab."""
        try:
            document = self.gallery.document_for_selected()
        except InputError as error:
            self.shell.show(MessageDialog("Can't open the level", sentence(error)))
        else:
            self.session.add(document)
            self.shell.switch("edit")

    def enter(self, mode: str) -> None:
        """From the gallery, Solve and Play take the selected level. Edit is the way back."""
        if self.subject is not self.document and mode in ("solve", "play"):
            self.open_selected()
            self.document.lesson_due = False  # It would lead to another mode.
        if not self.shell.dialog:
            self.shell.switch(mode)

    def with_tab(self, action: Action) -> Action:
        """For a command about the open level. In the gallery, it opens the selected one first."""

        def run() -> None:
            if self.subject is not self.document:
                self.open_selected()
            if not self.shell.dialog:
                action()

        return run

    def turn_to(self, document: Document) -> None:
        self.session.document = document
        if self.shell.mode == "gallery":
            self.shell.switch("edit")

    def exhibit(self, exhibit: Exhibit) -> None:
        self.guard_batch(partial(self.exhibit_unasked, exhibit))

    def exhibit_unasked(self, exhibit: Exhibit) -> None:
        self.gallery.show(exhibit)
        self.shell.switch("gallery")

    def guard_batch(self, then: Action) -> None:
        """Ask before levels that are only in the gallery are lost."""
        if not (unsaved := self.gallery.unsaved):
            then()
            return

        def go_back() -> None:
            self.gallery.filter = "all"
            self.shell.switch("gallery")

        count = counted(len(unsaved), f"{self.gallery.exhibit.title.lower()} level")
        text = "What is in the gallery has not all been saved to files."
        choices = [Choice("Discard", then), Choice("Back to them", go_back)]
        self.shell.show(MessageDialog(f"Discard {count}?", text, choices))

    def exhibit_levels(self, title: str, entries: list[Found], fileless: bool = False) -> None:
        first = entries[0]
        assumed = f"The file names no variant: assumed {first.level.variant.described}. "
        remark = assumed + first.remark if first.variant_assumed else first.remark
        self.exhibit(Exhibit(title, tuple(entries), remark, fileless))

    def adopt(self, loaded: Loaded, title: str) -> None:
        """Open levels that have no file."""
        if len(loaded.levels) > 1:
            self.exhibit_levels(title, found_in(loaded, ""), fileless=True)
            return
        document = Document(
            loaded.level, variant_assumed=loaded.variant_assumed, remark=loaded.remark
        )
        document.mark_unsaved()
        self.edit(document)

    def wait(
        self,
        title: str,
        done: Callable[[Any], object],
        function: Callable[..., Any],
        *arguments: Any,
        progress: Callable[[Any], tuple[str, float]] | None = None,
    ) -> None:
        show = self.shell.show
        show(WaitDialog(title, self.chore, Task(function, arguments), done, show, progress))

    def keep_scoring(self) -> None:
        grid, variant = self.document.grid, self.document.level.variant
        self.score.want(score_level, grid, variant)
        self.review.delay = _STROKE_PAUSE if self.document.draft else 0
        self.review.want(reviews, grid, variant.enemies, REVIEW_SECONDS)


def new_context(
    session: Session, settings: Settings, new_worker: Callable[[bool], Worker]
) -> Context:
    jobs = Jobs(new_worker)
    return Context(
        session,
        Shell(),
        BoardView(session, settings),
        jobs,
        score=jobs.new(background=False),
        review=jobs.new(),
        lanes=(jobs.new(), jobs.new()),
        chore=jobs.new(),
        viewing=Viewing(),
        gallery=Gallery(),
        settings=settings,
    )
