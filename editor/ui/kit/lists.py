"""Draws lists and drop-downs. pygame_gui lays out, highlights and scrolls their rows."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from pygame import Rect
from pygame_gui.elements import UIDropDownMenu, UISelectionList

from editor.drawing.painter import Point
from editor.ui.kit.column import WHEEL_STEP, draw_knob
from editor.ui.kit.controls import Controls, Popup, Spot

_PAD = 5


def _set_row_count(rows: Any, count: int) -> None:
    rows.set_item_list([""] * count)
    if bar := rows.scroll_bar:
        # In a long list, the knob would be too short to hold, and stop before the last rows.
        bar.set_visible_percentage(max(bar.visible_percentage, 0.06))
        bar.visible_percentage = bar.sliding_button.rect.height / bar.scrollable_height
        rows.total_height_of_list = (rows.lowest_list_pos + 1) / (1 - bar.visible_percentage)


def _scroll(rows: Any, pixels: float) -> None:
    if bar := rows.scroll_bar:
        share = bar.start_percentage + pixels / rows.total_height_of_list
        bar.set_scroll_from_start_percentage(share)
        rows.update(0)


def _select(rows: Any, chosen: int | None) -> None:
    for index, item in enumerate(rows.item_list):
        if item["selected"] != (index == chosen):
            item["selected"] = index == chosen
            if button := item["button_element"]:
                (button.select if index == chosen else button.unselect)()
            if index == chosen and (bar := rows.scroll_bar):
                top = item["height"] - bar.start_percentage * rows.total_height_of_list
                _scroll(rows, min(top, max(0, top + rows.list_item_height - rows.rect.height)))


def _draw_rows(
    controls: Controls, name: str, rows: Any, chosen: int | None
) -> Iterator[tuple[int, Rect]]:
    painter, bar, area = controls.painter, rows.scroll_bar, controls.painter.in_units(rows.rect)
    _select(rows, chosen)
    controls.spot(Spot(name, area, wheel=lambda n: _scroll(rows, painter.px(-n * WHEEL_STEP))))
    with painter.clipped(area):
        for index, item in enumerate(rows.item_list):
            if button := item["button_element"]:
                controls.widgets.draw(button)
                yield index, painter.in_units(button.rect)

    def jump(pointer: Point) -> None:
        if not bar.sliding_button.held:  # The toolkit drags the knob, but ignores its track.
            away = painter.px(pointer[1]) - bar.sliding_button.rect.centery
            _scroll(rows, away / bar.rect.height * rows.total_height_of_list)

    if bar:
        track = Spot(f"{name}.bar", painter.in_units(bar.rect), drag=jump)
        draw_knob(controls, track, painter.in_units(bar.sliding_button.rect))


def draw_list(
    controls: Controls, name: str, area: Rect, row_height: int, count: int, chosen: int | None
) -> Iterator[tuple[int, Rect]]:
    """Yields the index and area of each row in sight, for the caller to fill."""

    def make(pixels: Rect) -> UISelectionList:
        rows = UISelectionList(pixels, [], controls.widgets, allow_double_clicks=False)
        rows.list_item_height = controls.painter.px(row_height)
        _set_row_count(rows, count)
        return rows

    return _draw_rows(controls, name, controls.widgets.get(name, area, make, count), chosen)


class _DropDown(UIDropDownMenu):
    current_state: Any
    highlighted = 0
    """Enter chooses this row."""

    def unfocus(self) -> None:
        """Does nothing, as the toolkit would close the list under a click that is not over."""

    def toggle(self) -> None:
        self.current_state.should_transition = True
        self.update(0)


def draw_dropdown(
    controls: Controls,
    name: str,
    area: Rect,
    titles: Mapping[str, str],
    chosen: str,
    choose: Callable[[str], object],
    tip: str = "",
) -> None:
    painter, theme, keys = controls.painter, controls.theme, list(titles)
    make = partial(_DropDown, [""] * len(keys), "", manager=controls.widgets)
    menu = controls.widgets.get(name, area, make, keys)
    upward = area.centery > painter.area.centery

    def expand() -> None:
        """Opens the list as tall as there is room for, and as wide as its longest title."""
        room = (area.top if upward else painter.area.height - area.bottom) - 2 * _PAD - 8
        menu.highlighted, menu.expansion_height_limit = (
            keys.index(chosen),
            painter.px(max(room, 52)),
        )
        menu.toggle()
        widest = min(420, max(map(painter.width_of, titles.values())) + 60)
        rows = menu.current_state.options_selection_list
        rows.set_dimensions((painter.px(max(area.width - 2 * _PAD, widest)), rows.rect.height))
        _set_row_count(rows, len(keys))

    def pick(key: str) -> None:
        menu.toggle()
        choose(key)

    def press(chord: str) -> None:
        menu.highlighted = (menu.highlighted + {"Up": -1, "Down": 1}.get(chord, 0)) % len(keys)
        if chord == "Enter":
            pick(keys[menu.highlighted])
        elif chord == "Esc":
            menu.toggle()

    def draw_options() -> None:
        rows = menu.current_state.options_selection_list
        controls.spot(Spot("outside", painter.area, menu.toggle, wheel=lambda _: None))
        box = painter.in_units(rows.rect).inflate(2 * _PAD, 2 * _PAD)
        box.topleft = area.left, area.top - box.height - 2 if upward else area.bottom + 2
        box.clamp_ip(painter.area)
        rows.set_position(painter.point(box.move(_PAD, _PAD).topleft))
        painter.box(box, theme.raised, theme.hovered, radius=8)
        for index, row in _draw_rows(controls, f"{name}.list", rows, menu.highlighted):
            controls.spot(Spot(f"{name}:{keys[index]}", row, partial(pick, keys[index])))
            if keys[index] == chosen:
                painter.icon("tick", (row.left + 14, row.centery), theme.accent, 13)
            painter.text(titles[keys[index]], (row.left + 28, row.centery), width=row.width - 32)

    controls.spot(Spot(name, area, expand, tip=tip))
    controls.widgets.draw(menu.current_state.selected_option_button)
    painter.text(titles[chosen], (area.left + 10, area.centery), width=area.width - 32)
    painter.icon("down", (area.right - 13, area.centery), size=14)
    if menu.current_state is menu.menu_states["expanded"]:
        painter.box(area, None, theme.accent, radius=5)
        controls.pop_up(Popup(draw_options, press))
