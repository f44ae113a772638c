"""Holds the gallery's level set, with its scores, its order and the selected level."""

import contextlib
import math
import os
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from editor.analysis.sets import LevelSummary, SetScores, set_scores, summarise
from editor.formats import files
from editor.formats.gathering import SourcedLevel, gather, sourced_levels
from editor.formats.loaded import Loaded
from editor.game.errors import InputError
from editor.game.pulse import Pulse, keep_going
from editor.workspace.editing.document import Document
from editor.workspace.editing.session import document_of, saves_in_place
from editor.workspace.jobs.job import Job
from editor.workspace.storage.pack_positions import fingerprints_of, follow
from editor.workspace.storage.packing import PackDraft, PackFile, Packing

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
    pack: PackFile | None = None
    draft: PackDraft | None = field(default=None, compare=False)
    """A recovered pack has its unsaved name and order here."""


def level_set_of_pack(loaded: Loaded, path: Path) -> LevelSet:
    """Returns the level set of a pack's file. Raises InputError if it is not a pack."""
    if not loaded.pack:
        raise InputError("it is no longer a pack")
    path = path.resolve()
    file = PackFile(path, loaded.pack, saves_in_place(loaded, path))
    return LevelSet(path.name, tuple(sourced_levels(loaded, str(path))), pack=file)


def recovered_level_set(entries: Sequence[SourcedLevel], draft: PackDraft | None) -> LevelSet:
    if draft and (file := draft.file):
        loaded = Loaded(file.pack.levels, own_format=file.in_place, pack=file.pack)
        return replace(level_set_of_pack(loaded, file.path), draft=draft)
    return LevelSet("Recovered", tuple(entries), fileless=True, draft=draft)


def _follow_cards(before: Sequence[SourcedLevel], after: Sequence[SourcedLevel]) -> dict[int, int]:
    """Maps old indices to new ones. A card also follows a new level that takes its index."""
    new_indices = follow(
        *(fingerprints_of(found.level for found in side) for side in (before, after))
    )
    vacant = set(range(len(after))).difference(new_indices.values())
    return {index: index for index in range(len(before)) if index in vacant} | new_indices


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
        self.newest_pack: Path | None = None
        """This pack was opened or written last. The gallery may have moved on from it."""
        self.show(LevelSet("", ()))

    def show(self, level_set: LevelSet) -> None:
        self.newest_pack = level_set.pack.path if level_set.pack else self.newest_pack
        self.packing = Packing(level_set.pack, level_set.draft)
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

    def _load_revision(self, level_set: LevelSet, new_indices: dict[int, int]) -> None:
        """Shows a newer version of the set. Only the levels that changed are scored again."""
        old, new = self.level_set.entries, level_set.entries
        summaries = {
            new_indices[index]: summary
            for index, summary in self.summaries.items()
            if index in new_indices and old[index].level == new[new_indices[index]].level
        }
        self.picked = new_indices.get(self.picked, 0)
        self._load(level_set, summaries)

    def show_saved(self, level_set: LevelSet) -> None:
        """Shows the open pack as it has just been written."""
        self._load_revision(level_set, {index: at for at, index in enumerate(self.packing.chosen)})
        self.packing = Packing(level_set.pack)

    def read_again(self, path: Path, by_others: bool = False) -> bool:
        """Reloads this file's levels, and returns whether any changed. Raises InputError."""
        old, file = self.level_set.entries, self.packing.file
        names = dict.fromkeys(found.file for found in old if found.file)
        name = next((n for n in names if n == str(path) or files.is_same(n, path)), None)
        if name is None:
            return False
        own = [index for index, found in enumerate(old) if found.file == name]
        first, stop = own[0], own[-1] + 1
        self.packing.orphaned = file is not None  # This stays set if reading fails.
        loaded = files.load(path)
        if file:
            level_set = level_set_of_pack(loaded, path)
            self.packing.orphaned = False
        else:
            entries = (*old[:first], *sourced_levels(loaded, name), *old[stop:])
            level_set = replace(self.level_set, entries=entries)
        if level_set == self.level_set:
            return False
        growth = len(level_set.entries) - len(old)
        moved = _follow_cards(old[first:stop], level_set.entries[first : stop + growth])
        new_indices = {index: index for index in range(first)}
        new_indices |= {first + was: first + now for was, now in moved.items()}
        new_indices |= {index: index + growth for index in range(stop, len(old))}
        self.packing.conflicted |= by_others and self.packing.rearranged
        # A level that the user removed stays removed, unless another program has replaced it.
        known = {
            was: now
            for was, now in new_indices.items()
            if was in self.packing.numbers
            or not by_others
            or old[was].level == level_set.entries[now].level
        }
        self.packing.renumber(known, level_set.pack)
        self._load_revision(level_set, new_indices)
        return True

    @property
    def unsaved(self) -> tuple[SourcedLevel, ...]:
        """Returns the levels that replacing the level set would lose."""
        entries = self.level_set.entries if self.level_set.fileless else ()
        return tuple(found for index, found in enumerate(entries) if index not in self.saved)

    def check_pack_file(self) -> None:
        """Reloads an open pack's file at once. A failure marks the pack as orphaned."""
        if self.packing.file:
            with contextlib.suppress(InputError):
                self.read_again(self.packing.file.path, by_others=True)

    @property
    def to_recover(self) -> tuple[tuple[SourcedLevel, ...], PackDraft | None]:
        """Returns the levels that a crash would lose, and any unsaved pack made of them."""
        packing, entries = self.packing, self.level_set.entries
        if not packing.modified:
            return self.unsaved, None
        if packing.file or self.level_set.fileless:
            return entries, PackDraft(packing.name, packing.chosen, packing.file)
        levels = tuple(SourcedLevel(entries[index].named_level) for index in packing.chosen)
        return levels, PackDraft(packing.name, tuple(range(len(levels))))

    @property
    def selected(self) -> SourcedLevel | None:
        return self.level_set.entries[self.picked] if self.shown_indices else None

    def document_for_selected(self) -> Document:
        """Returns the selected level as a document. Raises InputError if it can't be read."""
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
        state = self.sort_by, self.descending, self.filter, scored, self.packing.chosen
        if state != self._order[0]:
            self._order = state, self._arranged()
        return self._order[1]

    def _arranged(self) -> list[int]:
        shown = list(range(len(self.level_set.entries)))
        if self.packing.file:
            shown.sort(key=lambda index: self.packing.numbers.get(index, math.inf))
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
