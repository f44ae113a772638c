"""The ground that can be reached alive, and the fights at its edge."""

from dataclasses import dataclass

from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse, keep_going
from editor.search.budget import Budget
from editor.search.dungeon import Dungeon, bits
from editor.search.survival import survivable_sites


@dataclass(frozen=True, slots=True)
class Reach:
    alive: tuple[Cell, ...]
    unreached: tuple[Cell, ...]
    fatal: tuple[Cell, ...]
    """Enemies that can be reached but never survived, the one most in the exit's way first."""
    complete: bool
    """Otherwise time ran out, and some of the unreached ground may be reachable."""


def reach(grid: Grid, seconds: float, pulse: Pulse = keep_going) -> Reach | None:
    """Finds what the hero can reach alive. Returns None unless there is one player and one exit."""
    if not grid.has_ends:
        return None
    dungeon = Dungeon(grid)
    taken, fatal, complete = survivable_sites(Budget(seconds, pulse=pulse), dungeon)
    places = [dungeon.sites[site] for site in bits(taken)]
    for index, (room, around) in enumerate(dungeon.rooms):
        if index == 0 or around & taken & ~1:
            places += room
    alive = frozenset(map(dungeon.terrain.cell, places))
    damage = dungeon.costs_to(0, dungeon.damage)
    blockers = sorted(bits(fatal), key=damage.__getitem__)
    return Reach(
        tuple(alive),
        tuple(cell for cell in grid.cells() if grid[cell] and cell not in alive),
        tuple(dungeon.terrain.cell(dungeon.sites[site]) for site in blockers),
        complete,
    )
