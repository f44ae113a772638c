"""Where the user is in a recorded search, and which of its states they are looking at."""

from functools import lru_cache

import numpy as np

from editor.game.grid import Cell
from editor.solvers.diagnosis.diagnosis import Diagnosis, Observation, Topic
from editor.solvers.diagnosis.recording import Recording
from editor.solvers.traces.snapshots import Moment, Timeline
from editor.solvers.traces.tree import Trunk
from editor.workspace.viewing.playback import SEARCH_SPEEDS, Playback

SECONDS_TO_WATCH = 30
_trunk = lru_cache(maxsize=1)(Trunk)


class Debugger:
    def __init__(self, recording: Recording, every_pop: bool, playing: bool) -> None:
        self.recording = recording
        self.timeline = Timeline(recording.chapters, every_pop)
        self.playback = Playback(SEARCH_SPEEDS, 60)
        self.playback.load(self.timeline.length - 1, playing)
        self.playback.fit_into(SECONDS_TO_WATCH, self.timeline.length)
        self.tile: Cell | None = None
        """The one that was clicked."""
        self.pointed: int | None = None
        self._pinned: tuple[Moment, int, Observation | None] | None = None

    def carry_on_from(self, before: "Debugger") -> None:
        """At the same place, after the same solver has run again or the steps have changed."""
        moment, chapters = before.moment, self.timeline.chapters
        same = moment.chapter in chapters
        index = (
            self.timeline.index_of(moment.chapter, moment.visit) if same else before.playback.index
        )
        self.playback.seek(index)
        self.playback.speed, self.playback.playing = before.playback.speed, before.playback.playing
        self.tile = before.tile

    @property
    def moment(self) -> Moment:
        return self.timeline.at(self.playback.index)

    @property
    def diagnosis(self) -> Diagnosis:
        return self.recording.diagnoses[self.moment.chapter]

    @property
    def selected(self) -> int:
        """A node stays pinned until the search moves on."""
        pinned = self._pinned
        return pinned[1] if pinned and pinned[0] is self.moment else self.moment.node

    @property
    def shown(self) -> int:
        return self.selected if self.pointed is None else self.pointed

    @property
    def observation(self) -> Observation | None:
        return self._pinned[2] if self._pinned and self._pinned[0] is self.moment else None

    @property
    def trunk(self) -> Trunk:
        return _trunk(self.moment.chapter.tree, self.selected, self.moment.visit)

    def point_at(self, node: int) -> None:
        """The row is from the last frame, which may have shown another trace."""
        self.pointed = node if node < len(self.moment.trace.parent) else None

    def pin(self, node: int, observation: Observation | None = None) -> None:
        self.playback.seek(self.playback.index)
        self._pinned = self.moment, node, observation

    def go_to(self, visit: int) -> None:
        self.playback.seek(self.timeline.index_of(self.moment.chapter, visit))
        self._pinned = None

    def can_show(self, topic: Topic) -> bool:
        return topic in self.diagnosis.observations

    def show(self, topic: Topic) -> None:
        observation = self.diagnosis.observations[topic]
        self.go_to(observation.visit)
        self.pin(observation.node, observation)

    def choose_tile(self, cell: Cell | None) -> None:
        """And the latest state that was expanded on it."""
        self.tile, moment = cell, self.moment
        if cell:
            visits = moment.visits_at(cell)
            earlier = visits[visits <= moment.visit]
            self.pin(int(moment.trace.visited[earlier[-1]]) if len(earlier) else moment.node)

    def next_visit_to_tile(self) -> int | None:
        visits = self.moment.visits_at(self.tile) if self.tile else np.empty(0, np.intp)
        later = visits[visits > self.moment.visit]
        return int(later[0]) if len(later) else None

    def run_to_tile(self) -> None:
        if (visit := self.next_visit_to_tile()) is not None:
            self.go_to(visit)
