"""New levels, in batches.

All effort is counted in steps, never seconds, so a seed gives the same levels on any machine.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from editor.analysis.difficulty import difficulty, range_of
from editor.benchmark.diversity import Signature
from editor.benchmark.scores import target_ranges
from editor.features.design.builder import Builder
from editor.features.design.difficulties import DIFFICULTIES
from editor.features.design.events import least_events, path_spec_for
from editor.features.design.locked_tiles import LockedTiles
from editor.features.design.puzzles import PuzzleBuilder
from editor.features.design.styles import STYLES
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Level, Targets
from editor.game.pulse import Pulse, keep_going
from editor.game.variants import Variant

MOST_LEVELS = 10_000


@dataclass(frozen=True, slots=True)
class Order:
    variant: Variant
    count: int = 1
    treasures: int | None = None
    length: int | None = None
    sample_targets: bool = False
    """Draw each level's targets as the benchmark draws its controls."""
    style: str | None = None
    seed: int = 0
    difficulty: str | None = None
    """With none, a level need only pass, which is quicker and hits more targets."""
    around: Level | None = None
    """Its locked tiles and its intentions are in every level made."""

    def targets(self, chance: Random) -> Targets | None:
        """Returns a level's targets. If only one was ordered, the other is a usual figure."""
        if self.sample_targets:
            return _sampled(chance, self.variant)
        if self.treasures is None and self.length is None:
            return None
        usual = path_spec_for(self.variant, None)
        treasures = chance.choice(usual.treasures) if self.treasures is None else self.treasures
        roomy = max(chance.choice(usual.lengths), least_events(usual.kills) + treasures + 2)
        return Targets(treasures, roomy if self.length is None else self.length)


@dataclass(frozen=True, slots=True)
class Generated:
    """Holds a generated level, which passes both verdicts, and how well it meets the order."""

    level: Level
    miss: str
    """This says how the level misses its targets or its difficulty, and is otherwise empty."""
    distinct: bool
    """This is true if the level differs enough from every earlier one in the batch."""


def generate(order: Order, pulse: Pulse = keep_going) -> Iterator[Generated]:
    """Yields the levels of an order, one at a time.

    Raises InputError for a variant in which no passing level can be made.
    """
    earlier: list[Signature] = []
    locked = LockedTiles(order.variant, order.around)
    own_route: Grid | None = None
    for index in range(order.count):
        chance = Random(f"{order.seed}/{index}")
        targets = order.targets(chance)
        style = order.style or chance.choice(list(STYLES))
        given = chance, order.variant, targets, STYLES[style], earlier, locked, pulse
        builder = (
            PuzzleBuilder(*given, DIFFICULTIES[order.difficulty])
            if order.difficulty
            else Builder(*given)
        )
        if not own_route:
            try:
                score = builder.build()
            except InputError:
                if not (own_route := locked.own_route(pulse)):
                    raise
        if own_route:
            score = (builder := Builder(*given)).build_on(own_route)
        notes = _own_route_notes(order, score.grid, pulse) if own_route else []
        miss, distinct = " ".join(notes + builder.misses(score)), builder.merits(score)[1]
        if distinct:
            earlier.append(Signature.of(score.grid, score.info))
        name = f"{style.title()} {order.seed}-{index + 1}"
        level = Level(score.grid, order.variant, name, miss, targets)
        if around := order.around:
            level = replace(level, locks=around.locks, intentions=around.intentions)
        yield Generated(level, miss, distinct)


def _own_route_notes(order: Order, grid: Grid, pulse: Pulse) -> list[str]:
    notes = ["Keeps the level's own route, since no new one was found for its intentions."]
    if order.difficulty:
        estimate = difficulty(grid, pulse)
        if estimate is None or range_of(estimate) != order.difficulty:
            notes.append(DIFFICULTIES[order.difficulty].miss)
    return notes


def growing_batch(order: Order, pulse: Pulse = keep_going) -> Iterator[tuple[Generated, ...]]:
    batch: tuple[Generated, ...] = ()
    for generated in generate(order, pulse):
        yield (batch := (*batch, generated))


def _sampled(chance: Random, variant: Variant) -> Targets:
    treasures, lengths = target_ranges(variant).values()
    if not lengths:
        raise InputError(
            "the benchmark has no lengths to sample for this many enemies in this size"
        )
    return Targets(chance.choice(treasures), chance.choice(lengths))
