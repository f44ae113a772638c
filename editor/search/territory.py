"""The game without the walking.

Cleared ground is connected and free to cross, so where only health matters, a state needs no
position: a move is "take a site at the edge of what is cleared". Three reductions keep the
states few, and tests/search/test_proofs.py checks each against brute force:

- Unexplored parts that hold nothing wanted are forgotten.
- An enemy that guards nothing wanted is left alone.
- A potion that guards nothing is a *spare potion*. Those are all alike, and one is drunk only
  when the next fight would be fatal, which is never worse than drinking it sooner.
"""

from collections.abc import Iterator
from typing import NamedTuple

from editor.game.tiles import Tile
from editor.search.budget import Budget
from editor.search.dungeon import HEALING, Dungeon, bits

DRINK = -1
"""In a plan, this stands for drinking any spare potion."""
_CACHED_BYTES = 40_000_000


class Territory(NamedTuple):
    edge: int
    """Sites that can be walked to and are worth taking."""
    beyond: int
    """Sites that can't be walked to yet, and may still matter."""
    health: int
    spare_potions: int
    kills: int
    steps: tuple[int, ...] = ()
    before: "Territory | None" = None

    @property
    def key(self) -> tuple[int, int, int, int]:
        """Returns the fields that decide what can happen next."""
        return self.edge, self.beyond, self.health, self.spare_potions

    @property
    def strength(self) -> int:
        return self.health + HEALING * self.spare_potions

    def plan(self) -> list[int]:
        """Returns the sites taken, in order."""
        steps: list[int] = []
        state: Territory | None = self
        while state:
            steps += reversed(state.steps)
            state = state.before
        return steps[::-1]


class TerritoryMoves:
    """The moves between territories, for a hero who is after the sites in `wanted`."""

    def __init__(self, budget: Budget, dungeon: Dungeon, wanted: int) -> None:
        self._budget = budget
        self._dungeon = dungeon
        self._wanted = wanted
        self._after_drinking = dungeon.health_table[Tile.POTION]
        self._surveys: dict[int, tuple[int, int]] = {}
        self._most_surveys = _CACHED_BYTES // (200 + len(dungeon.sites) // 2)
        self._step_cost = 2 + len(dungeon.sites) // 500

    def first(self) -> Territory:
        edge = self._dungeon.rooms[0][1]
        beyond = (1 << len(self._dungeon.sites)) - 1 & ~edge
        return self._tidied(Territory(edge, beyond, self._dungeon.health, 0, 0))

    def successors(self, state: Territory, among: int = -1) -> Iterator[Territory]:
        """Yields the territories one site larger, but never by the exit, which ends the game."""
        for site in bits(state.edge & among & ~1):
            if taken := self.take(state, site):
                yield taken

    def take(self, state: Territory, site: int) -> Territory | None:
        """Returns the territory with this site taken, or None if the hero would not survive it."""
        dungeon = self._dungeon
        self._budget.spend(self._step_cost)
        health_after, health, drunk = dungeon.health_after[site], state.health, 0
        while health_after[health] < dungeon.lowest_health:
            if drunk == state.spare_potions or self._after_drinking[health] == health:
                return None
            health, drunk = self._after_drinking[health], drunk + 1
        opened = dungeon.opens[site] & state.beyond
        return self._tidied(
            Territory(
                state.edge ^ 1 << site | opened,
                state.beyond ^ opened,
                health_after[health],
                state.spare_potions - drunk,
                state.kills + (dungeon.change[site] < 0),
                (*[DRINK] * drunk, site),
                state,
            )
        )

    def _tidied(self, state: Territory) -> Territory:
        beyond, guards = self._surveys.get(state.beyond) or self._survey(state.beyond)
        idle = state.edge & ~guards & ~self._wanted & ~1
        spare_potions = state.spare_potions + (idle & self._dungeon.potions).bit_count()
        return Territory(state.edge ^ idle, beyond, state.health, spare_potions, *state[4:])

    def _survey(self, beyond: int) -> tuple[int, int]:
        """Returns the part of `beyond` that leads to something wanted, and its entrances."""
        opens = self._dungeon.opens
        matters = fresh = beyond & (self._wanted | self._dungeon.potions)
        guards = 0
        while fresh:
            for site in bits(fresh):
                guards |= opens[site]
            fresh = guards & beyond & ~matters & ~1
            matters |= fresh
        self._budget.spend(matters.bit_count() // 4)
        if len(self._surveys) > self._most_surveys:
            self._surveys.clear()
        self._surveys[beyond] = matters, guards
        return matters, guards
