"""Asking what a picture should show, and how large."""

from collections.abc import Callable, Mapping
from functools import partial

from editor.drawing.overlays import OVERLAYS
from editor.game.errors import InputError
from editor.ui.kit.column import ROW, Column, cut_left
from editor.ui.kit.controls import Controls
from editor.ui.kit.dialog import FRAME_HEIGHT, Dialog, draw_buttons, draw_frame
from editor.ui.kit.lists import draw_dropdown
from editor.ui.kit.message import MessageDialog, sentence

SIZES = {16: "Small", 32: "Medium", 64: "Large", 128: "Very large"}


class PictureDialog(Dialog):
    """Asks which kind of picture to export, and how it should look.

    `done` gets the kind, the tile size and the overlay. Only the first kind uses those two.
    """

    def __init__(
        self,
        title: str,
        kinds: Mapping[str, str],
        largest_tile: int,
        overlay: str,
        done: Callable[[str, int | None, str], object],
        show: Callable[[Dialog], object],
    ) -> None:
        self._title, self._kinds, self._done, self._show = title, kinds, done, show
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

    def accept(self) -> None:
        self.close()
        size = self._chosen["size"]
        try:
            self._done(self._kind, int(size) if size else None, self._chosen["overlay"])
        except InputError as error:
            self._show(MessageDialog("Can't export that", sentence(error)))

    def draw(self, controls: Controls) -> None:
        height = FRAME_HEIGHT + 25 * len(self._kinds) + 2 * ROW + 22
        body, buttons = draw_frame(controls, self._title, 400, height)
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
