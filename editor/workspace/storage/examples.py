"""Finds the example scripts, and copies them for the user to change."""

import shutil
from pathlib import Path

from editor.formats.atomic import cause
from editor.game.errors import InputError
from editor.resources import resource_folder
from editor.workspace.storage.folders import documents_folder


def examples_folder() -> Path:
    return (resource_folder("assets") / "solvers").resolve()


def editable(script: Path) -> Path:
    """Returns the script, or for an example the user's copy, made once. Raises InputError."""
    if script.resolve().parent != examples_folder():
        return script
    copy = documents_folder("scripts") / script.name
    try:
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(script, copy)
    except OSError as error:
        raise InputError(f"can't copy it to {copy.parent}: {cause(error)}") from None
    return copy
