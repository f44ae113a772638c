"""Keeps the user's place in a recorded search, and the state that they are looking at."""

from functools import lru_cache

import numpy as np

from editor.game.grid import Cell
from editor.solvers.diagnosis.diagnosis import Diagnosis, Observation, Topic
from editor.solvers.diagnosis.recording import Recording
from editor.solvers.traces.snapshots import Snapshot, Timeline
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
        """The tile that was clicked."""
        self.pointed: int | None = None
        self._pinned: tuple[Snapshot, int, Observation | None] | None = None

    def carry_on_from(self, before: "Debugger") -> None:
        """Goes to the same place, after the solver has run again or the steps have changed."""
        snapshot, chapters = before.snapshot, self.timeline.chapters
        same = snapshot.chapter in chapters
        index = (
            self.timeline.index_of(snapshot.chapter, snapshot.visit)
            if same
            else before.playback.index
        )
        self.playback.seek(index)
        self.playback.speed, self.playback.playing = before.playback.speed, before.playback.playing
        self.tile = before.tile

    @property
    def snapshot(self) -> Snapshot:
        return self.timeline.at(self.playback.index)

    @property
    def diagnosis(self) -> Diagnosis:
        return self.recording.diagnoses[self.snapshot.chapter]

    @property
    def selected(self) -> int:
        """Returns the pinned node until the search moves on, or else the one being visited."""
        pinned = self._pinned
        return pinned[1] if pinned and pinned[0] is self.snapshot else self.snapshot.node

    @property
    def shown(self) -> int:
        return self.selected if self.pointed is None else self.pointed

    @property
    def observation(self) -> Observation | None:
        return self._pinned[2] if self._pinned and self._pinned[0] is self.snapshot else None

    @property
    def trunk(self) -> Trunk:
        return _trunk(self.snapshot.chapter.tree, self.selected, self.snapshot.visit)

    def point_at(self, node: int) -> None:
        """Shows a node. Its row is from the last frame, which may have shown another trace."""
        self.pointed = node if node < len(self.snapshot.trace.parent) else None

    def pin(self, node: int, observation: Observation | None = None) -> None:
        self.playback.seek(self.playback.index)
        self._pinned = self.snapshot, node, observation

    def go_to(self, visit: int) -> None:
        self.playback.seek(self.timeline.index_of(self.snapshot.chapter, visit))
        self._pinned = None

    def can_show(self, topic: Topic) -> bool:
        return topic in self.diagnosis.observations

    def show(self, topic: Topic) -> None:
        observation = self.diagnosis.observations[topic]
        self.go_to(observation.visit)
        self.pin(observation.node, observation)

    def choose_tile(self, cell: Cell | None) -> None:
        """Chooses a tile, and pins the latest state that was expanded on it."""
        self.tile, snapshot = cell, self.snapshot
        if cell:
            visits = snapshot.visits_at(cell)
            earlier = visits[visits <= snapshot.visit]
            self.pin(int(snapshot.trace.visited[earlier[-1]]) if len(earlier) else snapshot.node)

    def next_visit_to_tile(self) -> int | None:
        visits = self.snapshot.visits_at(self.tile) if self.tile else np.empty(0, np.intp)
        later = visits[visits > self.snapshot.visit]
        return int(later[0]) if len(later) else None

    def run_to_tile(self) -> None:
        if (visit := self.next_visit_to_tile()) is not None:
            self.go_to(visit)
