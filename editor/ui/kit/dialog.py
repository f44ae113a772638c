"""Defines the base class of dialogs, and draws their frame and buttons."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect
from pygame_gui.elements import UIWindow

from editor.drawing.theme import Type
from editor.ui.kit.column import cut_right
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Controls, Look, Spot
from editor.ui.kit.text_field import TextField

MARGIN = 20
_HEADER, _FOOTER = 56, 64
FRAME_HEIGHT = _HEADER + _FOOTER


class Dialog:
    closed = False
    covers_window = False
    first_entry: str | None = None
    """The entry of this name has the keyboard whenever no other does."""
    ask_to_discard: Action | None = None
    """The shell sets this when it shows the dialog."""
    _fields_of_words: Sequence[TextField] = ()

    @property
    def typed_words(self) -> bool:
        return any(field.edited for field in self._fields_of_words)

    @property
    def window_title(self) -> str:
        """Returns the title that the window takes while this is open, or '' to leave it."""
        return ""

    @property
    def animating(self) -> bool:
        return False

    def close(self) -> None:
        self.closed = True

    def cancel(self) -> None:
        """Closes without accepting, but asks first if that would drop typed words."""
        if self.typed_words and self.ask_to_discard:
            self.ask_to_discard()
        else:
            self.close()

    def accept(self) -> None:
        self.close()

    def window_closing(self) -> None:
        """Saves the user's work before the window closes."""

    def hold(self, chord: str) -> None:
        """Handles a held key's repeat, which must not answer the dialog."""
        if chord not in ("Enter", "Esc"):
            self.press(chord)

    def press(self, chord: str) -> None:
        if chord == "Enter":
            self.accept()
        elif chord == "Esc":
            self.cancel()

    def update(self, controls: Controls) -> None:
        self.take_keyboard(controls)

    def take_keyboard(self, controls: Controls) -> None:
        entries = controls.entries
        self._fields_of_words = entries.fields_of_words
        if self.first_entry and self.first_entry in entries and not entries.focused:
            entries.focus(self.first_entry)

    def draw(self, controls: Controls) -> None:
        raise NotImplementedError


class _Window(UIWindow):
    def change_layer(self, new_layer: int) -> None:
        """Stays under the other widgets, since it would clip lists that were its children."""
        super().change_layer(-100)


def draw_frame(controls: Controls, title: str, width: int, height: int) -> tuple[Rect, Rect]:
    """Draws a box that its title drags. Returns its body, and its row of buttons."""
    painter, theme = controls.painter, controls.theme
    window = painter.area
    painter.veil(window, theme.shade, 150)
    box = Rect(0, 0, min(width, window.width - 24), min(height, window.height - 24))
    box.center = window.center
    # The toolkit gets only the top of the box, and doesn't draw it: it would take seconds and a
    # gigabyte to round a large window's corners.
    top, make = Rect(box.topleft, (box.width, 100)), partial(_Window, manager=controls.widgets)
    handle = controls.widgets.get("window", top, make, (window, box.size))
    box.topleft = round(handle.rect.x / painter.scale), round(handle.rect.y / painter.scale)
    if not window.contains(box):
        box.clamp_ip(window)
        handle.set_position(painter.point(box.topleft))
    controls.spot(Spot("title bar", Rect(box.topleft, (box.width, _HEADER))))
    painter.box(box, theme.panel, theme.hovered, radius=10)
    inner = box.inflate(-2 * MARGIN, 0)
    painter.text(title, (inner.left, box.top + 30), Type.TITLE, width=inner.width)
    body = Rect(inner.left, box.top + _HEADER, inner.width, box.height - FRAME_HEIGHT)
    return body, Rect(inner.left, box.bottom - 48, inner.width, 30)


def draw_buttons(
    controls: Controls, row: Rect, buttons: list[tuple[str, Action]], ready: bool = True
) -> None:
    """Cuts the buttons off the right of `row`. Enter presses the last, which needs `ready`."""
    for index, (label, action) in enumerate(reversed(buttons)):
        area = cut_right(row, max(84, controls.painter.width_of(label, Type.STRONG) + 28))
        look: Look = "solid" if index else "primary"
        controls.button(label, area, action, label, look=look, enabled=ready or index > 0)
