"""A sensible guesser, and the chance that it wins. Difficulty is estimated from that chance.

The guesser plays on territories, so distances and directions mean nothing to it. A *choice* is a
potion that blocks a passage, or all the fights as far as the next potion or fork. It picks among
its choices at random, and leans as a player does who doesn't plan: towards the way of least
damage, towards potions, and onwards rather than back. Some line of choices wins every level that
can be won.

The chance is summed over all lines, one choice at a time. It is exact unless so many lines are
open at once that only the likeliest can be followed. Those then stand for the rest.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from editor.game.tiles import MAX_HEALTH
from editor.search.budget import Budget
from editor.search.dungeon import HEALING, Dungeon, bits
from editor.search.survival import can_last, damage_left
from editor.search.territory import DRINK, Territory, TerritoryMoves

# Each of these multiplies the weight of a choice.
_PER_POTION = 1.4
_FATAL = 0.4
_ONE_FIGHT_ONLY = 0.25
_ONWARD_AT_A_FORK = 3
_ONWARD_IN_A_CORRIDOR = 24

_REMEMBERS_POTION = 0.9
"""The chance of going back for a potion that the next fight can't be survived without."""
_BOLD_DAMAGE = 3
"""A player who looks for potions only when hurt never has this much health to spend on one."""
_NARROWEST_BEAM = 100
"""The lines that are followed at once may have this many choices between them."""
_NEGLIGIBLE = 1e-4
"""Lines are dropped once they could add no more than this share to the chance."""


class SiteChoice(NamedTuple):
    site: int
    """The first site that it takes."""
    plan: tuple[int, ...]
    after: Territory | None
    """None if the hero dies on the way."""
    opened: int
    """The sites by which the hero would go onwards."""
    extra_damage: int
    """What it costs beyond keeping to the way of least damage."""
    weight: float


@dataclass(slots=True)
class Line:
    """Choices that lead from the start to a territory."""

    territory: Territory
    chance: float = 1
    choice: SiteChoice | None = None
    """The last choice."""
    before: "Line | None" = None

    def steps(self) -> list[tuple["Line", SiteChoice]]:
        """Returns each choice in order, with the line as it was before."""
        steps, line = [], self
        while line.before and line.choice:
            steps.append((line.before, line.choice))
            line = line.before
        return steps[::-1]


