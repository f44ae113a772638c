"""Expands the wildcards, `~` and quotes that cmd and PowerShell leave in paths.

`glob` and `expanduser` do the expanding. `shlex` can't drop the quotes, since it would also drop
backslashes or refuse a lone quote. A name that exists is always taken as it stands.
"""

import glob
import os
from argparse import ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path

from editor.formats.files import natural_order
from editor.formats.gathering import Unusable
from editor.game.errors import InputError


def rejoined(arguments: Sequence[str]) -> list[str]:
    """Joins the words of 'my level.json', which cmd splits since it ignores single quotes."""
    joined, rest = [], list(arguments)
    while rest:
        word = rest.pop(0)
        if word.startswith("'") and not word.endswith("'") and not os.path.lexists(word):
            last = next((at for at, later in enumerate(rest) if later.endswith("'")), -1)
            word, rest = " ".join([word, *rest[: last + 1]]), rest[last + 1 :]
        joined.append(word)
    return joined


def matching(typed: str) -> list[str]:
    """Returns the paths that a pattern matches. A plain name is returned even if it is missing."""
    path = cleaned(typed)
    if os.path.lexists(path) or not set(path) & set("*?["):
        return [path]
    # Brackets are more often part of a folder's name than a set of letters.
    for pattern in path.replace("[", "[[]"), path:
        if found := glob.glob(pattern, recursive=True):  # noqa: PTH207
            return sorted(_outermost(found), key=natural_order)
    raise Unusable(path, "no such file, and nothing matches it as a pattern")


def in_file(typed: str) -> str:
    """Converts an argument that names one file to read."""
    try:
        first, *others = matching(typed)
    except InputError as error:
        raise ArgumentTypeError(error) from None
    if others:
        raise ArgumentTypeError(
            f"{typed}: it matches {len(others) + 1:,} paths, such as {first} and {others[0]}, "
            "but only one is taken"
        )
    return first


def out_folder(typed: str) -> Path:
    """Converts an argument that names a folder to write in, which may be new."""
    path = cleaned(typed)
    is_pattern = "*" in path or ("?" in path and glob.glob(path))  # noqa: PTH207
    return Path(in_file(path) if is_pattern else path)


def out_file(typed: str) -> Path:
    """Converts an argument that names a file to write. Only its folder may be a pattern."""
    path = Path(cleaned(typed))
    if os.path.lexists(path):
        return path
    if "*" in path.name:
        raise ArgumentTypeError(f"{path}: a file to write needs a name without wildcards")
    return out_folder(str(path.parent)) / path.name


def cleaned(typed: str) -> str:
    """Returns the path without stray quotes, and with `~` expanded."""
    if os.path.lexists(typed):
        return typed
    # One double quote can come alone: Windows reads the end of "C:\my levels\" as an escape.
    path = typed.strip('"')
    if path.startswith("'") and path.endswith("'"):
        path = path[1:-1].strip('"')
    return os.path.expanduser(path or typed)


def _outermost(found: list[str]) -> set[str]:
    """Drops the paths inside a matched folder, which `**` would otherwise have read twice."""
    paths = set(map(Path, found))
    return {name for name in found if paths.isdisjoint(Path(name).parents)}
