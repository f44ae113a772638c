"""Finds the shipped art and levels."""

from pathlib import Path
from typing import Literal


def resource_folder(name: Literal["assets", "levels"]) -> Path:
    """A wheel carries the folder inside the package; a checkout has it beside the package."""
    package = Path(__file__).resolve().parent
    bundled = package / "bundled" / name
    return bundled if bundled.is_dir() else package.parent / name
