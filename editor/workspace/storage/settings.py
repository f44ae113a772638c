"""Stores the settings between runs. An unusable value falls back to its default."""

import contextlib
import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from editor.formats import level_file
from editor.formats.atomic import cause, write_atomically
from editor.game import variants
from editor.game.errors import InputError
from editor.game.variants import Variant

T = TypeVar("T")
FORMAT_VERSION = 1
SCALES = (0, 100, 125, 150, 175, 200)
"""The scales are percentages, and 0 follows the window's size."""
_MOST_RECENT = 8
_RESEARCH_SECTIONS = {"Targets", "Benchmark info", "Benchmark's stages"}


class _Setting(Generic[T]):
    def __init__(self, default: T, usable: Callable[[Any], bool] = lambda _: True) -> None:
        self._default, self._usable = default, usable

    def __set_name__(self, owner: type, name: str) -> None:
        self._key = name

    def __get__(self, settings: "Settings", owner: type) -> T:
        value: Any = settings.stored.get(self._key)
        usable = type(value) is type(self._default) and self._usable(value)
        return value if usable else self._default

    def __set__(self, settings: "Settings", value: T) -> None:
        settings.store(self._key, value)


def _is_size(value: list[Any]) -> bool:
    return len(value) == 2 and all(type(side) is int and 0 < side <= 16384 for side in value)


class Settings:
    window_size = _Setting[list[int]]([], _is_size)
    recent_files = _Setting[list[str]]([], lambda paths: all(type(path) is str for path in paths))
    results_files = _Setting[list[str]]([], lambda paths: all(type(path) is str for path in paths))
    last_invitation = _Setting("")
    """This is the results folder of the class that last played from the window."""
    open_tabs = _Setting[list[Any]]([])
    toggled_sections = _Setting[list[str]]([], lambda names: all(type(n) is str for n in names))
    custom_variants = _Setting[list[Any]]([])
    scrolling_pans = _Setting(False)
    ui_scale = _Setting(0, lambda percent: percent in SCALES)
    light_theme = _Setting(False)
    reduced_motion = _Setting(False)
    muted = _Setting(False)
    tour_offered = _Setting(False)
    suggestions = _Setting(False)
    research = _Setting(False)
    """If true, Edit and Solve show the sections that only researchers use."""
    warn_when_lost = _Setting(False)

    def __init__(self, path: Path) -> None:
        self._path = path
        self.stored = self._read()
        self._unwritten: dict[str, Any] = {}
        self.problem = ""
        """This says why the last change couldn't be written, or is empty."""
        # Whoever left one of these sections open in a release without the switch still sees it.
        self.stored.setdefault("research", not _RESEARCH_SECTIONS.isdisjoint(self.toggled_sections))
        for entry in self.custom_variants:
            with contextlib.suppress(InputError):
                variants.register(level_file.read_variant(entry))

    def _read(self) -> dict[str, Any]:
        try:
            data = json.loads(self._path.read_bytes())
        except OSError:
            return {}
        except (ValueError, RecursionError):
            data = None
        if isinstance(data, dict):
            return data
        with contextlib.suppress(OSError):  # It may hold variants that the user can rescue.
            shutil.copyfile(self._path, self._path.with_suffix(".broken"))
        return {}

    def _refresh(self) -> None:
        """Reads the file again, since another running editor may have written it."""
        self.stored |= self._read() | self._unwritten

    def store(self, key: str, value: Any) -> None:
        """Stores one setting. If the file can't be written, it still holds for this run."""
        self._unwritten[key] = value
        self._refresh()
        self.stored = {"format_version": FORMAT_VERSION, **self.stored}
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, json.dumps(self.stored, indent=2).encode(), flush=False)
        except OSError as error:
            self.problem = f"Settings can't be saved, and hold only until you quit: {cause(error)}"
        else:
            self._unwritten, self.problem = {}, ""

    def note_opened(self, path: Path) -> None:
        self._refresh()
        self.recent_files = list(dict.fromkeys([str(path), *self.recent_files]))[:_MOST_RECENT]

    def remember(self, variant: Variant) -> None:
        variants.register(variant)
        self._refresh()
        others = [
            entry
            for entry in self.custom_variants
            if not isinstance(entry, dict) or entry.get("name") != variant.name
        ]
        self.custom_variants = [*others, level_file.variant_data(variant)]
