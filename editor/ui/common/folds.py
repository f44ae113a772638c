"""Draws sections that remember whether the user has opened them."""

from functools import partial

from editor.drawing.theme import Colour
from editor.ui.kit.column import Column
from editor.workspace.storage.settings import Settings


def _key(title: str, all_is_well: bool) -> str:
    return f"{title}, when all is well" if all_is_well else title


def toggle_fold(settings: Settings, title: str, all_is_well: bool) -> None:
    settings.toggled_sections = sorted(set(settings.toggled_sections) ^ {_key(title, all_is_well)})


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
    toggled = _key(title, all_is_well) in settings.toggled_sections
    toggle = partial(toggle_fold, settings, title, all_is_well)
    return column.fold(title, (starts_open and not all_is_well) != toggled, toggle, note, tone)
