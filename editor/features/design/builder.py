"""Builds one level: it plans the events, digs a main path to hold them, and adds additions."""

import contextlib
import math
from itertools import islice, pairwise
from random import Random

from editor.analysis.benchmark_score import BenchmarkScore, score_level
from editor.analysis.rule_check import rules_hold
from editor.benchmark.diversity import Signature, pair_diversity
from editor.benchmark.scores import passes
from editor.features.design.additions import ADDITIONS, Addition, Changes, Draft, spread_items
from editor.features.design.bitboard import Bitboard
from editor.features.design.effort import Effort, is_large
from editor.features.design.events import TILES, EventPlanner, PathSpec, least_events, path_spec_for
from editor.features.design.locked_tiles import LockedTiles
from editor.features.design.main_path import Digger, MainPath
from editor.features.design.masonry import MASONRY
from editor.features.design.placement import event_positions
from editor.features.design.puzzle_additions import first_choice
from editor.features.design.styles import Style
from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Targets
from editor.game.pulse import Pulse
from editor.game.tiles import ITEMS, Tile
from editor.game.variants import Variant
from editor.search.budget import Budget, Spent
from editor.search.dungeon import Dungeon

PROOF_STEPS = 200_000
COMPARISONS = 10_000
_ATTEMPTS = 60
_FIRST_CHOICE_TRIES = 4
_DIGGING_STEPS = 50_000
_FAILED_SOLVES = 9
"""Finding a main path, and adding additions, may each take the pops of this many failed solves."""


