"""Draws the legend, which says what the marks on the board mean."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pygame import Rect

from editor.drawing import sprites
from editor.drawing.marks import scale_colour
from editor.drawing.painter import Painter
from editor.drawing.theme import Colour, Type, mix
from editor.game.rules import Run
from editor.game.words import counted

_SAMPLE_WIDTH, _GAP, ROW_HEIGHT = 18, 12, 16


@dataclass(frozen=True, slots=True)
class Key:
    """Describes one entry of a legend."""

    shape: Literal[
        "line", "dashes", "hatch", "outline", "fill", "scale", "badge", "icon", "sprite", "none"
    ]
    colour: Colour
    label: str
    sign: str = ""
    """This is a badge's text, or the name of an icon or a sprite."""
    run: Run | None = None
    """The entry stands for this route. The first in a legend is also told as a strip of stops."""
    pointed: bool = False
    """The entry is about the cell under the pointer, and explains no mark."""


def route_key(run: Run, colour: Colour, name: str, dashed: bool = False) -> Key:
    """Returns the entry for a route, which gives its length."""
    label = f"{name}: {counted(run.moves_played, 'move')}"
    return Key("dashes" if dashed else "line", colour, label, run=run)


def told_route(keys: Sequence[Key]) -> Key | None:
    """Returns the entry of the route that the strip of stops tells."""
    return next((key for key in keys if key.run), None)


def wrapped_keys(painter: Painter, keys: Sequence[Key], width: int) -> list[Key]:
    """Continues a label that is too long for this width in entries without a sample."""
    return [
        replace(key, label=line, shape="none" if number else key.shape)
        for key in keys
        for number, line in enumerate(
            painter.wrap(key.label, Type.SMALL, width - _SAMPLE_WIDTH - 5)
        )
    ]


def legend_rows(painter: Painter, keys: Sequence[Key], width: int) -> list[list[tuple[int, Key]]]:
    """Wraps the keys into rows of this width, and gives each its distance from the left."""
    rows: list[list[tuple[int, Key]]] = []
    x = width
    for key in keys:
        needed = _SAMPLE_WIDTH + 5 + painter.width_of(key.label, Type.SMALL)
        if x + needed > width:
            rows.append([])
            x = 0
        rows[-1].append((x, key))
        x += needed + _GAP
    return rows


def draw_legend(painter: Painter, area: Rect, keys: Sequence[Key]) -> None:
    """Draws the keys in rows that are centred vertically in the area."""
    rows = legend_rows(painter, keys, area.width)
    for index, row in enumerate(rows):
        y = area.centery + round((index - (len(rows) - 1) / 2) * ROW_HEIGHT)
        for x, key in row:
            _draw_sample(painter, Rect(area.left + x, y - 6, _SAMPLE_WIDTH, 12), key)
            at = area.left + x + _SAMPLE_WIDTH + 5, y
            painter.text(
                key.label, at, Type.SMALL, painter.theme.muted, width=area.right - at[0] + 1
            )


def draw_upright_legend(painter: Painter, area: Rect, keys: Sequence[Key]) -> None:
    """Draws the keys one under another, and wraps their labels."""
    y, left = area.top + ROW_HEIGHT // 2, area.left + _SAMPLE_WIDTH + 5
    for key in keys:
        _draw_sample(painter, Rect(area.left, y - 6, _SAMPLE_WIDTH, 12), key)
        for line in painter.wrap(key.label, Type.SMALL, area.right - left):
            painter.text(line, (left, y), Type.SMALL, painter.theme.muted)
            y += ROW_HEIGHT
        y += 4


def _draw_sample(painter: Painter, box: Rect, key: Key) -> None:
    ground = mix(painter.theme.ink, painter.theme.on_board, 0.12)
    painter.box(box, None if key.shape in ("badge", "sprite", "none") else ground)
    match key.shape:
        case "line":
            painter.box(box.inflate(0, -9), key.colour)
        case "dashes":
            for left in (0, 7, 14):
                painter.box(Rect(box.left + left, box.centery - 1, 4, 3), key.colour)
        case "hatch":
            painter.box(box, None, key.colour)
            for left in (1, 7):
                painter.line(
                    [(box.left + left, box.bottom - 2), (box.left + left + 9, box.top + 1)],
                    key.colour,
                )
        case "outline":
            painter.box(box, None, key.colour)
            painter.box(box.inflate(-2, -2), None, key.colour)
        case "fill":
            painter.box(box, mix(ground, key.colour, 0.6))
        case "scale":
            for step in range(6):
                painter.box(
                    Rect(box.left + 3 * step, box.top, 3, box.height),
                    scale_colour(step / 5, painter.theme),
                )
        case "icon":
            painter.icon(key.sign, box.center, key.colour, 12)
        case "sprite":
            painter.image(sprites.sprite(key.sign, sprites.size_within(painter.px(16))), box.center)
        case "badge":
            painter.tag(key.sign, box.center, key.colour)
