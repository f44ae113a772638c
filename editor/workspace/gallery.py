"""A set of levels on show: their summaries as they arrive, their order, and the one picked out."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from editor.analysis.sets import LevelSummary, SetScores, set_scores, summarise
from editor.formats.gathering import SourcedLevel, gather
from editor.game.errors import InputError
from editor.game.pulse import Pulse, keep_going
from editor.workspace.document import Document
from editor.workspace.job import Job
from editor.workspace.session import document_of

_BATCH = 12
Filter = Callable[[LevelSummary, bool], bool]
"""Given a level's summary, and whether it is too like another."""
FILTERS: dict[str, tuple[str, Filter]] = {
    "all": ("All levels", lambda summary, alike: True),
    "passing": (
        "Pass both",
        lambda summary, alike: summary.passes,
    ),
    "benchmark": ("Fail the benchmark", lambda summary, alike: not summary.passes_benchmark),
    "rules": ("Fail the rules", lambda summary, alike: summary.passes_rules is not True),
    "differ": (
        "Verdicts differ",
        lambda summary, alike: summary.passes_benchmark != bool(summary.passes_rules),
    ),
    "targets": (
        "Miss their targets",
        lambda summary, alike: summary.metrics["controlability"] not in (None, 1),
    ),
    "alike": ("Too alike", lambda summary, alike: alike),
}


@dataclass(frozen=True, slots=True)
class Exhibit:
    title: str
    entries: tuple[SourcedLevel, ...]
    remark: str = ""
    fileless: bool = False
    """Its levels exist nowhere else, as those of a generated batch."""


def read_folder(folder: Path, pulse: Pulse = keep_going) -> Exhibit:
    entries, problems = [], []
    for item in gather([str(folder)]):
        pulse()
        if isinstance(item, InputError):
            problems.append(str(item).removeprefix(f"{folder}{os.sep}"))
        else:
            entries.append(item)
    if not entries:
        raise InputError(problems[0])
    remark = f"Left out {len(problems)}: " + "; ".join(problems[:3]) if problems else ""
    return Exhibit(folder.resolve().name, tuple(entries), remark)


def distinct_labels(entries: Sequence[SourcedLevel]) -> list[str]:
    """Each level's title or, where others share it, as much of its place as tells it apart."""
    labels = [found.title if found.file else found.level.name for found in entries]
    paths = [Path(found.place).parts if found.file else () for found in entries]
    for depth in range(1, max(map(len, paths), default=0) + 1):
        uses = Counter(labels)
        labels = [
            "/".join(path[-depth:]) if path and uses[label] > 1 else label
            for label, path in zip(labels, paths, strict=True)
        ]
    uses = Counter(labels)
    return [
        label if label and uses[label] == 1 else f"{label or 'Level'} {number}"
        for number, label in enumerate(labels, 1)
    ]


class Gallery:
    def __init__(self) -> None:
        self.axes = ["shortest_moves", "shortest_kills"]
        self.show(Exhibit("", ()))

    def show(self, exhibit: Exhibit) -> None:
        self.exhibit = exhibit
        self.labels = distinct_labels(exhibit.entries)
        self._opened: WeakValueDictionary[int, Document] = WeakValueDictionary()
        self.saved: set[int] = set()
        """The entries that have been written to files since."""
        self.summaries: dict[int, LevelSummary] = {}
        self.scores: SetScores | None = None
        self.finished = self.paused = False
        self.picked = 0
        self.sort_by: str | None = None
        self.descending = False
        self.filter = "all"
        self._batches: dict[int, range] = {}
        self._next = 0
        self._deck: tuple[LevelSummary, ...] = ()
        self._order: tuple[object, list[int]] = None, []

    @property
    def unsaved(self) -> tuple[SourcedLevel, ...]:
        """The levels that replacing the exhibit would lose."""
        entries = self.exhibit.entries if self.exhibit.fileless else ()
        return tuple(found for index, found in enumerate(entries) if index not in self.saved)

    @property
    def selected(self) -> SourcedLevel | None:
        return self.exhibit.entries[self.picked] if self.order else None

    def document_for_selected(self) -> Document:
        """Raises InputError if its file can no longer be read."""
        found = self.exhibit.entries[self.picked]
        if found.file:
            return document_of(found)
        if not (document := self._opened.get(self.picked)) or document.level != found.level:
            document = self._opened[self.picked] = document_of(found)
        return document

    @property
    def order(self) -> list[int]:
        """The indices of the entries that pass the filter, sorted. Unknown values come last."""
        state = self.sort_by, self.descending, self.filter, len(self.summaries), id(self.scores)
        if state != self._order[0]:
            self._order = state, self._arranged()
        return self._order[1]

    def _arranged(self) -> list[int]:
        shown = list(range(len(self.exhibit.entries)))
        if self.filter != "all":
            keep, twins = FILTERS[self.filter][1], self.scores.twins if self.scores else {}
            shown = [
                i for i in shown if i in self.summaries and keep(self.summaries[i], i in twins)
            ]
        if not self.sort_by:
            return shown[::-1] if self.descending else shown
        values = {i: value for i in shown if (value := self.metric(i, self.sort_by)) is not None}
        ranked = sorted(values, key=values.__getitem__, reverse=self.descending)
        return ranked + [i for i in shown if i not in values]

    def metric(self, index: int, name: str) -> float | None:
        return self.summaries[index].metrics[name] if index in self.summaries else None

    def work(self, jobs: tuple[Job[Any], ...]) -> None:
        """Keeps the jobs scoring, in small batches so that it can stop and go on at any time."""
        entries, order = self.exhibit.entries, self.order
        if order and self.picked not in order:
            self.picked = order[0]
        if self.paused or self.finished or not entries:
            for job in jobs:
                job.drop()
            return
        for number, job in enumerate(jobs):
            self._score(number, job)
        if len(self.summaries) == len(entries):
            self._deck = self._deck or tuple(self.summaries[i] for i in range(len(entries)))
            self.scores = jobs[0].want(set_scores, self._deck) or self.scores
            self.finished, self.paused = not jobs[0].running, bool(jobs[0].error)

    def _score(self, number: int, job: Job[Any]) -> None:
        entries = self.exhibit.entries
        for _ in range(2):  # Take in a finished batch, then ask for the next.
            if number not in self._batches:
                self._batches[number] = range(self._next, min(len(entries), self._next + _BATCH))
                self._next = self._batches[number].stop
            batch = self._batches[number]
            if batch and (done := job.want(summarise, tuple(entries[i].level for i in batch))):
                self.summaries |= dict(zip(batch, done, strict=True))
                del self._batches[number]
        self.paused = self.paused or bool(job.error)
