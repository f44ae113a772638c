"""Messages that lie over the board."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from pygame import Rect

from editor.drawing.theme import Colour, Type
from editor.ui.kit.column import PAD, ROW, Column, cut_left, cut_right
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Controls, Spot
from editor.workspace.document import Document

BANNER_HEIGHT = 36


@contextmanager
def card(controls: Controls, box: Rect, border: Colour | None = None) -> Iterator[Column]:
    controls.spot(Spot("card", box))
    controls.painter.box(box, controls.theme.panel, border or controls.theme.hovered, radius=10)
    yield Column(controls, box.inflate(-32, -28))


def draw_notice(
    controls: Controls, strip: Rect, title: str, text: str, offer: str | None = None
) -> None:
    """In the place of what can't be shown. `offer` is a command that might help."""
    controls.painter.box(strip, controls.theme.panel)
    column = Column(controls, strip.inflate(-2 * PAD, -16))
    row = column.take(22, 2)
    controls.painter.text(title, row.midleft, Type.STRONG, controls.theme.accent)
    if offer:
        command = controls.commands[offer]
        controls.button("offer", cut_right(row, 140).inflate(0, 2), command.run, command.title)
    column.note(text)


def draw_banner(
    controls: Controls, area: Rect, text: str, buttons: Sequence[tuple[str, Action]]
) -> None:
    """Takes its room from the top of `area`."""
    painter, theme = controls.painter, controls.theme
    banner = Rect(area.topleft, (area.width, BANNER_HEIGHT))
    area.top, area.height = banner.bottom, area.height - banner.height
    painter.box(banner, theme.panel)
    painter.box(Rect(banner.topleft, (banner.width, 1)), theme.line)
    controls.spot(Spot("banner", banner, tip=text))
    row = banner.inflate(-2 * PAD, ROW - 4 - BANNER_HEIGHT)
    for label, action in reversed(buttons):
        controls.button(
            f"banner.{label}", cut_right(row, painter.width_of(label) + 20, 4), action, label
        )
    painter.icon("info", cut_left(row, 16).center, theme.accent)
    lines = painter.wrap(text, Type.SMALL, row.width)
    lines = (lines[0], " ".join(lines[1:])) if len(lines) > 1 else lines
    for index, line in enumerate(lines):
        at = row.left, row.centery + 15 * index - 7 * (len(lines) - 1)
        painter.text(line, at, Type.SMALL, width=row.width)


def draw_file_banner(controls: Controls, area: Rect, document: Document) -> None:
    """The most urgent thing to say about how the level relates to its file, if anything."""
    commands = controls.commands
    buttons: list[tuple[str, Action]]
    if document.conflicted:
        buttons = [
            ("Reload", commands["file.reload"].run),
            ("Keep mine", partial(setattr, document, "conflicted", False)),
        ]
        draw_banner(controls, area, "Another program has changed this level's file.", buttons)
    elif document.remark:
        draw_banner(
            controls, area, document.remark, [("OK", partial(setattr, document, "remark", ""))]
        )
    elif document.variant_assumed:
        buttons = [
            ("Change", commands["level.variant"].run),
            ("Keep", partial(setattr, document, "variant_assumed", False)),
        ]
        draw_banner(
            controls,
            area,
            f"No variant in the file: assumed {document.level.variant.described}",
            buttons,
        )
