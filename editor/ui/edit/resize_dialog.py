"""Changing an open level's variant and size."""

from functools import lru_cache, partial

from pygame import Rect

from editor.drawing.board import thumbnail
from editor.drawing.theme import Type
from editor.game import transforms
from editor.game.errors import InputError
from editor.game.grid import Cell
from editor.game.step_cells import count_cells
from editor.game.tiles import ITEMS, UNIQUE, Tile
from editor.game.variants import Variant
from editor.game.words import counted
from editor.ui.common.variant_dialog import VariantDialog
from editor.ui.kit.column import Column, cut_right
from editor.ui.kit.controls import Controls
from editor.workspace.editing.document import Document
from editor.workspace.storage.settings import Settings

_resized = lru_cache(maxsize=2)(transforms.with_variant)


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
        self._document.commit_own(
            _resized(self._document.own, variant, self._anchor), "change of variant"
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
        level = self._document.own
        resized = _resized(level, variant, self._anchor)
        old, new = level.grid, resized.grid
        lost = [f"the {tile.label}" for tile in sorted(UNIQUE) if new.count(tile) < old.count(tile)]
        if items := old.count(*ITEMS) - new.count(*ITEMS):
            lost.append(counted(items, "item"))
        if floor := old.count(Tile.EMPTY) - new.count(Tile.EMPTY):
            lost.append(counted(floor, "floor tile"))
        if named := count_cells(level.lesson) - count_cells(resized.lesson):
            lost.append(f"{counted(named, 'tile')} that steps set or point at")
        if not lost and (new.width < old.width or new.height < old.height):
            return "walls"
        return ", ".join(lost)

    def _draw_preview(self, controls: Controls, area: Rect, variant: Variant) -> None:
        painter, level = controls.painter, self._document.own
        both = level.variant.changed(
            width=max(variant.width, level.grid.width),
            height=max(variant.height, level.grid.height),
        )
        image = thumbnail(
            _resized(level, both, self._anchor).grid, *painter.point(area.size), painter.theme
        )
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
        painter.veil(whole, controls.theme.shade, 170)
        with painter.clipped(kept):
            painter.image(image, area.center)
        painter.box(kept.inflate(2, 2), None, controls.theme.route)
