"""The levels of many files and folders, each with where it came from."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from editor.formats import chromosomes, files
from editor.formats.loaded import Loaded
from editor.game.errors import InputError
from editor.game.level import Level
from editor.game.variants import Variant


@dataclass(frozen=True, slots=True)
class SourcedLevel:
    level: Level
    file: str = ""
    index: int | None = None
    """From 0, in a file of several levels."""
    variant_assumed: bool = False
    remark: str = ""
    fitting: tuple[Variant, ...] | None = None
    """The variants that give its stored scores, if it stores any."""
    in_pack: bool = False

    @property
    def place(self) -> str:
        return self.file if self.index is None else f"{self.file}[{self.index}]"

    @property
    def title(self) -> str:
        return self.level.name or Path(self.place).name

    @property
    def named_level(self) -> Level:
        """One without a name takes its file's stem, with its number in a file of several."""
        if self.level.name or not self.file:
            return self.level
        stem = Path(self.file).stem
        return replace(self.level, name=stem if self.index is None else f"{stem} {self.index + 1}")


def sourced_levels(loaded: Loaded, file: str) -> list[SourcedLevel]:
    if loaded.pack:
        return [
            SourcedLevel(level, file, index, index in loaded.pack.assumed, in_pack=True)
            for index, level in enumerate(loaded.levels)
        ]
    if len(loaded.levels) == 1:
        fitting = loaded.fitting_by_level[0]
        return [
            SourcedLevel(loaded.level, file, None, loaded.variant_assumed, loaded.remark, fitting)
        ]
    entries = [
        SourcedLevel(level, file, index, loaded.variant_assumed, loaded.remark)
        if fitting is None
        else SourcedLevel(
            level, file, index, len(fitting) != 1, chromosomes.remark_on(fitting), fitting
        )
        for index, (level, fitting) in enumerate(
            zip(loaded.levels, loaded.fitting_by_level, strict=True)
        )
    ]
    fits = {entry.fitting for entry in entries if entry.fitting is not None}
    return [_as_its_run(entry, fits) for entry in entries]


def _is_undecided(item: SourcedLevel | InputError) -> bool:
    return isinstance(item, SourcedLevel) and len(item.fitting or ()) > 1


def _as_its_run(entry: SourcedLevel, fits: set[tuple[Variant, ...]]) -> SourcedLevel:
    """With the one variant that fits every chromosome beside it. That is still an assumption."""
    if not _is_undecided(entry):
        return entry
    shared = [each for each in entry.fitting or () if all(each in fitting for fitting in fits)]
    if len(shared) != 1:
        return entry
    return replace(
        entry,
        level=replace(entry.level, variant=shared[0]),
        remark=f"{entry.remark} Only {shared[0].name} fits all the chromosomes beside it.",
        fitting=(shared[0],),
    )


def gather(paths: Iterable[str]) -> Iterator[SourcedLevel | InputError]:
    """An unusable file is yielded as an error that names it, and the rest are still read."""
    for _, folder in groupby(_read_all(paths), key=lambda pair: Path(pair[0]).parent):
        fits: set[tuple[Variant, ...]] = set()
        waiting: list[
            SourcedLevel | InputError
        ] = []  # For the rest of the folder to decide a variant.
        for _, item in folder:
            if isinstance(item, SourcedLevel) and item.fitting is not None:
                fits.add(item.fitting)
            if waiting or _is_undecided(item):
                waiting.append(item)
            else:
                yield item
        for item in waiting:
            yield _as_its_run(item, fits) if isinstance(item, SourcedLevel) else item


def _read_all(paths: Iterable[str]) -> Iterator[tuple[str, SourcedLevel | InputError]]:
    for given in paths:
        try:
            names = (
                list(map(str, files.level_files(Path(given)))) if os.path.isdir(given) else [given]
            )
            if not names:
                raise InputError("the folder holds no level files")
        except InputError as error:
            yield given, InputError(f"{given}: {error}")
            continue
        for name in names:
            try:
                yield from ((name, entry) for entry in sourced_levels(files.load(Path(name)), name))
            except InputError as error:
                yield name, InputError(f"{name}: {error}")