class Builder:
    def __init__(
        self,
        chance: Random,
        variant: Variant,
        targets: Targets | None,
        style: Style,
        earlier: list[Signature],
        locked: LockedTiles,
        pulse: Pulse,
    ) -> None:
        self._chance, self._variant, self._targets, self._style = chance, variant, targets, style
        self._earlier, self._locked, self._pulse = earlier, locked, Effort(variant, pulse)
        self._large = is_large(variant.area)
        self.spec = path_spec_for(variant, targets)
        self._board = Bitboard(*variant.size)
        self._pops = 0
        self._allowance = _FAILED_SOLVES * 4 * max(5000, variant.solver)

    def build(self) -> BenchmarkScore:
        score = self._way(self.spec)
        spec = self.spec
        if score and spec.impossible and not self.merits(score)[1]:
            # It misses anyway, so give it the room to be unlike the others.
            roomier = Targets(spec.treasures[0], spec.lengths[-1] + 4)
            score = self._way(path_spec_for(self._variant, roomier), COMPARISONS // 3) or score
        while not score:  # The targets ask too much, so settle for less and less.
            least = path_spec_for(self._variant, Targets(0, 0))
            if spec == least:
                raise InputError(self._locked.why_none_was_found())
            longest = 3 * sum(self._variant.size) if self._large else self._variant.area * 3 // 4
            eased = Targets(spec.treasures[0] * 2 // 3, min(spec.lengths[0], longest) * 2 // 3)
            spec = (
                eased_spec if (eased_spec := path_spec_for(self._variant, eased)) != spec else least
            )
            score = self._way(spec)
        return self._furnished(score)

    def build_on(self, grid: Grid) -> BenchmarkScore:
        """Adds side rooms to a given way. Raises InputError if that way doesn't pass."""
        if not (score := self._passing(grid)):
            raise InputError(self._locked.why_none_was_found())
        return self._furnished(score)

    def misses(self, score: BenchmarkScore) -> list[str]:
        """Returns a message for each thing that was ordered and that the level lacks."""
        if self.merits(score)[0]:
            return []
        return [
            f"Misses its targets, with {score.info['col_treasures']} treasure and a length of "
            f"{score.info['solution_length']}.",
            self.spec.impossible or "No nearer level was found.",
        ]

    def merits(self, score: BenchmarkScore) -> tuple[bool, bool]:
        """Returns whether the level hits its targets, and whether it is unlike all earlier ones."""
        own, threshold = Signature.of(score.grid, score.info), self._variant.diversity
        distinct = all(
            passes(pair_diversity(own, other, threshold))
            and passes(pair_diversity(other, own, threshold))
            for other in self._earlier
        )
        return not self._targets or passes(score.controlability(self._targets)), distinct

    def _passing(self, grid: Grid) -> BenchmarkScore | None:
        score = score_level(grid, self._variant, self._pulse)
        self._pops += sum(score.solution.pops) if score.solution else 0
        budget = Budget(steps=PROOF_STEPS, pulse=self._pulse)
        passing = score.passes and rules_hold(grid, self._variant.enemies, budget)
        return score if passing and self._locked.keeps_intentions(grid, self._pulse) else None

    def _way(self, spec: PathSpec, effort: int = COMPARISONS) -> BenchmarkScore | None:
        sequences = [signature.events for signature in self._earlier]
        planner = EventPlanner(self._chance, spec, sequences, self._variant.diversity, self._pulse)
        events, self._pops = planner.plan(effort), 0
        self._pulse.restart()
        best: tuple[tuple[bool, bool], BenchmarkScore] | None = None
        may_hit = spec is self.spec and not spec.impossible
        for attempt in range(_ATTEMPTS):
            self._pulse()
            caution = max(
                attempt / (_ATTEMPTS / 2), 2 * self._pops / self._allowance, 4 * self._pulse.used
            )
            if self._large and attempt and not best:
                planner.gentle_kills = round(spec.kills * min(1, caution))
                events = planner.plan(effort // 30) if caution < 1 else planner.gentlest()
            linear = self._linear_level(spec, events, min(1, caution))
            if linear and (score := self._passing(linear)):
                merits = self.merits(score)
                if not best or merits > best[0]:
                    best = merits, score
                # With no better events to be had, other ground may still set the level apart.
                tired = planner.comparisons >= effort and attempt >= _ATTEMPTS // 6
                if (merits[0] or not may_hit) and (merits[1] or tired):
                    break
            if self._pops > self._allowance or self._pulse.used > 0.5:
                break
            if attempt % 8 == 7 and planner.comparisons < effort:
                events = planner.plan(effort // 3)
        return best[1] if best else None

    def _linear_level(self, spec: PathSpec, events: str, caution: float) -> Grid | None:
        """Returns a level with only a main path that holds the events, and the locked tiles."""
        main_path = self._main_path(spec, events, caution)
        linear = self._with_events(self._locked.oriented(main_path), events) if main_path else None
        return self._locked.fitted(linear, caution > 0.3, self._pulse)

    def _main_path(self, spec: PathSpec, events: str, caution: float) -> MainPath | None:
        """Digs a main path. More caution makes it shorter and narrower, so easier to solve."""
        area = self._variant.area
        shortest = max(spec.lengths[0], len(events) + 2)
        longest = min(spec.lengths[-1], max(shortest, len(events) + 2 + area // 8, area // 3))
        fights = events.count("1") + events.count("2")
        # Before a fight in a corridor, the solver pops both walls and the step back.
        least_pops = shortest + 3 * fights if self._large else 0
        if shortest > area * 3 // 4 + 2 or least_pops > self._variant.solver:
            return None
        length = self._chance.randint(shortest, round(longest - (longest - shortest) * caution))
        corridor = round(fights + (len(events) - fights) * caution)
        budget = Budget(steps=_DIGGING_STEPS if self._large else math.inf, pulse=self._pulse)
        digger = Digger(self._chance, self._board, self._style, length, corridor, caution, budget)
        dug = (
            digger.dig(self._locked.avoid, self._locked.doors)
            for _ in range(3 if caution > 0.5 else 10)
        )
        main_paths: list[MainPath] = []
        with contextlib.suppress(Spent):
            main_paths.extend(islice(filter(None, dug), 1 if caution > 0.5 else 6))
        return max(main_paths, key=self._appeal, default=None)

    def _appeal(self, main_path: MainPath) -> float:
        """Scores a main path higher for having many rooms, spread over the whole level."""
        rooms = sum(a and not b for a, b in pairwise(main_path.in_corridor))
        near = self._board.grown_with_corners(self._board.grown_with_corners(main_path.dug))
        return rooms * self._style.room_chance + 8 * near.bit_count() / self._variant.area

    def _with_events(self, main_path: MainPath, events: str) -> Grid | None:
        if (positions := event_positions(self._chance, main_path, events)) is None:
            return None
        tiles = dict.fromkeys(self._board.cells(main_path.dug), Tile.EMPTY)
        tiles |= {
            main_path.path[at]: TILES[each] for at, each in zip(positions, events, strict=True)
        }
        ends = {main_path.path[0]: Tile.PLAYER, main_path.path[-1]: Tile.EXIT}
        return Grid.filled(*self._variant.size, Tile.SOLID).painted(tiles | ends)

    def _draft(self, grid: Grid) -> Draft:
        return Draft(self._chance, grid, self._locked.locks, self._pulse)

    def _additions(self) -> list[Addition]:
        return [ADDITIONS[name] for name in self._style.additions]

    def _finished(self, grid: Grid) -> BenchmarkScore | None:
        """Returns the grid's score, if the grid is good enough to hand over."""
        return self._passing(grid)

    def _furnished(self, score: BenchmarkScore) -> BenchmarkScore:
        """Adds a first choice, then additions until the level is busy enough, then its style."""
        self._pops, area = 0, self._variant.area
        rounds = min(1 + area // 150, max(8, area // 400))
        most_items = least_events(self._variant.enemies) + 3 + area // 24
        self._pulse.restart()
        draft = self._draft(score.grid)
        for addition in [first_choice] * _FIRST_CHOICE_TRIES + self._additions() * rounds:
            if self._pops > self._allowance * rounds**0.5 or self._pulse.used > 1:
                break
            if addition is first_choice and has_first_choice(score.grid):
                continue
            changes = addition(draft)
            added = sum(tile in ITEMS for tile in changes.values())
            too_busy = added and len(score.grid.find(*ITEMS)) + added > most_items
            if too_busy and addition is not first_choice:
                continue
            if changed := self._if_no_worse(score, changes):
                score, draft = changed, self._draft(changed.grid)
        for reshape in spread_items, *(MASONRY[name] for name in self._style.masonry):
            changes = reshape(draft)
            # Each change was made with those before it in place, so the first half can stand alone.
            half = (
                {} if reshape is spread_items else dict(islice(changes.items(), len(changes) // 2))
            )
            if changed := self._if_no_worse(score, changes) or self._if_no_worse(score, half):
                score, draft = changed, self._draft(changed.grid)
        return score

    def _if_no_worse(
        self,
        score: BenchmarkScore,
        changes: Changes,
    ) -> BenchmarkScore | None:
        """Returns the changed level if it passes, and is as near its targets and as distinct."""
        if not (changes and self._locked.locks.isdisjoint(changes)):
            return None
        if not (tried := self._finished(score.grid.painted(changes))):
            return None
        (hit, distinct), (still_hit, still_distinct) = self.merits(score), self.merits(tried)
        same_length = tried.info["solution_length"] == score.info["solution_length"]
        return tried if still_distinct >= distinct and (still_hit if hit else same_length) else None


def has_first_choice(grid: Grid) -> bool:
    """Returns whether the hero can begin with more than one fight, or with none."""
    dungeon = Dungeon(grid)
    reachable = dungeon.rooms[0][1]
    return reachable.bit_count() > 1 or bool(reachable & 1)
