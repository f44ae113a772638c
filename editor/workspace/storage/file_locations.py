"""Lists the shortcut folders of a file dialog, and resolves typed paths."""

import os
import sys
from pathlib import Path
from string import ascii_uppercase

import platformdirs


def common_folders() -> dict[str, Path]:
    folders = {
        "Home": os.path.expanduser("~"),
        "Desktop": platformdirs.user_desktop_dir(),
        "Documents": platformdirs.user_documents_dir(),
        "Downloads": platformdirs.user_downloads_dir(),
        "Working folder": ".",
    }
    return {name: Path(path) for name, path in folders.items() if os.path.isdir(path)} | _drives()


def _drives() -> dict[str, Path]:
    if sys.platform == "win32":  # Windows drives have no common parent to go up to.
        import ctypes

        present = ctypes.windll.kernel32.GetLogicalDrives()
        letters = (letter for bit, letter in enumerate(ascii_uppercase) if present >> bit & 1)
        return {f"Drive {letter}:": Path(f"{letter}:\\") for letter in letters}
    return {"Drives": Path("/Volumes")} if sys.platform == "darwin" else {"Computer": Path("/")}


def typed_path(folder: Path, text: str) -> Path:
    """Resolves a typed path. It strips quotes and spaces, unless a file has that very name."""
    if not os.path.lexists(folder / text):
        text = text.strip()
        if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
            text = text[1:-1]
    return folder / os.path.expanduser(text)
