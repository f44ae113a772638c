"""Holds the gallery's selected levels in their order, and any pack that they came from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from editor.formats.loaded import Pack


@dataclass(frozen=True, slots=True)
class PackFile:
    path: Path
    pack: Pack
    in_place: bool
    """If true, Save may overwrite the file."""


@dataclass(frozen=True, slots=True)
class PackDraft:
    """Holds a pack's unsaved name and order."""

    name: str
    chosen: tuple[int, ...]
    file: PackFile | None = None


class Packing:
    """Lists the selected levels by index in the level set. An open pack starts with all."""

    def __init__(self, file: PackFile | None, draft: PackDraft | None = None) -> None:
        self.file = file
        self.name = file.pack.name if file else ""
        self.anchor: int | None = None
        """A range selection starts at this level, which the user picked last."""
        self.conflicted = False
        """If true, another program changed the file while the order here was unsaved."""
        self.orphaned = False
        """If true, the file is gone or unreadable, so this may be the only copy."""
        self._set(range(len(file.pack.levels)) if file else ())
        self.mark_saved()
        if draft:
            self.name = draft.name
            self._set(draft.chosen)

    def mark_saved(self) -> None:
        self._saved = self.name, self.chosen

    def _set(self, chosen: Iterable[int]) -> None:
        self.chosen = tuple(dict.fromkeys(chosen))
        self.numbers = {index: number for number, index in enumerate(self.chosen, 1)}

    @property
    def active(self) -> bool:
        return self.file is not None or len(self.chosen) > 1

    @property
    def rearranged(self) -> bool:
        return self.file is not None and self.chosen != tuple(range(len(self.file.pack.levels)))

    @property
    def modified(self) -> bool:
        """Returns whether discarding the selection would lose something."""
        if self.file:
            return self.orphaned or self.rearranged or self.name != self.file.pack.name
        return self.active and (self.name, self.chosen) != self._saved

    def add(self, indices: Iterable[int]) -> None:
        self._set((*self.chosen, *indices))

    def remove(self, index: int) -> None:
        self._set(each for each in self.chosen if each != index)

    def toggle(self, index: int) -> None:
        if index in self.numbers:
            self.remove(index)
        else:
            self.add([index])

    def clear(self) -> None:
        self._set(())

    def move(self, index: int, number: int) -> None:
        """Moves the level to this position, counted from 1."""
        others = [each for each in self.chosen if each != index]
        others.insert(max(0, number - 1), index)
        self._set(others)

    def shift(self, index: int, by: int) -> None:
        self.move(index, self.numbers[index] + by)

    def select_range(self, shown: Sequence[int], was: int, end: int) -> None:
        """Selects from the anchor to `end`, replacing the range that ended at `was`."""
        if self.anchor is None or self.anchor not in shown:
            self.anchor = was
        start = shown.index(self.anchor)

        def span(last: int) -> list[int]:
            stop = shown.index(last)
            step = 1 if stop >= start else -1
            return [shown[at] for at in range(start, stop + step, step)]

        wanted = span(end)
        dropped = set() if self.file else set(span(was)) - set(wanted)
        self._set((*(each for each in self.chosen if each not in dropped), *wanted))

    def renumber(self, new_indices: Mapping[int, int], file: PackFile | None) -> None:
        """Updates the indices after the level set is read again, keeping the user's changes."""
        kept = [new_indices[index] for index in self.chosen if index in new_indices]
        if self.file and file:
            every = range(len(file.pack.levels))
            kept = [*kept, *sorted(set(every) - set(new_indices.values()))]
            kept = kept if self.rearranged else list(every)
            self.name = file.pack.name if self.name == self.file.pack.name else self.name
            self.file = file
        self.anchor = None
        self._set(kept)
