"""Lists the features, and defines how one says what it adds to the editor.

A feature names each of its parts as `module` or `module:name`, within its own folder. A part is
imported only when it is needed, so that a feature costs nothing at launch.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module

FEATURES = (
    "editor.features.design",
    "editor.features.generations",
    "editor.features.debugger",
    "editor.features.playtests",
    "editor.features.lessons",
    "editor.features.homework",
)
"""Each has a `FEATURE` in its `__init__.py`, and may use those above it."""


@dataclass(frozen=True, slots=True)
class Feature:
    subcommands: Mapping[str, str] = field(default_factory=dict)
    """Each is a module with `add_arguments`, `run`, and its help as the docstring."""
    modes: Mapping[str, str] = field(default_factory=dict)
    """Each is a `Screen`."""
    formats: Mapping[str, str] = field(default_factory=dict)
    """Each is a `Format`."""
    menus: Mapping[str, str] = field(default_factory=dict)
    """By a menu's title, the ids of its commands there, spelt as in `ui/window/menus.py`."""
    extends: Mapping[str, str] = field(default_factory=dict)
    """What it adds to parts of the editor that exist without it. The keys are:

    - `window`: a `Plugin`, for commands and whatever lasts from mode to mode.
    - `edit`, `solve`: an `EditPanel` or a `SolvePanel`, drawn on that mode's right.
    - `solve views`: a `SolveView`, beside Route, Search and Race.
    - `check`: a function from a `Level` to more keys for its report, each with sentences.
    - `render`: a function that makes a PDF of a level.
    """


@cache
def _declared() -> dict[str, Feature]:
    return {package: import_module(package).FEATURE for package in FEATURES}


def _parts(kind: str) -> Iterator[tuple[str, str]]:
    for package, feature in _declared().items():
        yield from ((name, f"{package}.{part}") for name, part in getattr(feature, kind).items())


def added(kind: str) -> dict[str, str]:
    """Returns all the `subcommands`, `modes` or `formats`, as names for `resolve_name`."""
    return dict(_parts(kind))


def menu_entries(title: str) -> str:
    return " ".join(feature.menus.get(title, "") for feature in _declared().values())


def extensions(of: str) -> list[str]:
    """Returns all that extends this part of the editor, as names for `resolve_name`."""
    return [part for name, part in _parts("extends") if name == of]
