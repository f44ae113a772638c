"""Choosing a variant: a named one, or any five parameters."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from pygame import Rect

from editor.drawing.board import thumbnail
from editor.drawing.theme import Type
from editor.game import transforms, variants
from editor.game.errors import InputError
from editor.game.grid import Cell
from editor.game.tiles import ITEMS, UNIQUE, Tile
from editor.game.variants import CUSTOM_NAME, PARAMETERS, Variant
from editor.game.words import counted, typed_number
from editor.ui.kit.column import ROW, Column, Scroller, cut_right, split
from editor.ui.kit.controls import Controls
from editor.ui.kit.dialog import Dialog, draw_buttons, draw_frame
from editor.ui.kit.message import sentence
from editor.workspace.document import Document
from editor.workspace.settings import Settings

_resized = lru_cache(maxsize=2)(transforms.with_variant)


class VariantDialog(Dialog):
    first_entry = "width"
    width = 500

    def __init__(
        self,
        title: str,
        verb: str,
        start: Variant,
        settings: Settings,
        done: Callable[[Variant], object],
    ) -> None:
        self._title, self._verb, self._settings, self._done = title, verb, settings, done
        self._list = Scroller("variants")
        self._choose(start)

    def _choose(self, variant: Variant) -> None:
        self._texts = {name: str(value) for name, value in variant.parameters().items()}
        self._name = (
            "" if variant in variants.NAMED or variant.name == CUSTOM_NAME else variant.name
        )

    def _chosen(self) -> Variant | InputError:
        try:
            typed: dict[str, Any] = {key: typed_number(text) for key, text in self._texts.items()}
            variant = variants.identify(Variant(**typed))
            if name := self._name.strip():
                variant = replace(variant, name=name)
                variants.check_name(variant)
        except InputError as error:
            return error
        return variant

    def accept(self) -> None:
        if isinstance(variant := self._chosen(), Variant):
            self.close()
            if variant.name != CUSTOM_NAME and variant not in variants.NAMED:
                self._settings.remember(variant)
            self._done(variant)

    def press(self, chord: str) -> None:
        known, chosen = variants.known(), self._chosen()
        if chord in ("Up", "Down"):
            index = known.index(chosen) + (1 if chord == "Down" else -1) if chosen in known else 0
            self._choose(known[index % len(known)])
        super().press(chord)

    def draw(self, controls: Controls) -> None:
        body, row = draw_frame(controls, self._title, self.width, 440)
        chosen = self._chosen()
        self._draw_body(controls, body, chosen)
        buttons = [("Cancel", self.close), (self._verb, self.accept)]
        draw_buttons(controls, row, list(buttons), isinstance(chosen, Variant))

    def _draw_body(self, controls: Controls, body: Rect, chosen: Variant | InputError) -> None:
        column = Column(controls, body)
        with self._list.column(controls, column.take(149, 0).inflate(24, 0)) as listed:
            for known in variants.known():
                facts = f"{known.width}×{known.height}, {counted(known.enemies, 'enemy')}"
                listed.choice(
                    known.name,
                    known.name,
                    known == chosen,
                    partial(self._choose, known),
                    note=facts,
                )
            own = chosen not in variants.known()
            listed.choice(
                "custom",
                "Custom: change any figure below",
                own,
                lambda: controls.entries.focus("width"),
            )
        labels, fields = split(column.take(20), 5, 8), split(column.take(ROW, 8), 5, 8)
        for name, label, field in zip(PARAMETERS, labels, fields, strict=True):
            controls.painter.text(name.title(), label.midleft, Type.SMALL, controls.theme.muted)
            controls.entry(name, field, self._texts[name], partial(self._texts.__setitem__, name))
        controls.painter.text(
            "Name, to keep a custom variant",
            column.take(20).midleft,
            Type.SMALL,
            controls.theme.muted,
        )
        rename = partial(setattr, self, "_name")
        controls.entry(
            "variant.name",
            column.take(ROW, 10),
            self._name,
            rename,
            placeholder="mdungeons-mine-v0",
        )
        if isinstance(chosen, InputError):
            column.text(sentence(chosen), Type.SMALL, controls.theme.bad)
        else:
            column.note(
                "Enemies: the kills that a level must force. Solver: the pops that each of the "
                "benchmark's searches may take. Diversity: how different two levels must be."
            )


class ResizeDialog(VariantDialog):
    """Shows where the old level will lie in the new, and what will be cropped."""

    width = 760

    def __init__(self, document: Document, settings: Settings) -> None:
        super().__init__(
            "Variant and size", "Change", document.level.variant, settings, self._change
        )
        self._document = document
        self._anchor: Cell = (1, 1)

    def _change(self, variant: Variant) -> None:
        self._document.commit(
            _resized(self._document.level, variant, self._anchor), "change of variant"
        )
        self._document.variant_assumed = False

    def _draw_body(self, controls: Controls, body: Rect, chosen: Variant | InputError) -> None:
        column = Column(controls, cut_right(body, 236, 24))
        super()._draw_body(controls, body, chosen)
        picture = column.take(204, 10)
        controls.painter.box(picture, controls.theme.backdrop, radius=6)
        for x in range(3):
            for y in range(3):
                place = Rect(column.left + 27 * x, column.y + 27 * y, 24, 24)
                on, pin = self._anchor == (x, y), partial(setattr, self, "_anchor", (x, y))
                controls.button(
                    f"anchor.{x}{y}",
                    place,
                    pin,
                    "",
                    "dot" if on else None,
                    "primary" if on else "solid",
                    tip="Anchor",
                )
        if isinstance(chosen, Variant):
            self._draw_preview(controls, picture.inflate(-12, -12), chosen)
            lost = self._losses(chosen)
            colour = controls.theme.bad if lost else controls.theme.muted
            column.text(
                f"Crops {lost}." if lost else "Nothing is cropped. New ground is solid.",
                Type.SMALL,
                colour,
                indent=92,
            )

    def _losses(self, variant: Variant) -> str:
        old, new = (
            self._document.level.grid,
            _resized(self._document.level, variant, self._anchor).grid,
        )
        lost = [f"the {tile.label}" for tile in sorted(UNIQUE) if new.count(tile) < old.count(tile)]
        if items := old.count(*ITEMS) - new.count(*ITEMS):
            lost.append(counted(items, "item"))
        if floor := old.count(Tile.EMPTY) - new.count(Tile.EMPTY):
            lost.append(counted(floor, "floor tile"))
        return ", ".join(lost) or "walls" * (new.width < old.width or new.height < old.height)

    def _draw_preview(self, controls: Controls, area: Rect, variant: Variant) -> None:
        painter, level = controls.painter, self._document.level
        both = level.variant.changed(
            width=max(variant.width, level.grid.width),
            height=max(variant.height, level.grid.height),
        )
        image = thumbnail(_resized(level, both, self._anchor).grid, *painter.point(area.size))
        whole = painter.image(image, area.center)
        unit = whole.width / (both.width + 2)
        old_x, old_y = transforms.anchor_shift(level.grid.size, both.size, self._anchor)
        dx, dy = transforms.anchor_shift(level.grid.size, variant.size, self._anchor)
        kept = Rect(
            whole.left + unit * (1 + old_x - dx),
            whole.top + unit * (1 + old_y - dy),
            unit * variant.width,
            unit * variant.height,
        )
        painter.veil(whole, controls.theme.ink, 170)
        with painter.clipped(kept):
            painter.image(image, area.center)
        painter.box(kept.inflate(2, 2), None, controls.theme.route)
