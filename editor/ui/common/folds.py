"""Draws sections that remember whether the user has opened them."""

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
    all_is_well: bool = False,
) -> bool:
    """Draws the heading, and returns whether to draw what is under it.

    A section starts closed while `all_is_well`, and remembers that case apart from the other.
    """
    key = f"{title}, when all is well" if all_is_well else title
    is_open = (starts_open and not all_is_well) != (key in settings.toggled_sections)
    return column.fold(title, is_open, partial(_toggle, settings, key), note, tone)
