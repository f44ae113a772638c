"""Keeps a lesson step's temporary tiles apart from the level's own while the user edits.

An edit is made to the shown level, which has both. Wherever one of the step's tiles still
stands afterwards, the level's own tile is put back beneath it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from editor.game import transforms
from editor.game.grid import Cell
from editor.game.level import Level
from editor.game.tiles import UNIQUE, Tile


@dataclass(frozen=True, slots=True)
class Staging:
    shown: Level
    own: Level
    covered: dict[Cell, tuple[Tile, Tile]]
    """This maps each cell that the step has set to the step's tile and the level's own."""

    @classmethod
    def of(cls, shown: Level, own: Level) -> "Staging":
        pairs = {cell: (shown.grid[cell], own.grid[cell]) for cell in own.grid.cells()}
        return cls(shown, own, {cell: pair for cell, pair in pairs.items() if pair[0] != pair[1]})

    def after(self, edited: Level, label: str) -> "Staging":
        """Returns both levels after an edit of the shown one. `label` is its name in Undo."""
        for transform in _whole_level_transforms(edited, label):
            if transform(self.shown) == edited:
                return Staging.of(edited, transform(self.own))
        if edited.grid.size != self.shown.grid.size:
            return Staging.of(edited, edited)  # It is another level altogether.
        moves = self._moves(edited, label)
        covered = {cell: pair for cell, pair in self.covered.items() if cell not in moves}
        covered |= {end: self.covered[start] for start, end in moves.items()}
        grid = edited.grid
        beneath = {cell: own for cell, (tile, own) in covered.items() if grid[cell] == tile}
        # A player or an exit that the user has just placed replaces the one that the step hid.
        placed = {grid[cell] for cell in grid.find(*UNIQUE) if cell not in beneath}
        placed &= {tile for tile in UNIQUE if self.own.grid.count(tile) == 1}
        beneath = {cell: Tile.EMPTY if own in placed else own for cell, own in beneath.items()}
        return Staging(edited, replace(edited, grid=grid.painted(beneath)), covered)

    def _moves(self, edited: Level, label: str) -> dict[Cell, Cell]:
        """Returns where a drag, or a moved or turned selection, has taken the step's tiles.

        Tiles of one kind keep their order in a move, and take the turn's order in a turn.
        """
        if not (label.startswith("move") or label in transforms.TURNS):
            return {}
        before, after = self.shown.grid, edited.grid
        changed = sorted(cell for cell in before.cells() if before[cell] != after[cell])
        turn = transforms.TURNS.get(label, lambda cell, _: cell)
        origins = sorted(changed, key=lambda cell: turn(cell, before.size))
        moves: dict[Cell, Cell] = {}
        for tile in Tile:
            left = [cell for cell in origins if before[cell] == tile]
            reached = [cell for cell in changed if after[cell] == tile]
            if tile is not Tile.EMPTY or label in transforms.TURNS:  # A move leaves new floor.
                moves |= zip(left, reached, strict=False)
        return {
            cell: moves[cell]
            for cell, (tile, _) in self.covered.items()
            if cell in moves and before[cell] == tile
        }


def _whole_level_transforms(edited: Level, label: str) -> Iterator[Callable[[Level], Level]]:
    if label in transforms.TURNS:
        yield partial(transforms.turned, turn=label)
    elif label.startswith("swap"):
        yield transforms.swapped
    elif label == "change of variant":
        for x, y in product(range(3), repeat=2):
            yield partial(transforms.with_variant, variant=edited.variant, anchor=(x, y))
