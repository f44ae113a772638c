"""Locates the editor's own files."""

import os
from pathlib import Path

import platformdirs

_APPLICATION = "minidungeons-editor"
HOME_VARIABLE = "MINIDUNGEONS_HOME"


def settings_file() -> Path:
    home = os.environ.get(HOME_VARIABLE) or platformdirs.user_config_dir(_APPLICATION, False)
    return Path(home) / "settings.json"


def recovery_folder() -> Path:
    home = os.environ.get(HOME_VARIABLE) or platformdirs.user_state_dir(_APPLICATION, False)
    return Path(home) / "recovery"


def results_folder() -> Path:
    return documents_folder("results")


def documents_folder(kind: str) -> Path:
    """Returns a folder among the user's documents, where they will find it again."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home or platformdirs.user_documents_dir()) / f"MiniDungeons {kind}"
