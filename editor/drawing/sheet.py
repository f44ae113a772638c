"""Renders pictures for a paper or a slide: a contact sheet of many levels, and charts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Rect, Surface

from editor.analysis.charts import Chart
from editor.drawing import sprites
from editor.drawing.export import Shot, as_png, overlaid, to_pillow
from editor.drawing.legend import ROW_HEIGHT, Key, draw_legend, legend_rows
from editor.drawing.painter import Painter
from editor.drawing.plots import on_paper
from editor.drawing.theme import LIGHT, Type
from editor.game.errors import InputError
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going
from editor.game.tiles import Tile

MOST_LEVELS = 1000
_USUAL_WIDTH, _MOST_PIXELS = 3000, 80_000_000
_GAP, _NARROWEST, _USUAL_CARD, _ASPECT = 14, 130, 200, 1.5
_LABEL_LINES = 3


@dataclass(frozen=True, slots=True)
class Sheet:
    levels: tuple[Level, ...]
    labels: tuple[str, ...]
    overlay: str = "none"
    tile: int | None = None
    seconds: float = 2
    """Each level's searches get this long."""
    painting: Tile = Tile.SOLID

    def __post_init__(self) -> None:
        if len(self.levels) > MOST_LEVELS:
            raise InputError(
                f"a sheet holds at most {MOST_LEVELS:,} levels, not {len(self.levels):,}"
            )


def _arrangement(sheet: Sheet) -> tuple[int, int]:
    """Returns how many levels go in a row, and the size of a tile."""
    width, height = (max(level.grid.size[axis] for level in sheet.levels) + 2 for axis in (0, 1))
    count = len(sheet.levels)
    rows = max(1, round(math.sqrt(count * width / height / _ASPECT)))
    across = math.ceil(count / rows)
    tile = sprites.size_within(sheet.tile or max(8, min(32, _USUAL_WIDTH / across / width)))
    if count * width * height * tile**2 > _MOST_PIXELS:
        tile = sprites.size_within(math.sqrt(_MOST_PIXELS / (count * width * height)))
        if sheet.tile:
            raise InputError(f"the sheet would be too large; use tiles of at most {tile} pixels")
    return across, tile


def _is_about_one_level(key: Key) -> bool:
    """Returns whether the key's label has a number, which makes it true of one level only."""
    return any(char.isdigit() for char in key.label)


@dataclass(frozen=True, slots=True)
class _Card:
    """Holds one level's picture and caption on a contact sheet. Its heights are in layout units."""

    board: Surface
    board_height: int
    lines: Sequence[str]
    keys: Sequence[Key]

    @property
    def text_height(self) -> int:
        return 4 + len(self.lines) * Type.BODY.line_height + len(self.keys) * ROW_HEIGHT

    def draw(self, painter: Painter, left: int, baseline: int, width: int) -> None:
        painter.image(self.board, (left, baseline), "bottomleft")
        y = baseline + 2
        for line in self.lines:
            painter.text(line, (left, y), anchor="topleft")
            y += Type.BODY.line_height
        for row, key in enumerate(self.keys):
            draw_legend(painter, Rect(left, y + row * ROW_HEIGHT, width, ROW_HEIGHT), [key])


def sheet_png(sheet: Sheet, pulse: Pulse = keep_going) -> bytes:
    across, tile = _arrangement(sheet)
    drawn = {}
    for level in dict.fromkeys(sheet.levels):
        pulse()
        shot = Shot(level, tile, sheet.seconds, painting=sheet.painting)
        drawn[level] = overlaid(shot, sheet.overlay, pulse, LIGHT)
    all_keys = dict.fromkeys(key for _, keys in drawn.values() for key in keys)
    widest = max(picture.surface.width for picture, _ in drawn.values())
    ruler = Painter(Surface((1, 1)), LIGHT, max(1, widest / _USUAL_CARD))
    needs = (
        ruler.width_of(key.label, Type.SMALL) + 24 for key in filter(_is_about_one_level, all_keys)
    )
    width = max(_NARROWEST, math.ceil(widest / ruler.scale), *needs)
    cards = []
    for level, label in zip(sheet.levels, sheet.labels, strict=True):
        picture, keys = drawn[level]
        height = math.ceil(picture.surface.height / ruler.scale)
        lines = ruler.wrap(label, Type.BODY, width)[:_LABEL_LINES]
        cards.append(_Card(picture.surface, height, lines, list(filter(_is_about_one_level, keys))))
    shared = [key for key in all_keys if not _is_about_one_level(key)]
    return as_png(to_pillow(_laid_out(ruler, cards, across, width, shared)))


def _laid_out(
    ruler: Painter, cards: Sequence[_Card], across: int, width: int, keys: Sequence[Key]
) -> Surface:
    baselines, y = [], _GAP
    for row in (cards[first : first + across] for first in range(0, len(cards), across)):
        baselines.append(y + max(card.board_height for card in row))
        y = baselines[-1] + max(card.text_height for card in row) + _GAP
    foot = Rect(_GAP, y, across * (width + _GAP) - _GAP, 0)
    foot.height = len(legend_rows(ruler, keys, foot.width)) * ROW_HEIGHT
    size = ruler.point((foot.right + _GAP, foot.bottom + _GAP if keys else foot.top))
    painter = Painter(Surface(size, 0, 32), LIGHT, ruler.scale)
    painter.surface.fill(LIGHT.backdrop)
    for index, card in enumerate(cards):
        row_index, column = divmod(index, across)
        card.draw(painter, _GAP + column * (width + _GAP), baselines[row_index], width)
    draw_legend(painter, foot, keys)
    return painter.surface


def charts_png(charts: Sequence[Chart], caption: str, pulse: Pulse = keep_going) -> bytes:
    return as_png(to_pillow(on_paper(charts, caption)))
