"""What the board shows while the pointer is on a line of the panel."""

from collections.abc import Callable
from dataclasses import dataclass

from editor.drawing import marks
from editor.drawing.camera import View
from editor.drawing.legend import Key, route_key
from editor.drawing.painter import Painter
from editor.drawing.scene import draw_run
from editor.game.grid import Cell
from editor.game.rules import Run


@dataclass(frozen=True, slots=True)
class Spotlight:
    cells: tuple[Cell, ...] = ()
    run: Run | None = None
    """Takes the overlay's place."""
    label: str = ""
    lost_at: Cell | None = None
    draw: Callable[[Painter, View], list[Key]] | None = None
    """It draws in the overlay's place, and returns the legend."""
    note: str = ""
    """The legend says this of the cell where the game is lost."""

    def draw_run(self, painter: Painter, view: View) -> list[Key]:
        assert self.run
        theme = painter.theme
        keys = [route_key(self.run, theme.route, self.label), *draw_run(painter, view, self.run)]
        if self.lost_at:
            marks.outline(painter, view, [self.lost_at], theme.danger)
            keys.append(Key("outline", theme.danger, "no win is left after this"))
            keys += [Key("none", theme.danger, self.note)] if self.note else []
        return keys

    def draw_cells(self, painter: Painter, view: View) -> None:
        marks.tint(painter, view, self.cells, painter.theme.on_board, 50)
        marks.outline(painter, view, self.cells, painter.theme.on_board)
