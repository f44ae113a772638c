"""Choosing a variant: a named one, or any five parameters."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import Rect

from editor.drawing.theme import Type
from editor.game import variants
from editor.game.errors import InputError
from editor.game.variants import PARAMETERS, Variant
from editor.ui.column import ROW, Column, split
from editor.ui.controls import Controls
from editor.ui.dialogs.base import Dialog, draw_buttons, draw_frame
from editor.workspace.document import Document

_LABELS = dict(zip(PARAMETERS, ("Width", "Height", "Enemies", "Solver", "Diversity"), strict=True))


def typed_number(text: str) -> float | str:
    """A number if the text is one. Otherwise the text, for the check that will refuse it."""
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            pass
    return text


class VariantDialog(Dialog):
    first_entry = "width"

    def __init__(
        self, title: str, verb: str, start: Variant, done: Callable[[Variant], object]
    ) -> None:
        self._title, self._verb, self._done = title, verb, done
        self._choose(start)

    def _choose(self, variant: Variant) -> None:
        self._base = variant
        self._texts = {name: str(value) for name, value in variant.parameters().items()}

    def _chosen(self) -> Variant | InputError:
        try:
            return self._base.changed(**{k: typed_number(v) for k, v in self._texts.items()})
        except InputError as error:
            return error

    def accept(self) -> None:
        if isinstance(variant := self._chosen(), Variant):
            self.close()
            self._done(variant)

    def draw(self, controls: Controls) -> None:
        body, row = draw_frame(controls, self._title, 500, 350)
        self._draw_form(controls, body)
        ready = isinstance(self._chosen(), Variant)
        draw_buttons(controls, row, [("Cancel", self.close), (self._verb, self.accept)], ready)

    def _draw_form(self, controls: Controls, body: Rect) -> None:
        column, chosen = Column(controls, body), self._chosen()
        for named in variants.NAMED:
            facts = f"{named.width}×{named.height}, {named.enemies} enemies"
            column.choice(
                named.name, named.name, named == chosen, partial(self._choose, named), note=facts
            )
        column.choice(
            "custom",
            "Custom: change any figure below",
            chosen not in variants.NAMED,
            lambda: controls.entries.focus("width"),
        )
        column.gap(12)
        labels, fields = split(column.take(20), 5, 8), split(column.take(ROW, 10), 5, 8)
        for name, label, field in zip(PARAMETERS, labels, fields, strict=True):
            controls.painter.text(_LABELS[name], label.midleft, Type.SMALL, controls.theme.muted)
            controls.entry(name, field, self._texts[name], partial(self._texts.__setitem__, name))
        if isinstance(chosen, InputError):
            column.text(str(chosen).capitalize(), Type.SMALL, controls.theme.bad)
        else:
            column.note(
                "Enemies: the kills that a level must force. Solver: the pops that each of the "
                "benchmark's searches may take. Diversity: how different two levels must be."
            )


def change_variant_dialog(document: Document) -> VariantDialog:
    def change(variant: Variant) -> None:
        grid = document.level.grid.resized(*variant.size)
        document.commit(replace(document.level, variant=variant, grid=grid), "change of variant")
        document.variant_assumed = False

    return VariantDialog("Variant and size", "Change", document.level.variant, change)
