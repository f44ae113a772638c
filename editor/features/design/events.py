"""What the hero meets, in order. It is chosen first, since diversity is mostly about it."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from editor.benchmark.diversity import LETTERS, difference, likeness
from editor.benchmark.scores import bands
from editor.features.design.effort import is_large
from editor.game.errors import InputError
from editor.game.health import health_table
from editor.game.level import Targets
from editor.game.pulse import Pulse
from editor.game.tiles import HEALTH_CHANGE, MAX_HEALTH, Tile
from editor.game.variants import Variant
from editor.game.words import counted

FIGHTS = "12"
TILES = {letter: tile for tile, letter in LETTERS.items()}
CHANGES = {letter: HEALTH_CHANGE.get(tile, 0) for letter, tile in TILES.items()}
_HEALING = HEALTH_CHANGE[Tile.POTION]
_AFTER = {letter: health_table()[tile] for letter, tile in TILES.items()}
_TILES_DIFFERING = 0.58  # Two unrelated levels usually differ in a larger share of tiles.
_STALE_AFTER = 120
_LONG_SEQUENCE = 100  # Past this many events fewer sequences are tried, as each takes so long.

# A events drinks until its next fight can be survived, and its cheapest kill is a goblin.
assert _AFTER["2"][MAX_HEALTH], "a hero at full health must survive an ogre"
assert HEALTH_CHANGE[Tile.GOBLIN] >= HEALTH_CHANGE[Tile.OGRE], (
    "a goblin must not hurt more than an ogre"
)


@cache
def least_events(kills: int) -> int:
    """Goblins, and just enough potions to live through them."""
    health, potions = MAX_HEALTH, 0
    for _ in range(kills):
        while not _AFTER["1"][health]:
            health, potions = _AFTER["p"][health], potions + 1
        health = _AFTER["1"][health]
    return kills + potions


def healths(events: Iterable[str], health: int = MAX_HEALTH) -> Iterator[int]:
    """Yields the health before each event, and after the last."""
    yield health
    for letter in events:
        yield (health := _AFTER[letter][health])


def survivable(events: Iterable[str]) -> bool:
    return all(healths(events))


def healths_needed(events: str) -> list[int]:
    """Returns the least health that survives the rest, from each event and from the end."""
    needed = [1]
    for letter in reversed(events):
        needed.append(max(1, bisect_left(_AFTER[letter], needed[-1])))
    return needed[::-1]


def spills(events: str) -> bool:
    """Returns whether the events include a potion at full health."""
    return ("p", MAX_HEALTH) in zip(events, healths(events), strict=False)


@dataclass(frozen=True, slots=True)
class PathSpec:
    """Holds the bounds that a main path and its events must keep to."""

    kills: int
    treasures: range
    lengths: range
    """Lengths count positions, including the start and the exit."""
    most_events: int
    impossible: str = ""
    """Why the targets can't be hit. The ranges are then the nearest that can."""


