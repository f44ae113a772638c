"""Picks one level, selects several and puts them in order, by pointer and by keyboard."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from editor.drawing.painter import Point
from editor.ui.common.context import Context
from editor.ui.kit import keys
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls, Spot

_STEPS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


class Selecting:
    def __init__(
        self, context: Context, reveal: Callable[[int], object], across: Callable[[], int]
    ) -> None:
        self._gallery, self._open = context.gallery, context.navigator.open_selected
        self._reveal, self._across = reveal, across
        self._numbers_before_drag: dict[int, int] = {}

    def commands(self) -> list[Command]:
        gallery = self._gallery
        command = partial(Command, mode="gallery", enabled=lambda: gallery.shown_indices)
        on_selected = partial(command, enabled=lambda: gallery.picked in gallery.packing.numbers)
        steps = [
            command(
                f"gallery.{name}{key.lower()}",
                f"{verb} {key.lower()}",
                partial(self._step, act, *by),
                (held + key,),
                repeats=True,
            )
            for name, verb, held, act in (
                ("", "Pick", "", self.pick),
                ("select_", "Select", "Shift+", self._extend),
            )
            for key, by in _STEPS.items()
        ]
        return [
            *steps,
            command(
                "gallery.toggle",
                "Select or deselect the level",
                lambda: gallery.packing.toggle(gallery.picked),
                ("Space",),
            ),
            command(
                "gallery.select_all",
                "Select all levels",
                lambda: gallery.packing.add(gallery.shown_indices),
                ("Ctrl+A",),
            ),
            command(
                "gallery.select_none",
                "Select none",
                lambda: gallery.packing.clear(),
                ("Esc",),
                enabled=lambda: gallery.packing.chosen and not gallery.packing.file,
            ),
            on_selected(
                "pack.earlier",
                "Earlier in the pack",
                lambda: self.shift(gallery.picked, -1),
                ("Ctrl+Left", "Ctrl+Up"),
                repeats=True,
            ),
            on_selected(
                "pack.later",
                "Later in the pack",
                lambda: self.shift(gallery.picked, 1),
                ("Ctrl+Right", "Ctrl+Down"),
                repeats=True,
            ),
            on_selected(
                "pack.remove",
                "Take out of the pack",
                self._remove_picked,
                ("Delete", "Backspace"),
            ),
        ]

    def spot(self, controls: Controls, kind: str, index: int, area: Rect, tip: str) -> bool:
        """Declares a card or row that can be dragged onto others. Returns whether it is hovered."""
        click, twice = partial(self._click, index), partial(self._double_click, index)
        drag = partial(self._drag, controls, kind, index)
        return controls.spot(Spot(f"{kind}:{index}", area, click, twice, drag, tip=tip))

    def pick(self, index: int) -> None:
        self._gallery.picked = self._gallery.packing.anchor = index
        self._reveal(index)

    def shift(self, index: int, by: int) -> None:
        self._gallery.packing.shift(index, by)
        self.pick(index)

    def _remove_picked(self) -> None:
        """Takes the picked level out of the pack, and picks the next one."""
        packing = self._gallery.packing
        number = packing.numbers[self._gallery.picked]
        packing.remove(self._gallery.picked)
        if packing.chosen:
            self.pick(packing.chosen[min(number, len(packing.chosen)) - 1])

    def _step(self, act: Callable[[int], None], across: int, down: int) -> None:
        order, picked = self._gallery.shown_indices, self._gallery.picked
        at = order.index(picked) if picked in order else 0
        act(order[max(0, min(len(order) - 1, at + across + down * self._across()))])

    def _extend(self, index: int) -> None:
        gallery = self._gallery
        if index in gallery.shown_indices and gallery.picked in gallery.shown_indices:
            gallery.packing.select_range(gallery.shown_indices, gallery.picked, index)
            gallery.picked = index
            self._reveal(index)

    def _click(self, index: int) -> None:
        packing = self._gallery.packing
        if keys.shift_held():
            self._extend(index)
            return
        if keys.control_held():
            if not (packing.chosen or packing.file) and packing.anchor not in (None, index):
                packing.add([self._gallery.picked])
            packing.toggle(index)
        else:
            is_a_pack_to_keep = packing.file or (packing.name and packing.modified)
            is_outside_the_selection = index not in packing.numbers
            if is_outside_the_selection and not is_a_pack_to_keep:
                packing.clear()
        self.pick(index)

    def _double_click(self, index: int) -> None:
        if keys.shift_held() or keys.control_held():
            self._click(index)
        else:
            self._open()

    def _drag(self, controls: Controls, kind: str, index: int, pointer: Point) -> None:
        """Gives the dragged level the number that the one under the pointer had before the drag."""
        packing, under = self._gallery.packing, controls.spot_at(pointer)
        under_kind, _, other = under.name.partition(":") if under else ("", "", "")
        if under_kind != kind or index not in packing.numbers:
            return
        if int(other) == index:
            self._numbers_before_drag = packing.numbers
        elif number := self._numbers_before_drag.get(int(other)):
            packing.move(index, number)
            self._gallery.picked = packing.anchor = index
