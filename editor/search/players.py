"""Model players, who decide by rules of thumb and so can lose a level that has a win.

They play on territories, so they go back for a potion in reach when a fight would be fatal.
"""

from random import Random
from typing import NamedTuple

from editor.search.budget import Budget
from editor.search.dungeon import HEALING, Dungeon, bits
from editor.search.survival import damage_left
from editor.search.territory import Territory, TerritoryMoves

_WON, _STUCK = 1_000_000.0, -1_000_000.0
_PROGRESS = 0.1
"""What a point of damage that is behind the hero is worth, beyond the health that it cost."""
_MISJUDGEMENT = 1.25
"""In health: enough to mistake a close choice now and then, and never a clear one."""
_WEIGHED_NOW, _WEIGHED_LATER = 5, 2
"""How many of the choices that look best are thought through."""

_Position = tuple[int, int, int, int]


class Game(NamedTuple):
    won: bool
    plan: list[int]
    """The sites taken, ending with the exit or with the fatal fight."""


class _Choice(NamedTuple):
    outlook: float
    after: Territory
    plan: list[int]


class Playground:
    """A dungeon whose exit isn't walled off, and what its players have worked out so far.

    Every method raises Spent when the budget runs out.
    """

    def __init__(self, budget: Budget, dungeon: Dungeon) -> None:
        self._budget = budget
        self._dungeon = dungeon
        self._conquest = TerritoryMoves(budget, dungeon, 1)
        self._first = self._conquest.first()
        self._damage_left = damage_left(dungeon)
        self._ranks = _careful_ranks(dungeon)
        self._choices: dict[_Position, list[_Choice]] = {}
        self._foreseen: dict[tuple[_Position, int], float] = {}

    def careful(self, chance: Random) -> Game:
        """Takes the way of least damage, and fights nothing off it."""
        return self._carefully(self._first, chance)

    def looking_ahead(self, depth: int, chance: Random) -> Game:
        """Makes the choice that leaves most health to spare `depth` choices later."""
        state, plan = self._first, list[int]()
        while not state.edge & 1 and (choices := self._choices_at(state)):
            choice = max(
                choices,
                key=lambda c: self._foresee(c, depth - 1) + _MISJUDGEMENT * chance.random(),
            )
            state = choice.after
            plan += choice.plan
        ending = self._carefully(state, chance)
        return Game(ending.won, plan + ending.plan)

    def _carefully(self, state: Territory, chance: Random) -> Game:
        plan: list[int] = []
        while not state.edge & 1:
            best = next(those for rank in self._ranks if (those := rank & state.edge))
            self._budget.spend(state.edge.bit_count() // 16)
            site = _any_of(best, chance)
            after = self._conquest.take(state, site)
            if not after and (potions := state.edge & self._dungeon.potions):
                after = self._conquest.take(state, _any_of(potions, chance))
            if not after:
                return Game(False, [*plan, site])
            plan += after.steps
            state = after
        return Game(True, [*plan, 0])

    def _foresee(self, choice: _Choice, depth: int) -> float:
        if not depth or choice.outlook == _WON:
            return choice.outlook
        key = choice.after[:4], depth
        if key not in self._foreseen:
            self._budget.spend()
            later = self._choices_at(choice.after)[:_WEIGHED_LATER]
            self._foreseen[key] = max((self._foresee(c, depth - 1) for c in later), default=_STUCK)
        return self._foreseen[key]

    def _choices_at(self, state: Territory) -> list[_Choice]:
        """The best-looking first."""
        key = state[:4]
        if key not in self._choices:
            choices = [c for site in bits(state.edge) if (c := self._choice(state, site))]
            choices.sort(key=lambda choice: -choice.outlook)
            self._choices[key] = choices[:_WEIGHED_NOW]
        return self._choices[key]

    def _choice(self, state: Territory, site: int) -> _Choice | None:
        """Takes the site, and fights on as far as the next potion or fork. None if fatal."""
        plan: list[int] = []
        while after := self._conquest.take(state, site):
            plan += after.steps
            opened = self._dungeon.opens[site] & state.beyond
            if opened.bit_count() != 1 or not opened & after.edge & ~self._dungeon.potions & ~1:
                return _Choice(self._outlook(after), after, plan)
            state, site = after, opened.bit_length() - 1
        return None

    def _outlook(self, state: Territory) -> float:
        """The health that would be left at the exit, counting only the potions in reach."""
        if state.edge & 1:
            return _WON
        in_reach = (state.edge & self._dungeon.potions).bit_count()
        strength = state.strength + HEALING * in_reach
        return strength - (1 + _PROGRESS) * self._damage_left(state.edge)


def _any_of(sites: int, chance: Random) -> int:
    # Only random() is promised to give the same numbers in every version of Python.
    return list(bits(sites))[int(chance.random() * sites.bit_count())]


def _careful_ranks(dungeon: Dungeon) -> list[int]:
    """Sets of sites, by the damage from there to the exit. A potion is left unless in the way."""
    scale = len(dungeon.sites) + 1
    costs = dungeon.costs_to(0, [hurt * scale + 1 for hurt in dungeon.damage])
    ranks: dict[int, int] = {}
    for site, cost in enumerate(costs):
        rank = cost if dungeon.potions >> site & 1 else cost - cost % scale
        ranks[rank] = ranks.get(rank, 0) | 1 << site
    return [ranks[rank] for rank in sorted(ranks)]
