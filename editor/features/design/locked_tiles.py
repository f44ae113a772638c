"""Building around a designer's locked tiles, and keeping the intentions."""

import math
from dataclasses import replace

from editor.analysis.benchmark_score import score_level
from editor.analysis.intentions import Checked
from editor.analysis.rule_check import rules_hold
from editor.features.design import tidying
from editor.features.design.bitboard import Bitboard
from editor.features.design.intentions import IntentionGuard
from editor.features.design.main_path import MainPath
from editor.features.design.measurements import Measurements
from editor.features.design.repairing.obstacles import why_impossible
from editor.features.design.repairing.search import first_repair
from editor.features.design.steps import StepBudget
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.pulse import Pulse
from editor.game.rules import replay
from editor.game.terrain import Terrain
from editor.game.tiles import UNIQUE, Tile
from editor.game.variants import Variant
from editor.game.words import counted
from editor.search.budget import Budget, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win
from editor.search.walking import cheapest_walk

_STEPS, _STEPS_TO_MEND = 30_000, 100_000
_MOST_OBJECTIONS = 16
"""The generator gives up once the intentions have ruled out this many levels, and passed none."""


class LockedTiles:
    """The locked tiles and pinned items of a level, or with no level, none."""

    def __init__(self, variant: Variant, level: Level | None) -> None:
        """Takes the tiles that a generated level must keep.

        Raises InputError where the locks are known to leave no passing level.
        """
        self._variant, self._level = variant, level
        self._intentions = IntentionGuard(level) if level and level.intentions else None
        self._objections, self._once_kept = 0, False
        self._objection = ""
        """This says how the latest level that passed both verdicts lost an intention."""
        self._own_locks = level.locks if level else frozenset()
        self.locks = self._own_locks.union(self._intentions.pinned if self._intentions else ())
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
        sound = rules_hold(grid, self._variant.enemies, Budget(steps=_STEPS, pulse=pulse))
        if not mending or (sound and not self._lost(grid, pulse)):
            return grid if sound else None
        measurements = Measurements(Level(grid, self._variant, locks=self.locks), self._intentions)
        mended = first_repair(measurements, StepBudget(_STEPS_TO_MEND, pulse))
        if sound and not mended and score_level(grid, self._variant, pulse).passes:
            self.keeps_intentions(grid, pulse)  # This notes the objection.
        return mended

    def _lost(self, grid: Grid, pulse: Pulse) -> list[Checked]:
        return self._intentions.lost(grid, StepBudget(math.inf, pulse)) if self._intentions else []

    def keeps_intentions(self, passing: Grid, pulse: Pulse) -> bool:
        """Returns whether a grid that passes both verdicts is proven to lose no intention.

        Raises InputError once that seems hopeless.
        """
        if (lost := self._lost(passing, pulse)) and self._intentions:
            self._objection = self._intentions.objection(lost)
            self._objections += 1
        self._once_kept |= not lost
        if self._objections >= _MOST_OBJECTIONS and not self._once_kept:
            raise InputError(self.why_none_was_found())
        return not lost

    def own_route(self, pulse: Pulse) -> Grid | None:
        """Returns the level cut down to its shortest win and to what its locks and traps need.

        Only walls are added, which break no intention. A level without any gets None.
        """
        if not (self._level and self._intentions):
            return None
        grid, budget = self._level.grid, StepBudget(_STEPS_TO_MEND, pulse)
        if not (grid.has_ends and isinstance(win := shortest_win(budget, Dungeon(grid)), Won)):
            return None
        traps = self._intentions.ground_of_traps(grid, StepBudget(math.inf, pulse))
        ground, terrain = {*replay(grid, win.route).path, *traps}, Terrain(grid)
        goals = set(map(terrain.place, ground))
        for cell in sorted(self.locks - ground):
            if grid[cell] and terrain.place(cell) not in goals:
                goals.update(cheapest_walk(terrain, [terrain.place(cell)], goals, terrain.tiles))
        spare = set(grid.cells()) - set(map(terrain.cell, goals)) - self.locks
        return grid.painted(dict.fromkeys(spare, Tile.SOLID))

    def why_none_was_found(self) -> str:
        if self._objection:
            return (
                "no level was found that keeps the intentions; one passes both verdicts, but it "
                f"{self._objection}. Lock more of the tiles that they depend on, or unpin them"
            )
        if not self.locks:
            return "no passing level was found; the solver's budget may be too small"
        kept = counted(len(self._own_locks), "locked tile")
        if pinned := self.locks - self._own_locks:
            kept += f" and {counted(len(pinned), 'pinned item')}"
        return (
            f"no passing level was found around the {kept}; "
            f"they may leave no room for a way with {counted(self._variant.enemies, 'kill')}, "
            "or hold a way round it"
        )
