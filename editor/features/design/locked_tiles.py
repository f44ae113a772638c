"""Building around a designer's locked tiles."""

from dataclasses import replace

from editor.analysis.rule_check import rules_hold
from editor.features.design import tidying
from editor.features.design.bitboard import Bitboard
from editor.features.design.main_path import MainPath
from editor.features.design.repairing.obstacles import why_impossible
from editor.features.design.repairing.search import first_repair
from editor.features.design.steps import StepBudget
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.pulse import Pulse
from editor.game.tiles import UNIQUE, Tile
from editor.game.variants import Variant
from editor.game.words import counted
from editor.search.budget import Budget

_STEPS, _STEPS_TO_MEND = 30_000, 100_000


class LockedTiles:
    """The locked tiles of a level, or with no level, none."""

    def __init__(self, variant: Variant, level: Level | None) -> None:
        """Takes the tiles that a generated level must keep.

        Raises InputError where the locks are known to leave no passing level.
        """
        self._variant = variant
        self.locks = level.locks if level else frozenset()
        if level and not level.locks:
            raise InputError("the level has no locked tiles to generate around")
        if level and (reason := why_impossible(replace(level, variant=variant))):
            raise InputError(f"no level can keep the locked tiles. {reason.removesuffix('.')}")
        self._tiles = {cell: level.grid[cell] for cell in sorted(self.locks)} if level else {}
        board = Bitboard(*variant.size)
        locked = sum(map(board.bit, self.locks))
        floor = sum(board.bit(cell) for cell, tile in self._tiles.items() if tile)
        self.avoid = locked | board.grown(floor)
        """No path may be dug here, since the locked floor would lead round its fights."""
        ends = {tile: cell for cell, tile in self._tiles.items() if tile in UNIQUE}
        self._backwards = ends.keys() == {Tile.EXIT}
        end = ends.get(Tile.PLAYER) or ends.get(Tile.EXIT)
        room = board.flood(board.bit(end), floor) if end else 0
        self.doors = list(board.cells(board.grown(room) & ~locked))
        """A path must begin at one of these, if the player's or the exit's room is locked."""

    def oriented(self, main_path: MainPath) -> MainPath:
        """Reverses a path that was dug from the exit's room."""
        return (
            MainPath(main_path.path[::-1], main_path.in_corridor[::-1], main_path.dug)
            if self._backwards
            else main_path
        )

    def fitted(self, linear: Grid | None, mending: bool, pulse: Pulse) -> Grid | None:
        """Joins the locked tiles to a linear level. With `mending`, that level may be missing."""
        if not self.locks:
            return linear
        grid = (linear or Grid.filled(*self._variant.size, Tile.SOLID)).painted(self._tiles)
        grid = tidying.joined(tidying.with_one_of_each_end(grid, self.locks), self.locks)
        if rules_hold(grid, self._variant.enemies, Budget(steps=_STEPS, pulse=pulse)):
            return grid
        if not mending:
            return None
        level = Level(grid, self._variant, locks=self.locks)
        return first_repair(level, StepBudget(_STEPS_TO_MEND, pulse))

    def why_none_was_found(self) -> str:
        if not self.locks:
            return "no passing level was found; the solver's budget may be too small"
        return (
            f"no passing level was found around the {counted(len(self.locks), 'locked tile')}; "
            f"they may leave no room for a way with {counted(self._variant.enemies, 'kill')}, "
            "or hold a way round it"
        )
