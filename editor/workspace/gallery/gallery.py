"""Holds the gallery's level set, with its scores, its order and the selected level."""

import os
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from editor.analysis.sets import LevelSummary, SetScores, set_scores, summarise
from editor.formats import files
from editor.formats.gathering import SourcedLevel, gather, sourced_levels
from editor.game.errors import InputError
from editor.game.pulse import Pulse, keep_going
from editor.workspace.editing.document import Document
from editor.workspace.editing.pack_document import PackDocument
from editor.workspace.editing.session import document_of
from editor.workspace.jobs.job import Job

_BATCH = 12
Filter = Callable[[LevelSummary, bool], bool]
"""A filter takes a level's summary, and whether the level is too like another."""
FILTERS: dict[str, tuple[str, Filter]] = {
    "all": ("All levels", lambda summary, alike: True),
    "passing": ("Pass both", lambda summary, alike: summary.passes),
    "benchmark": ("Fail the benchmark", lambda summary, alike: not summary.passes_benchmark),
    "rules": ("Fail the rules", lambda summary, alike: summary.passes_rules is False),
    "differ": (
        "Verdicts differ",
        lambda summary, alike: summary.passes_rules is (not summary.passes_benchmark),
    ),
    "targets": (
        "Miss their targets",
        lambda summary, alike: summary.metrics["controlability"] not in (None, 1),
    ),
    "alike": ("Too alike", lambda summary, alike: alike),
}


@dataclass(frozen=True, slots=True)
class LevelSet:
    title: str
    entries: tuple[SourcedLevel, ...]
    remark: str = ""
    fileless: bool = False
    """If true, the levels exist in no file, as with a generated batch."""
    pack: PackDocument | None = None
    """The set shows this open pack, and follows its edits."""


def level_set_of_pack(pack: PackDocument) -> LevelSet:
    entries = tuple(
        SourcedLevel(level, variant_assumed=document.variant_assumed)
        for level, document in zip(pack.on_screen.levels, pack.documents, strict=True)
    )
    return LevelSet(pack.title, entries, pack=pack)


def read_folder(folder: Path, pulse: Pulse = keep_going) -> LevelSet:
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
    return LevelSet(folder.resolve().name, tuple(entries), remark)


def distinct_labels(entries: Sequence[SourcedLevel]) -> list[str]:
    """Returns a unique label for each level: its title, or else enough of its path."""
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
        self.show(LevelSet("", ()))

    def show(self, level_set: LevelSet) -> None:
        self._pack_state = level_set.pack and level_set.pack.own
        self._opened: WeakValueDictionary[int, Document] = WeakValueDictionary()
        self.saved: set[int] = set()
        """The entries at these indices have since been written to files."""
        self.paused = False
        self.picked = 0
        self.sort_by: str | None = None
        self.descending = False
        self.filter = "all"
        self.visit = object()
        """This token changes when another level set is shown, but not on a reload."""
        self._load(level_set, {})

    def _load(self, level_set: LevelSet, summaries: dict[int, LevelSummary]) -> None:
        self.level_set = level_set
        self.labels = distinct_labels(level_set.entries)
        self.summaries = summaries
        self.scores: SetScores | None = None
        self.finished = False
        self._batches: dict[int, list[int]] = {}
        self._unscored = deque(i for i in range(len(level_set.entries)) if i not in summaries)
        self._all_summaries: tuple[LevelSummary, ...] = ()
        self._order: tuple[object, list[int]] = None, []

    def _load_revision(self, level_set: LevelSet) -> None:
        """Shows a newer version of the set. Only the levels that changed are scored again."""
        old, new = self.level_set.entries, level_set.entries
        known = {old[index].level: summary for index, summary in self.summaries.items()}
        self.picked = min(self.picked, len(new) - 1)
        self._load(level_set, {i: known[x.level] for i, x in enumerate(new) if x.level in known})

    def read_again(self, path: Path) -> None:
        """Reloads this file's levels, if the set has any. Raises InputError."""
        old = self.level_set.entries
        names = dict.fromkeys(found.file for found in old if found.file)
        name = next((n for n in names if n == str(path) or files.is_same(n, path)), None)
        if name is None:
            return
        own = [index for index, found in enumerate(old) if found.file == name]
        entries = (*old[: own[0]], *sourced_levels(files.load(path), name), *old[own[-1] + 1 :])
        if entries != old:
            self._load_revision(replace(self.level_set, entries=entries))

    def follow_pack(self) -> None:
        if (pack := self.level_set.pack) and pack.own is not self._pack_state:
            self._pack_state = pack.own
            self._load_revision(level_set_of_pack(pack))

    @property
    def unsaved(self) -> tuple[SourcedLevel, ...]:
        """Returns the levels that replacing the level set would lose."""
        entries = self.level_set.entries if self.level_set.fileless else ()
        return tuple(found for index, found in enumerate(entries) if index not in self.saved)

    @property
    def selected(self) -> SourcedLevel | None:
        return self.level_set.entries[self.picked] if self.shown_indices else None

    def document_for_selected(self) -> Document:
        """Returns the selected level as a document. Raises InputError if it can't be read."""
        if self.level_set.pack:
            return self.level_set.pack.documents[self.picked]
        found = self.level_set.entries[self.picked]
        if found.file:
            return document_of(found)
        if not (document := self._opened.get(self.picked)) or document.own != found.level:
            document = self._opened[self.picked] = document_of(found)
        return document

    @property
    def shown_indices(self) -> list[int]:
        """Returns the sorted indices of the entries that pass the filter, unknown ones last."""
        scored = len(self.summaries), id(self.scores)
        state = self.sort_by, self.descending, self.filter, scored
        if state != self._order[0]:
            self._order = state, self._arranged()
        return self._order[1]

    def _arranged(self) -> list[int]:
        shown = list(range(len(self.level_set.entries)))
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
        """Keeps the jobs scoring, in small batches so that scoring can pause at any time."""
        entries, order = self.level_set.entries, self.shown_indices
        if order and self.picked not in order:
            self.picked = order[0]
        if self.paused or self.finished or not entries:
            for job in jobs:
                job.drop()
            return
        for number, job in enumerate(jobs):
            self._score(number, job)
        if len(self.summaries) == len(entries):
            if not self._all_summaries:
                self._all_summaries = tuple(self.summaries[i] for i in range(len(entries)))
            self.scores = jobs[0].want(set_scores, self._all_summaries) or self.scores
            self.finished, self.paused = not jobs[0].running, bool(jobs[0].error)

    def _score(self, number: int, job: Job[Any]) -> None:
        entries = self.level_set.entries
        for _ in range(2):  # The first pass collects a batch, and the second asks for the next.
            if number not in self._batches:
                count = min(_BATCH, len(self._unscored))
                self._batches[number] = [self._unscored.popleft() for _ in range(count)]
            batch = self._batches[number]
            if batch and (done := job.want(summarise, tuple(entries[i].level for i in batch))):
                self.summaries |= dict(zip(batch, done, strict=True))
                del self._batches[number]
        self.paused = self.paused or bool(job.error)
