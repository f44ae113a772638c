"""Asks what to generate."""

from collections.abc import Callable
from functools import partial
from random import Random

from editor.drawing.theme import Type
from editor.features.design.difficulties import DIFFICULTIES, MEDIUM
from editor.features.design.events import path_spec_for
from editor.features.design.generate import Order
from editor.features.design.locked_tiles import LockedTiles
from editor.features.design.styles import STYLES
from editor.game import variants
from editor.game.errors import InputError
from editor.game.level import MAX_TARGET, Level
from editor.game.variants import number
from editor.game.words import counted, typed_number
from editor.ui.kit.column import ROW, Column, split
from editor.ui.kit.controls import Controls
from editor.ui.kit.dialog import Dialog, draw_buttons, draw_frame
from editor.ui.kit.lists import draw_dropdown
from editor.ui.kit.message import sentence

_MOST_LEVELS = 1000
_STYLE_TITLES = {"": "A mix of styles"} | {name: name.title() for name in STYLES}
_DIFFICULTY_TITLES = {name: name.title() for name in DIFFICULTIES} | {"": "Any difficulty"}
_ANY_DIFFICULTY = "Whatever passes: the quickest, and the best at hitting targets"


class GenerateDialog(Dialog):
    first_entry = "count"

    def __init__(self, like: Level, chance: Random, done: Callable[[Order], object]) -> None:
        self._done = done
        self._variants = {variant.name: variant for variant in (*variants.known(), like.variant)}
        self._variant, self._style, self._sample = like.variant.name, "", False
        self._like, self._around, self._difficulty = like, bool(like.locks), MEDIUM.name
        self._texts = {
            "count": "12",
            "treasure": "",
            "length": "",
            "seed": str(chance.randrange(10_000)),
        }
        if like.targets:
            self._texts |= {
                "treasure": f"{like.targets.treasures:.0f}",
                "length": f"{like.targets.length:.0f}",
            }

    def _order(self) -> Order:
        """Returns what the fields ask for, or raises InputError."""

        def whole(name: str, lowest: int, highest: int) -> int:
            return int(number(name, typed_number(self._texts[name]), lowest, highest, whole=True))

        treasures, length = (
            whole(name, 0, MAX_TARGET) if self._texts[name].strip() and not self._sample else None
            for name in ("treasure", "length")
        )
        count, seed = whole("count", 1, _MOST_LEVELS), whole("seed", 0, 10**9)
        return Order(
            self._variants[self._variant],
            count,
            treasures,
            length,
            self._sample,
            self._style or None,
            seed,
            self._difficulty or None,
            self._like if self._around else None,
        )

    def _checked(self) -> tuple[Order | None, str]:
        try:
            order = self._order()
            LockedTiles(order.variant, order.around)
            impossible = path_spec_for(
                order.variant, order.targets(Random(0)) if not order.sample_targets else None
            ).impossible
        except InputError as error:
            return None, sentence(error)
        return (
            order,
            impossible and f"{impossible} You will get the nearest levels, marked as misses.",
        )

    def accept(self) -> None:
        if order := self._checked()[0]:
            self.close()
            self._done(order)

    def draw(self, controls: Controls) -> None:
        locks = self._like.locks
        body, row = draw_frame(controls, "Generate levels", 640, 380 if locks else 354)
        column, (order, problem) = Column(controls, body), self._checked()
        left, rest = split(column.take(ROW, 6), 2, 8)
        middle, right = split(rest, 2, 8)
        names = {name: variant.described for name, variant in self._variants.items()}
        for name, area, titles, chosen in (
            ("variant", left, names, self._variant),
            ("difficulty", middle, _DIFFICULTY_TITLES, self._difficulty),
            ("style", right, _STYLE_TITLES, self._style),
        ):
            draw_dropdown(controls, name, area, titles, chosen, partial(setattr, self, f"_{name}"))
        difficulty = DIFFICULTIES.get(self._difficulty)
        column.note(difficulty.description if difficulty else _ANY_DIFFICULTY)
        column.note(
            STYLES[self._style].description if self._style else "Keeps, caves, crypts and halls"
        )
        column.gap(10)
        labels, fields = split(column.take(20), 4, 8), split(column.take(ROW, 6), 4, 8)
        for name, label, field in zip(self._texts, labels, fields, strict=True):
            controls.painter.text(name.title(), label.midleft, Type.SMALL, controls.theme.muted)
            if self._sample and name in ("treasure", "length"):
                controls.painter.text("sampled", field.midleft, colour=controls.theme.faint)
            else:
                change = partial(self._texts.__setitem__, name)
                controls.entry(
                    name,
                    field,
                    self._texts[name],
                    change,
                    placeholder="any" if name in ("treasure", "length") else "",
                )
        flip = partial(setattr, self, "_sample", not self._sample)
        column.choice(
            "sample",
            "Sample each level's targets, as the benchmark does",
            self._sample,
            flip,
            several=True,
        )
        if locks:
            column.choice(
                "around",
                f"Keep the open level's {counted(len(locks), 'locked tile')}"
                + (", and its intentions" if self._like.intentions else ""),
                self._around,
                partial(setattr, self, "_around", not self._around),
                several=True,
            )
        column.gap(6)
        if problem:
            column.text(problem, Type.SMALL, controls.theme.bad)
        else:
            column.note(
                "Every level passes the benchmark and the design rules. "
                "The same seed gives the same levels."
            )
        draw_buttons(
            controls, row, [("Cancel", self.close), ("Generate", self.accept)], order is not None
        )
