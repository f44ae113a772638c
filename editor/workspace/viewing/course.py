"""Takes a game through its levels in order, whether a designer or a player is at the keys."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from weakref import WeakKeyDictionary

from editor.game.grid import Grid
from editor.workspace.editing.document import Document
from editor.workspace.editing.session import Session
from editor.workspace.viewing.playtest import Playtest
from editor.workspace.viewing.viewing import Viewing


class Course(ABC):
    at_the_end = False
    is_a_pack = True
    """If false, there is one level, with nothing to go on to."""
    wins_are_final = False
    """If true, a winning move can't be undone."""
    index: int

    @property
    @abstractmethod
    def count(self) -> int: ...

    @property
    @abstractmethod
    def intro(self) -> str: ...

    @property
    @abstractmethod
    def playtest(self) -> Playtest | None:
        """Returns the play of the current level, or None if that can't be played."""

    @property
    @abstractmethod
    def won(self) -> Set[int]: ...

    @abstractmethod
    def go_to(self, index: int) -> None:
        """Starts this level afresh."""

    @abstractmethod
    def restart(self) -> None: ...

    @property
    def playable(self) -> Sequence[int]:
        return range(self.count)

    @property
    def unwon(self) -> list[int]:
        won = self.won
        return [index for index in self.playable if index not in won]

    def go_on(self) -> None:
        """Goes to the next level, or to the ending, or from there to the first one still to win."""
        self.follow()
        if self.at_the_end:
            self.go_to(next(iter(self.unwon or self.playable), 0))
        elif later := [index for index in self._still_to_play() if index > self.index]:
            self.go_to(later[0])
        else:
            self._reach_the_end()

    @abstractmethod
    def follow(self) -> None:
        """Takes note of a win, and of whatever else has happened since the last call."""

    def _still_to_play(self) -> Sequence[int]:
        return self.playable

    def _reach_the_end(self) -> None:
        self.at_the_end = True


class TabCourse(Course):
    """Plays the open level or pack as it is on screen. It records nothing and skips no win."""

    def __init__(self, session: Session, viewing: Viewing) -> None:
        self._session, self._viewing = session, viewing
        self._shown: Document | None = None
        self._won_as: WeakKeyDictionary[Document, Grid] = WeakKeyDictionary()
        self.follow()

    def follow(self) -> None:
        """Catches up with the tab, in which the user may have chosen another level."""
        pack, document = self._session.pack, self._session.document
        self.at_the_end = self.at_the_end and document is self._shown
        self._shown, self.is_a_pack, self.index = document, bool(pack), pack.index if pack else 0
        if (playtest := self.playtest) and playtest.run.won and not playtest.origin:
            self._won_as[document] = playtest.run.grid

    @property
    def _documents(self) -> Sequence[Document]:
        pack = self._session.pack
        return pack.documents if pack else (self._session.document,)

    @property
    def count(self) -> int:
        return len(self._documents)

    @property
    def intro(self) -> str:
        return self._session.document.shown.intro

    @property
    def playtest(self) -> Playtest | None:
        return self._viewing.playtest(self._session.document)

    @property
    def won(self) -> Set[int]:
        """Returns the levels that were won with the tiles that they have now."""
        return {n for n, each in enumerate(self._documents) if self._won_as.get(each) == each.grid}

    @property
    def playable(self) -> Sequence[int]:
        return [n for n, each in enumerate(self._documents) if each.grid.has_one_player]

    def go_to(self, index: int) -> None:
        self.at_the_end = False
        if self._session.pack:
            self._session.pack.go_to(index)
        if playtest := self.playtest:
            playtest.start()
        self.follow()

    def restart(self) -> None:
        if playtest := self.playtest:
            playtest.rewind(0)
