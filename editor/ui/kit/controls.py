"""Holds one layer's controls. Drawing declares them in each frame, and input finds them there."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import starmap
from operator import attrgetter
from typing import Any, Literal, TypeVar

import pygame
from pygame import Event, Rect

from editor.drawing.painter import Painter, Point
from editor.drawing.theme import Type
from editor.ui.kit import keys
from editor.ui.kit.button_faces import button_face
from editor.ui.kit.commands import Action, Commands
from editor.ui.kit.text_entries import TextEntries
from editor.ui.kit.widgets import Widgets, still_shows

T = TypeVar("T")
Look = Literal["solid", "flat", "primary"]
_TIP_DELAY = 0.45
_DOUBLE_CLICK = 0.4
_NOWHERE = (-1, -1)
_AREA = attrgetter("area")
_ROWS_PER_NOTCH = 3
_BUTTON_RADIUS = 5


@dataclass(slots=True)
class Spot:
    """Describes an area that reacts to the pointer. Its name identifies it from frame to frame."""

    name: str
    area: Rect
    click: Action | None = None
    double_click: Action | None = None
    drag: Callable[[Point], object] | None = None
    wheel: Callable[[float], object] | None = None
    tip: str = ""
    hover: Action | None = None
    """This is called in each frame while the pointer is on the spot."""
    middle_click: Action | None = None
    right_click: Action | None = None
    release: Action | None = None
    """This is called when a press that began on the spot ends, wherever that is."""


@dataclass(frozen=True, slots=True)
class Popup:
    """Describes an open list, which is drawn over the rest of its layer and gets all the keys."""

    draw: Action
    press: Callable[[str], object]


@dataclass(slots=True)
class _Region:
    """Records what an area was drawn from and what it declared, so that it can be left alone."""

    state: object
    spots: list[Spot]
    widget_names: list[str]
    widget_images: list[tuple[Any, pygame.Surface]]


class Controls:
    def __init__(self, painter: Painter, commands: Commands) -> None:
        self.painter = painter
        self.theme = painter.theme
        self.commands = commands
        self.widgets = Widgets(painter)
        self.entries = TextEntries(painter)
        self.pointer: Point = _NOWHERE
        self.spots: dict[str, Spot] = {}
        """These are the spots of the last frame, with the topmost last."""
        self._declared: list[Spot] = []
        self.popup: Popup | None = None
        self._declared_popup: Popup | None = None
        self._regions: dict[str, _Region] = {}
        self._declared_regions: dict[str, _Region] = {}
        self._repainted: list[Rect] = []
        self._pressed: Spot | None = None
        self._hovered: Spot | None = None
        self._clock = self._hovered_since = 0.0
        self.elapsed = 0.0
        """This many seconds passed in the latest update."""
        self._last_click = "", 0.0

    # Declaring

    def spot(self, spot: Spot) -> bool:
        """Declares a spot for this frame, and returns whether the pointer is over it."""
        spot.area = self.painter.visible(spot.area)
        if spot.area:
            self._declared.append(spot)
        return self._hovered is not None and self._hovered.name == spot.name

    def pop_up(self, popup: Popup) -> None:
        self._declared_popup = popup

    def button(
        self,
        name: str,
        area: Rect,
        action: Action,
        label: str = "",
        icon: str | None = None,
        look: Look = "solid",
        enabled: bool = True,
        tip: str = "",
    ) -> None:
        if not self.painter.visible(area):
            return
        hovered = self.spot(Spot(name, area, action if enabled else None, tip=tip))
        face = button_face(self.theme, look, enabled, hovered, self.is_pressed(name))
        self.painter.smooth_box(area, face, _BUTTON_RADIUS)
        colour = self.theme.on_accent if look == "primary" else self.theme.text
        colour = colour if enabled else self.theme.faint
        style = Type.STRONG if look == "primary" else Type.BODY
        icon_width = (22 if label else 16) if icon else 0
        label_width = min(self.painter.width_of(label, style), area.width - icon_width - 8)
        left = area.centerx - (icon_width + label_width) // 2
        if icon:
            self.painter.icon(icon, (left + 8, area.centery), colour)
        if label:
            at = left + icon_width, area.centery
            self.painter.text(label, at, style, colour, width=label_width + 1)

    def command(
        self, command_id: str, area: Rect, label: str = "", look: Look = "solid", icon: str = ""
    ) -> None:
        command = self.commands[command_id]
        self.button(
            command_id,
            area,
            lambda: self.commands.run(command),
            label,
            icon or command.icon,
            "primary" if command.checked and command.checked() else look,
            self.commands.available(command),
            command.tip,
        )

    def entry(
        self,
        name: str,
        area: Rect,
        text: str,
        on_change: Callable[[str], object],
        live: bool = True,
        placeholder: str = "",
        lines: bool = False,
        words: bool = False,
    ) -> None:
        """Draws a text entry. A person's `words` or `lines` are never dropped without asking."""
        field = self.entries.declare(name, area, text, on_change, live, lines, words or lines)
        spot = Spot(name, area, double_click=field.buffer.select_word)
        spot.drag = lambda at: self.entries.point(name, at, selecting=True)
        if lines:
            spot.wheel = lambda notches: field.scroll(-round(notches) * _ROWS_PER_NOTCH)
        self.spot(spot)
        field.draw(name == self.entries.focused, placeholder)

    def region(self, name: str, area: Rect, state: object, draw: Callable[[], T]) -> T | None:
        """Fills the area with the panel's colour and calls `draw`, unless nothing has changed.

        The surface still holds the last frame, so an area is left alone while `state`, which must
        cover all that `draw` reads, is the same, and the pointer is not among its controls.
        """
        widgets, old, shown = self.widgets, self._regions.get(name), self.painter.visible(area)
        pointed = shown.collidepoint(self.pointer)
        state = state, area.copy(), shown, pointed
        if (
            old
            and old.state == state
            and not (pointed and old.spots)
            and shown.collidelist(self._repainted) < 0
            and all(starmap(still_shows, old.widget_images))
        ):
            self._declared += old.spots
            widgets.asked += old.widget_names
            self._declared_regions[name] = old
            return None
        spots, asked, drawn = len(self._declared), len(widgets.asked), len(widgets.drawn)
        entries = len(self.entries.declared)
        self.paint_over(shown)
        with self.painter.clipped(area):
            result = draw()
        if len(self.entries.declared) == entries:  # A text field has state that `state` lacks.
            self._declared_regions[name] = _Region(
                state, self._declared[spots:], widgets.asked[asked:], widgets.drawn[drawn:]
            )
        return result

    def paint_over(self, area: Rect) -> None:
        """Fills the area with the panel's colour, so later regions that overlap it are redrawn."""
        self._repainted.append(area)
        self.painter.box(area, self.theme.panel)

    def forget_regions(self) -> None:
        """Makes the next frame draw everything, for when the surface has lost this one."""
        self._regions = {}

    def finish(self) -> None:
        """Ends the frame, and drops each control that it didn't declare."""
        self.popup, self._declared_popup = self._declared_popup, None
        if self.popup:
            self.popup.draw()
        self.spots, self._declared = {spot.name: spot for spot in self._declared}, []
        self._regions, self._declared_regions, self._repainted = self._declared_regions, {}, []
        self.entries.sweep()
        self.widgets.sweep()

    def tip(self) -> Spot | None:
        """Returns the spot whose tooltip should show now."""
        rested = self._clock - self._hovered_since > _TIP_DELAY and not self._pressed
        return self._hovered if rested and self._hovered and self._hovered.tip else None

    # Input

    def is_pressed(self, name: str) -> bool:
        return self._pressed is not None and self._pressed.name == name

    def spot_at(self, point: Point) -> Spot | None:
        return next(iter(self._spots_at(point)), None)

    def _spots_at(self, point: Point) -> list[Spot]:
        """Returns the spots that hold the point, with the topmost first."""
        return Rect(point, (1, 1)).collideobjectsall(list(self.spots.values()), key=_AREA)[::-1]

    def update(self, elapsed: float, pointer: Point | None) -> None:
        """Follows the pointer, which is in pixels, or None while this layer can't be pointed at."""
        self.elapsed = elapsed
        self._clock += elapsed
        self.pointer = self.painter.unscaled(pointer) if pointer else _NOWHERE
        hovered = self.spot_at(self.pointer)
        if not (hovered and self._hovered and hovered.name == self._hovered.name):
            self._hovered_since = self._clock
        self._hovered = hovered
        if hovered and hovered.hover:
            hovered.hover()
        self.widgets.advance(elapsed, pointer or _NOWHERE, bool(self._pressed or self.popup))

    def handle(self, event: Event) -> bool:
        """Passes an event to the control that it is for, and returns whether it was used up."""
        if event.type in keys.TYPING:
            if self.popup and event.type == pygame.KEYDOWN:
                self.popup.press(keys.chord(event))
            return bool(self.popup) or self.entries.handle(event)
        if event.type == pygame.MOUSEWHEEL:
            return self._scroll(event.y)
        if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return False
        self.pointer = self.painter.unscaled(event.pos)
        if event.type == pygame.MOUSEMOTION:
            dragged = self.spots.get(self._pressed.name) if self._pressed else None
            if dragged and dragged.drag:
                dragged.drag(self.pointer)
            return self._pressed is not None
        spot = self.spot_at(self.pointer)
        if event.type == pygame.MOUSEBUTTONDOWN:
            return self._press(event, spot)
        return event.button == pygame.BUTTON_LEFT and self._release(event, spot)

    def _scroll(self, notches: float) -> bool:
        under = self._spots_at(self.pointer)
        if wheel := next((spot.wheel for spot in under if spot.wheel), None):
            wheel(notches)
        return bool(under)

    def _press(self, event: Event, spot: Spot | None) -> bool:
        if event.button == pygame.BUTTON_LEFT:
            self._pressed, self._hovered_since = spot, math.inf  # A click ends its tooltip.
            if spot and spot.name in self.entries:
                self._press_entry(spot.name)
                return True
            self.entries.blur()
            if spot:
                self.widgets.handle(event)
                if spot.drag:
                    spot.drag(self.pointer)
        elif spot and not self._pressed:
            other = spot.middle_click if event.button == pygame.BUTTON_MIDDLE else spot.right_click
            if other:
                other()
        return spot is not None

    def _press_entry(self, name: str) -> None:
        if name == self.entries.focused or self.entries.is_multiline(name):
            self.entries.point(name, self.pointer, selecting=keys.shift_held())
        else:
            self.entries.focus(name)
            self._pressed = None  # A tremble in the click must not undo the selection.

    def cancel_press(self) -> None:
        """Forgets the pressed mouse button, since its release may never reach this layer."""
        self.entries.end_composition()
        self.widgets.handle(Event(pygame.MOUSEBUTTONUP, pos=_NOWHERE, button=pygame.BUTTON_LEFT))
        self._pressed = None

    def _release(self, event: Event, spot: Spot | None) -> bool:
        pressed, self._pressed = self._pressed, None
        self.widgets.handle(event)
        if pressed and pressed.release:
            pressed.release()
        if pressed and spot and spot.name == pressed.name:
            name, when = self._last_click
            double = name == spot.name and self._clock - when < _DOUBLE_CLICK
            self._last_click = "" if double else spot.name, self._clock
            if action := (double and spot.double_click) or spot.click:
                action()
        return pressed is not None
