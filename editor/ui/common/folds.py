"""Sections that remember whether the user has opened them."""

from functools import partial

from editor.drawing.theme import Colour
from editor.ui.kit.column import Column
from editor.workspace.storage.settings import Settings


def _toggle(settings: Settings, title: str) -> None:
    settings.toggled_sections = sorted(set(settings.toggled_sections) ^ {title})


def fold(
    column: Column,
    settings: Settings,
    title: str,
    note: str = "",
    starts_open: bool = False,
    tone: Colour | None = None,
) -> bool:
    """Draws the heading, and returns whether to draw what is under it."""
    is_open = starts_open != (title in settings.toggled_sections)
    return column.fold(title, is_open, partial(_toggle, settings, title), note, tone)
