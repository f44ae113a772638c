"""Reads the levels of many files and folders, and notes where each came from."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from editor.formats import chromosomes, files
from editor.formats.atomic import cause
from editor.formats.loaded import Loaded
from editor.game import variants
from editor.game.errors import InputError
from editor.game.level import Level
from editor.game.tiles import Tile
from editor.game.variants import Variant
from editor.game.words import counted

_EMPTY_FOLDER = "the folder holds no level files"
GENERATION_FOLDER = re.compile(r"iter_[0-9]{1,9}")


def _place(file: str, index: int | None) -> str:
    return file if index is None else f"{file}[{index}]"


class Unusable(InputError):
    """Says why a file, or one level in it, can't be used."""

    def __init__(self, file: str, reason: str, index: int | None = None) -> None:
        super().__init__(file, reason, index)
        self.file, self.reason, self.index = file, reason, index
        self.place = _place(file, index)

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


@dataclass(frozen=True, slots=True)
class SourcedLevel:
    level: Level
    file: str = ""
    index: int | None = None
    """The index counts from 0. It is None in a file of one level."""
    variant_assumed: bool = False
    remark: str = ""
    fitting: tuple[Variant, ...] | None = None
    """These variants give the level's stored scores. It is None if there are no scores."""
    in_pack: bool = False

    @property
    def place(self) -> str:
        return _place(self.file, self.index)

    @property
    def title(self) -> str:
        return self.level.name or Path(self.place).name

    @property
    def named_level(self) -> Level:
        """Returns the level. If it has no name, it takes the file's stem and its number there."""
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
    entries = []
    for index, fitting in enumerate(loaded.fitting_by_level):
        assumed = loaded.variant_assumed if fitting is None else len(fitting) != 1
        remark = loaded.remark if fitting is None else chromosomes.remark_on(fitting)
        entries.append(SourcedLevel(loaded.levels[index], file, index, assumed, remark, fitting))
    fits = Counter(variant for entry in entries for variant in entry.fitting or ())
    return [_with_variant_of_run(entry, fits) for entry in entries]


def _is_undecided(item: SourcedLevel | Unusable) -> bool:
    """Tells whether it stores scores that fit several variants, or none."""
    return isinstance(item, SourcedLevel) and item.fitting is not None and len(item.fitting) != 1


def _with_variant_of_run(entry: SourcedLevel, fits: Counter[Variant]) -> SourcedLevel:
    """Gives an undecided chromosome the variant that fits most of its run, as an assumption."""
    if not _is_undecided(entry):
        return entry
    size = entry.level.grid.size
    allowed = entry.fitting or [variant for variant in fits if variant.size == size]
    best = chromosomes.most_fitting(
        Counter({variant: fits[variant] for variant in allowed}), variants.assume(*size)
    )
    if not best or (entry.fitting and len(best) > 1):
        return entry
    return replace(
        entry,
        level=replace(entry.level, variant=best[0]),
        remark=f"{entry.remark} Of the chromosomes read with it, {best[0].name} fits the most.",
        fitting=(best[0],),
    )


def _run_folder(item: SourcedLevel | Unusable) -> Path:
    folder = Path(item.file).parent
    return folder.parent if GENERATION_FOLDER.fullmatch(folder.name) else folder


def gather(
    paths: Iterable[str | Unusable], every_file: bool = False
) -> Iterator[SourcedLevel | Unusable]:
    """Yields the levels of files and folders, with an error in the place of each unusable file.

    With `every_file`, whatever else a folder holds is yielded as an error too.
    """
    for _, items in groupby(_read_all(paths, every_file), _run_folder):
        fits, other_problem_said = Counter[Variant](), False
        waiting: list[SourcedLevel | Unusable] = []  # These wait until the whole run is read.
        for item in items:
            if isinstance(item, SourcedLevel):
                fits.update(item.fitting or ())
            elif item.reason == chromosomes.OTHER_PROBLEM and not every_file:
                if other_problem_said:  # Once is enough for a run of thousands of files.
                    continue
                other_problem_said = True
            if waiting or _is_undecided(item):
                waiting.append(item)
            else:
                yield item
        for item in waiting:
            yield _with_variant_of_run(item, fits) if isinstance(item, SourcedLevel) else item


def _read_all(
    paths: Iterable[str | Unusable], every_file: bool
) -> Iterator[SourcedLevel | Unusable]:
    for path in paths:
        if isinstance(path, Unusable):
            yield path
            continue
        try:
            if not os.path.isdir(path):
                yield from sourced_levels(files.load(Path(path)), path)
            elif every_file:
                yield from _read_all(_every_file(path), every_file)
            elif found := files.level_files(Path(path)):
                yield from _read_all(map(str, found), every_file)
            else:
                yield Unusable(path, _EMPTY_FOLDER)
        except InputError as error:
            yield Unusable(path, str(error))


def _every_file(folder: str) -> list[str | Unusable]:
    """Lists all but hidden files and our CSV reports, with an error for each that is no level."""
    found: list[str | Unusable] = []

    def refused(error: OSError) -> None:
        found.append(Unusable(error.filename, cause(error)))

    for parent, folders, names in os.walk(folder, onerror=refused):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = [Path(parent, name) for name in names if not name.startswith(".")]
        kept = [path for path in paths if not (os.path.isfile(path) and files.is_table(path))]
        found += map(_name_if_a_level, kept)
        links = (Path(parent, name) for name in folders if Path(parent, name).is_symlink())
        found += (Unusable(str(link), "it is a link to another folder") for link in links)
        if not (kept or folders):
            found.append(Unusable(str(Path(parent)), _EMPTY_FOLDER))
    return sorted(
        found, key=lambda each: files.natural_order(each if isinstance(each, str) else each.file)
    )


def _name_if_a_level(path: Path) -> str | Unusable:
    if path.suffix.lower() not in files.SUFFIXES:
        kind = f"a {path.suffix} file" if path.suffix else "a file without a suffix"
        suffixes = ", ".join(sorted(set(files.SUFFIXES)))
        return Unusable(str(path), f"{kind} is not read as a level; those end in {suffixes}")
    if not os.path.isfile(path):
        return Unusable(str(path), "it is a broken link, or not an ordinary file")
    return str(path)


def play_warnings(levels: Iterable[SourcedLevel]) -> Iterator[str]:
    """Yields a sentence for each level that the game leaves out, or that has no end."""
    for found in levels:
        if not found.level.grid.has_one_player:
            players = found.level.grid.count(Tile.PLAYER)
            cause = counted(players, "player") if players else "no player"
            yield f"“{found.title}” is unplayable, so the game leaves it out: it has {cause}"
        elif not found.level.grid.count(Tile.EXIT):
            yield f"“{found.title}” can't be won: it has no exit"
