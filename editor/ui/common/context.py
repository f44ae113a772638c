"""Holds the shared parts that every feature is handed."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeVar
from weakref import ref

from editor.ui.common.board_view import BoardView
from editor.ui.common.navigator import Navigator, ScreenOf
from editor.ui.common.plugin import Plugin
from editor.ui.kit.shell import Shell
from editor.workspace.editing.document import Document
from editor.workspace.editing.live_verdicts import LiveVerdicts
from editor.workspace.editing.session import Session
from editor.workspace.gallery.gallery import Gallery
from editor.workspace.jobs.job import Subject
from editor.workspace.jobs.scheduler import Scheduler
from editor.workspace.jobs.worker import Worker
from editor.workspace.storage.settings import Settings
from editor.workspace.viewing.viewing import Viewing

T = TypeVar("T")


class Context:
    def __init__(
        self,
        session: Session,
        settings: Settings,
        shell: Shell,
        new_worker: Callable[[bool], Worker],
        chance: Random,
        viewing: Viewing,
        screen_of: ScreenOf,
    ) -> None:
        self.session, self.settings, self.shell, self.chance = session, settings, shell, chance
        self.scheduler = Scheduler(new_worker)
        self.verdicts = LiveVerdicts(self.scheduler, self.tab_on_show)
        self.board = BoardView(session, settings)
        self.viewing = viewing
        self.gallery = Gallery()
        self.navigator = Navigator(session, self.gallery, viewing, shell, screen_of)
        self.plugins: list[Plugin] = []
        self._shared: dict[object, Any] = {}

    def shared(self, kind: Callable[["Context"], T]) -> T:
        """Returns the window's one object of this kind, which is made on first use."""
        if kind not in self._shared:
            self._shared[kind] = kind(self)
        made: T = self._shared[kind]
        return made

    def paste_elsewhere(self, text: str) -> bool:
        """Offers pasted text to the features, and returns whether one took it."""
        return any(plugin.paste(text) for plugin in self.plugins)

    @property
    def document(self) -> Document:
        return self.session.document

    def tab_on_show(self) -> Subject:
        """Returns the open tab as the subject of jobs. Each step of a lesson counts as a level."""
        document = self.document
        level, draft = (ref(document), self.viewing.step_changes), document.shown
        return Subject(level, (draft.grid, draft.variant))
