"""Draws an invitation's QR code and address, as large as the area allows."""

from functools import lru_cache

import pygame
import segno
from pygame import Rect, Surface

from editor.drawing.painter import Painter
from editor.drawing.theme import Colour, Type, family_font
from editor.features.playtests.live.invitation import Invitation
from editor.ui.kit.message import sentence

_QUIET_ZONE = 4
_MARGIN = 16
_FIRA_CODE_WIDTH = 0.62
"""A character of Fira Code is this share of the font's size wide."""


@lru_cache(maxsize=2)
def qr_code(text: str, most_pixels: int) -> Surface:
    """Draws it black on white in every theme, since some phones can't read an inverted code."""
    rows = [bytes(row) for row in segno.make_qr(text).matrix_iter(border=_QUIET_ZONE)]
    modules = pygame.image.frombytes(b"".join(rows), (len(rows), len(rows)), "P")
    modules.set_palette([(255, 255, 255), (0, 0, 0)])
    return pygame.transform.scale_by(modules, max(1, most_pixels // len(rows)))


@lru_cache(maxsize=2)
def _address(url: str, width: int, colour: Colour) -> Surface:
    typed = url.removeprefix("http://")
    size = max(8, int(width / (len(typed) * _FIRA_CODE_WIDTH)))
    return family_font("FiraCode", False, size).render(typed, True, colour)


def draw_invitation(painter: Painter, area: Rect, invitation: Invitation | None) -> None:
    painter.box(area, painter.theme.backdrop)
    inner = area.inflate(-2 * _MARGIN, -2 * _MARGIN)
    if not (invitation and invitation.running and invitation.url):
        lines = painter.wrap(_why_none(invitation), Type.CAPTION, inner.width)
        for number, line in enumerate(lines):
            at = inner.centerx, inner.centery + number * Type.CAPTION.line_height
            painter.text(line, at, Type.CAPTION, painter.theme.muted, "center")
        return
    moved = "The address has changed. " if invitation.has_moved else ""
    where = f"{moved}For players on {invitation.network}"
    muted = painter.theme.muted
    inner.height -= painter.text(
        where, inner.midbottom, Type.BODY, muted, "midbottom", inner.width
    ).height
    width = min(inner.width, 2 * inner.height)
    address = _address(invitation.url, painter.px(width), painter.theme.text)
    inner.height -= painter.image(address, inner.midbottom, "midbottom").height + 4
    painter.image(qr_code(invitation.url, painter.px(min(inner.size))), inner.center)


def _why_none(invitation: Invitation | None) -> str:
    if invitation and invitation.running:
        return "Starting…"
    if invitation and invitation.problem:
        return f"Nobody can join. {sentence(invitation.problem.rstrip('.'))}"
    return "Nobody can join now. File > Invite players starts or resumes a class."
