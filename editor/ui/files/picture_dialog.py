"""Asking what a picture should show, and how large, beside a preview of it."""

import io
from collections.abc import Callable, Mapping
from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface

from editor.drawing.overlays import OVERLAYS
from editor.drawing.theme import Type
from editor.game.errors import InputError
from editor.ui.kit.column import ROW, Column, cut_left, cut_right
from editor.ui.kit.controls import Controls
from editor.ui.kit.dialog import MARGIN, Dialog, draw_buttons, draw_frame
from editor.ui.kit.lists import draw_dropdown
from editor.ui.kit.message import MessageDialog, sentence
from editor.workspace.jobs.job import Job
from editor.workspace.jobs.worker import Task

SIZES = {16: "Small", 32: "Medium", 64: "Large", 128: "Very large"}
_WIDTH, _HEIGHT, _PREVIEW_WIDTH = 860, 700, 480
Recipe = Callable[[str, int | None, str], Task | None]


@lru_cache(maxsize=1)
def _decoded(png: bytes) -> Surface:
    return pygame.image.load(io.BytesIO(png))


class PictureDialog(Dialog):
    """Asks which kind of picture to export, and how it should look.

    `recipe` gets the kind, the tile size and the overlay, and returns the task that makes the PNG,
    or None if the kind is no picture. Only the first kind uses the size and the overlay.
    `done` gets the kind and that task, so the preview is what is exported.
    """

    def __init__(
        self,
        title: str,
        kinds: Mapping[str, str],
        largest_tile: int,
        overlay: str,
        recipe: Recipe,
        done: Callable[[str, Task | None], object],
        job: Job[tuple[bytes, str]],
        show: Callable[[Dialog], object],
    ) -> None:
        self._title, self._kinds, self._done, self._show = title, kinds, done, show
        self._recipe, self._job = lru_cache(maxsize=1)(recipe), job
        self._room: tuple[int, int] | None = None
        self._remark = ""
        self._kind = self._of_levels = next(iter(kinds), "")
        sizes = {
            str(tile): f"{name}: {tile} pixels a tile"
            for tile, name in SIZES.items()
            if tile <= largest_tile
        }
        self._choices = {
            "size": {"": "Automatic"} | sizes,
            "overlay": {name: each.title for name, each in OVERLAYS.items()},
        }
        self._chosen = {"size": "", "overlay": overlay}

    def _task(self) -> Task | None:
        size = self._chosen["size"]
        return self._recipe(self._kind, int(size) if size else None, self._chosen["overlay"])

    def close(self) -> None:
        super().close()
        self._job.release()

    def update(self, controls: Controls) -> None:
        from editor.drawing.export import preview  # Pillow is slow to import.

        super().update(controls)
        if self.closed or not self._room:
            return
        try:
            task, self._remark = self._task(), "This is not a picture."
        except InputError as error:
            task, self._remark = None, sentence(error)
        if task:
            self._job.want(preview, task, self._room)
            self._remark = sentence(self._job.error) if self._job.error else "Drawing…"
        else:
            self._job.forget()

    def accept(self) -> None:
        self.close()
        try:
            self._done(self._kind, self._task())
        except InputError as error:
            self._show(MessageDialog("Can't export that", sentence(error)))

    def draw(self, controls: Controls) -> None:
        body, buttons = draw_frame(controls, self._title, _WIDTH, _HEIGHT)
        self._draw_preview(
            controls, cut_right(body, min(_PREVIEW_WIDTH, body.width - 320), MARGIN), buttons
        )
        column = Column(controls, body)
        for kind, title in self._kinds.items():
            choose = partial(setattr, self, "_kind", kind)
            column.choice(f"kind.{kind}", title, kind == self._kind, choose)
        column.gap()
        for name, titles in self._choices.items() if self._kind == self._of_levels else ():
            row = column.take(ROW, 6)
            controls.painter.text(
                name.title(), cut_left(row, 60).midleft, colour=column.theme.muted
            )
            pick = partial(self._chosen.__setitem__, name)
            draw_dropdown(controls, name, row, titles, self._chosen[name], pick)
        draw_buttons(controls, buttons, [("Cancel", self.close), ("Export…", self.accept)])

    def _draw_preview(self, controls: Controls, area: Rect, buttons: Rect) -> None:
        painter, theme = controls.painter, controls.theme
        painter.box(area, theme.backdrop, radius=6)
        self._room = painter.pixels(area.inflate(-12, -12)).size
        if made := self._job.value:
            with painter.clipped(area):
                painter.image(_decoded(made[0]), area.center)
            painter.text(made[1], (area.left, buttons.centery), Type.SMALL, theme.muted)
            return
        for index, line in enumerate(
            painter.wrap(self._remark, Type.BODY, area.width - 2 * MARGIN)
        ):
            at = area.centerx, area.centery + index * Type.BODY.line_height
            painter.text(line, at, colour=theme.muted, anchor="center")