def path_spec_for(variant: Variant, targets: Targets | None) -> PathSpec:
    area, needed = variant.area, least_events(variant.enemies)
    most = area // 2 - 2
    if needed > most:
        raise InputError(
            f"{counted(variant.enemies, 'kill')} take {needed} enemies and potions, but half of "
            f"the tiles must stay solid or empty, which leaves room for {max(0, most)}"
        )
    if not targets:
        low = max(needed + 2, min(area * 2 // 7, 2 * needed + 2), area // 6)
        lengths = range(low, max(low, min(area * 3 // 8, low + area // 6)) + 1)
        treasure = 2 + area // 40
        if is_large(area):
            across = variant.width + variant.height
            low = max(needed + 2, min(low, across))
            lengths = range(low, max(low, min(lengths[-1], 2 * across + needed)) + 1)
            treasure = min(treasure, across // 4)
        treasures = range(min(most - needed, lengths[-1] - 2 - needed, treasure) + 1)
        return PathSpec(variant.enemies, treasures, lengths, most)
    treasures, lengths = (band.whole_values for band in bands(targets, variant).values())
    reason = ""
    if needed + treasures[0] > most:
        reason = (
            f"Half of the tiles must stay solid or empty, "
            f"which leaves room for {most - needed} treasure."
        )
    elif needed + treasures[0] + 2 > lengths[-1]:
        reason = (
            f"{counted(variant.enemies, 'kill')}, their potions and {treasures[0]} treasure need a "
            f"length of {needed + treasures[0] + 2}, and the target allows {lengths[-1]}."
        )
    longest = max(lengths[-1], needed + 2)
    spare = min(most, longest - 2) - needed
    treasures = range(min(treasures[0], spare), min(treasures[-1], spare) + 1)
    shortest = max(lengths[0], needed + treasures[0] + 2)
    return PathSpec(
        variant.enemies, treasures, range(shortest, longest + 1), min(most, longest - 2), reason
    )


class EventPlanner:
    """Draws sequences at random, then varies the best until no earlier one is like it."""

    def __init__(
        self,
        chance: Random,
        spec: PathSpec,
        earlier: Sequence[str],
        threshold: float,
        pulse: Pulse,
        suits: Callable[[str], bool] = lambda _: True,
    ) -> None:
        self._suits, self._pulse = suits, pulse
        self._chance, self._spec, self._threshold = chance, spec, threshold
        self._earlier = list(earlier)
        self._room = min(spec.most_events, spec.lengths[-1] - 2)
        self.comparisons = 0
        self.variety = 0.25 + len(earlier) / 30
        """This is low, for few items, unless there are many levels to differ from."""
        self.gentle_kills = 0
        """How many of the first fights are goblins, with a potion as soon as all of it heals.

        The benchmark's solver goes back over its way after every wound, the farther the worse.
        """

    def plan(self, effort: int) -> str:
        """Returns events unlike the earlier levels'. `effort` counts comparisons, and not time."""
        limit = self.comparisons + effort
        best, least = "", math.inf
        current, level, stale, tried = "", math.inf, 0, set()
        count = least_events(self._spec.kills) + self._spec.treasures[0]
        for attempt in range(effort // (1 + (count // _LONG_SEQUENCE) ** 2)):
            if not attempt % 16:
                self._pulse()
            fresh = attempt < 30 or attempt % 8 == 0 or level == math.inf
            events = (
                self._draw(min(1, self.variety + attempt / 120)) if fresh else self._vary(current)
            )
            if events in tried or not self._fits(events):
                continue
            tried.add(events)
            excess = self._excess(events, level)
            stale = 0 if excess < level else stale + 1
            if excess <= level:
                current, level = events, excess
            if excess < least:
                best, least = events, excess
            if stale > _STALE_AFTER:  # This is a local optimum, so start afresh.
                level = math.inf
            if not least or self.comparisons > limit:
                break
        return best or self._draw(0)

    def gentlest(self) -> str:
        """Returns the events that the benchmark's solver gets through soonest."""
        self.gentle_kills = self._spec.kills
        return self._draw(0)

    def _excess(self, events: str, enough: float) -> float:
        total = 0.0
        for index, other in enumerate(self._earlier):
            self.comparisons += 1
            alike = likeness(events, other)
            if difference(alike + 0.15, _TILES_DIFFERING) < self._threshold:
                self.comparisons += 1
                alike = max(alike, likeness(other, events))
            if (short := self._threshold - difference(alike, _TILES_DIFFERING)) > 0:
                total += 0.03 + short
                # A level that is like this try is likely to be like the next one.
                self._earlier.insert(0, self._earlier.pop(index))
                if total > enough:
                    break
        return total

    def _fits(self, events: str) -> bool:
        kills = events.count("1") + events.count("2")
        enough = kills >= self._spec.kills and events.count("$") in self._spec.treasures
        return enough and len(events) <= self._room and survivable(events) and self._suits(events)

    def _draw(self, variety: float) -> str:
        """Returns random events. Less `variety` means fewer ogres, potions and treasure."""
        chance, spec, plain = self._chance, self._spec, not variety
        spare = self._room - least_events(spec.kills) - spec.treasures[0]
        boldness = min(1, spare / (spec.kills + 2)) * variety
        ogres, thirst = (0.15 + 0.85 * chance.random()) * boldness, chance.random() * boldness
        fights, health = "", MAX_HEALTH
        for kill in range(spec.kills + int(chance.random() ** 2 * 4 * boldness)):
            gentle = kill < self.gentle_kills
            foe = "2" if not gentle and chance.random() < ogres else "1"
            while not _AFTER[foe][health] or (
                _AFTER["p"][health] == health + _HEALING
                and (gentle or (not plain and chance.random() < 0.2 + variety / 10 + thirst / 2))
            ):
                fights, health = fights + "p", _AFTER["p"][health]
            fights, health = fights + foe, _AFTER[foe][health]
        extra = int(chance.random() * boldness * len(spec.treasures) / (1 + self.gentle_kills / 8))
        slots = [*fights, ""]
        hoards = [chance.randrange(len(slots)) for _ in range(chance.randint(1, 8))]
        for _ in range(spec.treasures[0] + extra):
            at = chance.choice(hoards)
            slots[at] = "$" + slots[at]
        return "".join(slots)

    def _vary(self, events: str) -> str:
        chance = self._chance
        start = chance.randrange(len(events) + 1)
        end = start + chance.choice((0, 1, 1, 2, 3))
        piece, rest = events[start:end], events[:start] + events[end:]
        if chance.random() < 0.5:
            at = chance.randrange(len(rest) + 1)
            return rest[:at] + piece + rest[at:]
        return rest[:start] + "".join(chance.choices("12p$", k=chance.randint(0, 2))) + rest[start:]