class Guesser:
    """Plays a dungeon whose exit isn't walled off. Every method may raise Spent."""

    def __init__(self, budget: Budget, dungeon: Dungeon) -> None:
        self._budget, self._dungeon = budget, dungeon
        self._moves = TerritoryMoves(budget, dungeon, 1)
        self._start = self._moves.first()
        self._damage_left = damage_left(dungeon)
        self._choices: dict[tuple[int, ...], list[SiteChoice]] = {}

    def chance_to_win(self) -> tuple[float, Line | None]:
        """Returns the chance and the likeliest winning line, or 0 and None if there is no win."""
        beam = _NARROWEST_BEAM
        while True:
            chance, likeliest, exact = self._follow_lines(beam)
            if likeliest or exact:
                return chance, likeliest
            beam *= 4

    def odds(self, line: Line) -> list[tuple[SiteChoice, float]]:
        """Returns each choice at the end of the line, with the chance that it is picked."""
        opened = line.choice.opened if line.choice else 0
        onward = _ONWARD_IN_A_CORRIDOR if opened.bit_count() == 1 else _ONWARD_AT_A_FORK
        choices = self._choices_at(line.territory)
        self._budget.spend(len(choices))
        # Enemies that stand abreast lead to the same place, and count as one choice.
        best: dict[object, tuple[SiteChoice, float]] = {}
        for choice in choices:
            weight = choice.weight * (onward if choice.after and opened >> choice.site & 1 else 1)
            outcome = choice.after and choice.after.key, choice.opened
            if outcome not in best or weight > best[outcome][1]:
                best[outcome] = choice, weight
        total = sum(weight for _, weight in best.values())
        return [(choice, weight / total) for choice, weight in best.values()]

    def needs_bold_choice(self) -> bool:
        """Returns whether every win leaves the way of least damage for three damage at once."""
        stack, seen = [self._start], set()
        while stack:
            territory = stack.pop()
            if territory.edge & 1:
                return False
            for choice in self._choices_at(territory):
                after = choice.after
                if after and choice.extra_damage < _BOLD_DAMAGE and after.key not in seen:
                    seen.add(after.key)
                    if self._may_win(after):
                        stack.append(after)
        return True

    def _follow_lines(self, beam: int) -> tuple[float, Line | None, bool]:
        """Returns the chance to win, the likeliest win, and whether every line was followed."""
        won, likeliest, exact = 0.0, None, True
        layer = [(1.0, Line(self._start))]
        while sum(mass for mass, _ in layer) > won * _NEGLIGIBLE:
            playing = []
            for mass, line in layer:
                if not line.territory.edge & 1:
                    playing.append((mass, line))
                    continue
                won += mass
                if not likeliest or line.chance > likeliest.chance:
                    likeliest = line
            kept = _likeliest(playing, beam)
            exact &= len(kept) == len(playing)
            layer = self._one_choice_on(kept)
        return won, likeliest, exact

    def _one_choice_on(self, layer: list[tuple[float, Line]]) -> list[tuple[float, Line]]:
        """Lines that meet are merged: their chances add up, and the likelier stands for both."""
        ahead: dict[tuple[int, ...], tuple[float, Line]] = {}
        for mass, line in layer:
            for choice, chance in self.odds(line):
                if not (choice.after and self._may_win(choice.after)):
                    continue
                chance *= _REMEMBERS_POTION ** choice.plan.count(DRINK)
                longer = Line(choice.after, line.chance * chance, choice, line)
                key = (*choice.after.key, choice.opened)
                so_far, rival = ahead.get(key, (0.0, longer))
                ahead[key] = so_far + mass * chance, max(rival, longer, key=lambda it: it.chance)
        return list(ahead.values())

    def _may_win(self, territory: Territory) -> bool:
        return can_last(self._dungeon, territory, self._damage_left(territory.edge))

    def _choices_at(self, territory: Territory) -> list[SiteChoice]:
        key = territory.key
        if key not in self._choices:
            sites = bits(territory.edge)
            self._choices[key] = [c for site in sites for c in self._choices_from(territory, site)]
        return self._choices[key]

    def _choices_from(self, start: Territory, first: int) -> Iterator[SiteChoice]:
        """Yields the choices that begin with the site: none if that alone would be fatal."""
        dungeon = self._dungeon
        if not (after := (first_taken := self._moves.take(start, first))):
            return
        territory, site, plan, damage = start, first, list[int](), 0
        while True:
            plan += after.steps if after else [site]
            damage += dungeon.damage[site]
            opened = dungeon.opens[site] & territory.beyond
            if not (after and self._is_corridor(territory, site, after)):
                break
            territory, site = after, opened.bit_length() - 1
            after = self._moves.take(territory, site)
        progress = max(0, self._damage_left(start.edge) - self._damage_left(opened))
        extra_damage = damage - progress
        weight = 2 ** (-(min(extra_damage, 6) ** 2) / 3)
        if not after:
            weight *= _FATAL
        elif dungeon.potions >> first & 1:
            weight *= _PER_POTION ** ((after.health - start.health) / HEALING)
        else:
            weight *= _PER_POTION ** min(3, (opened & dungeon.potions).bit_count())
        onward = opened & after.edge if after else opened
        yield SiteChoice(first, tuple(plan), after, onward, extra_damage, weight)
        # Breaking off can help only to make room for a potion that blocks a passage.
        blocking = start.edge & dungeon.potions
        if site != first and blocking and start.health > MAX_HEALTH - HEALING:
            weight *= _ONE_FIGHT_ONLY
            yield SiteChoice(first, first_taken.steps, first_taken, blocking, extra_damage, weight)

    def _is_corridor(self, before: Territory, site: int, after: Territory) -> bool:
        """Returns whether the site was a fight that led to one more fight, and to nothing else."""
        opened = self._dungeon.opens[site] & before.beyond
        return (
            opened.bit_count() == 1
            and not (opened | 1 << site) & (self._dungeon.potions | 1)
            and after.edge == before.edge ^ 1 << site | opened
        )


def _likeliest(layer: list[tuple[float, Line]], beam: int) -> list[tuple[float, Line]]:
    """Keeps the likeliest lines, until they have `beam` next sites between them.

    Each entry's chance includes the lines merged into it, and is scaled up to make good the rest.
    """
    if sum(line.territory.edge.bit_count() for _, line in layer) <= beam:
        return layer

    def rank(entry: tuple[float, Line]) -> tuple[float, ...]:
        # Nothing here depends on how sites are numbered, so turning the level changes nothing.
        edge, beyond, health, spare = entry[1].territory.key
        return float(f"{entry[0]:.9g}"), health, spare, edge.bit_count(), beyond.bit_count()

    kept = []
    for entry in sorted(layer, key=rank, reverse=True):
        kept.append(entry)
        if (beam := beam - entry[1].territory.edge.bit_count()) <= 0:
            break
    scale = sum(mass for mass, _ in layer) / sum(mass for mass, _ in kept)
    return [(mass * scale, line) for mass, line in kept]
