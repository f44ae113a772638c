"""Asks for a variant, either by name or by its five parameters."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from editor.drawing.theme import Type
from editor.game import variants
from editor.game.errors import InputError
from editor.game.variants import CUSTOM_NAME, Variant
from editor.game.words import counted, typed_number
from editor.ui.common.folds import fold
from editor.ui.kit.column import ROW, Column
from editor.ui.kit.controls import Controls, Spot
from editor.ui.kit.dialog import Dialog, draw_buttons, draw_frame
from editor.ui.kit.lists import draw_list
from editor.ui.kit.message import sentence
from editor.workspace.storage.settings import Settings

_USUAL_FIELDS = {"width": "Width", "height": "Height", "enemies": "Kills to force"}
_FOLDED_FIELDS = {"solver": "Solver's tries a stage", "diversity": "Diversity, 0 to 1"}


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
        body, row = draw_frame(controls, self._title, self.width, 476)
        chosen = self._chosen()
        self._draw_body(controls, body, chosen)
        buttons = [("Cancel", self.cancel), (self._verb, self.accept)]
        draw_buttons(controls, row, list(buttons), isinstance(chosen, Variant))

    def _draw_body(self, controls: Controls, body: Rect, chosen: Variant | InputError) -> None:
        column = Column(controls, body)
        known, area = variants.known(), column.take(149).inflate(8, -24)
        selected = known.index(chosen) if chosen in known else len(known)
        for index, row in draw_list(controls, "variants", area, 25, len(known) + 1, selected):
            if index < len(known):
                variant = known[index]
                controls.spot(Spot(variant.name, row, partial(self._choose, variant)))
                label = variant.name
                facts = f"{variant.width}×{variant.height}, {counted(variant.enemies, 'enemy')}"
            else:
                controls.spot(Spot("custom", row, lambda: controls.entries.focus("width")))
                label, facts = "Custom: change any number below", ""
            column.draw_choice_row(row.inflate(-12, 0), label, index == selected, facts)
        column.fields(_USUAL_FIELDS, self._texts, 8)
        if fold(column, self._settings, "Solver and diversity"):
            column.fields(_FOLDED_FIELDS, self._texts, 8)
        if chosen not in variants.NAMED or self._name:
            self._draw_name(column)
        if isinstance(chosen, InputError):
            column.text(sentence(chosen), Type.SMALL, controls.theme.bad)

    def _draw_name(self, column: Column) -> None:
        label = "A name for these settings, to choose them again (optional)"
        column.painter.text(label, column.take(20).midleft, Type.SMALL, column.theme.muted)
        column.controls.entry(
            "variant.name",
            column.take(ROW, 10),
            self._name,
            partial(setattr, self, "_name"),
            placeholder="mdungeons-mine-v0",
            words=True,
        )
