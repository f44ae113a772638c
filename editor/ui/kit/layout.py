"""Divides the window into bars, side panels and the centre, in layout units."""

from dataclasses import dataclass
from typing import Self

from pygame import Rect

from editor.drawing.theme import STOPS_HEIGHT

SMALLEST = (960, 500)
_TOP, _TABS, _STRIP, _STATUS = 40, 28, 66, 26
_SIDE = 176


@dataclass(frozen=True, slots=True)
class Layout:
    top: Rect
    left: Rect
    tabs: Rect
    centre: Rect
    right: Rect
    status: Rect
    list_width: int = 0
    """A pack's list takes this much from the left of the board, and none from the strips below."""

    @classmethod
    def of(cls, window: Rect, lists_pack: bool = False) -> Self:
        width, height = max(window.width, SMALLEST[0]), max(window.height, SMALLEST[1])
        left, right = (216, 336) if width >= 1280 else (196, 304)
        middle, body = width - left - right, height - _TOP - _STATUS
        return cls(
            top=Rect(0, 0, width, _TOP),
            left=Rect(0, _TOP, left, body),
            tabs=Rect(left, _TOP, middle, _TABS),
            centre=Rect(left, _TOP + _TABS, middle, body - _TABS),
            right=Rect(width - right, _TOP, right, body),
            status=Rect(0, height - _STATUS, width, _STATUS),
            list_width=(172 if width >= 1280 else 144) if lists_pack else 0,
        )

    def board_and_strip(self) -> tuple[Rect, Rect]:
        """Splits the centre into a picture and the controls under it."""
        board = Rect(self.centre.topleft, (self.centre.width, self.centre.height - _STRIP))
        return board, Rect(board.bottomleft, (board.width, _STRIP))

    def board_stops_and_strip(self) -> tuple[Rect, Rect, Rect]:
        """Also keeps room for a route's stops, route or no route, so the board stays in place."""
        board, strip = self.board_and_strip()
        board.height -= STOPS_HEIGHT
        stops = Rect(board.bottomleft, (board.width, STOPS_HEIGHT))
        return self._beside_the_list(board), stops, strip

    def board_stops_and_side(self) -> tuple[Rect, Rect, Rect]:
        """Like `board_stops_and_strip`, with the strip upright on the board's right."""
        board = self.centre.copy()
        board.size = board.width - _SIDE, board.height - STOPS_HEIGHT
        stops = Rect(board.bottomleft, (self.centre.width, STOPS_HEIGHT))
        return self._beside_the_list(board), stops, Rect(board.topright, (_SIDE, board.height))

    def _beside_the_list(self, area: Rect) -> Rect:
        return Rect(
            area.left + self.list_width, area.top, area.width - self.list_width, area.height
        )

    def pack_list(self, board: Rect) -> Rect:
        return Rect(self.centre.topleft, (self.list_width, board.height))
