"""Builds a linear level, adds guarded potions and deadly shortcuts, and removes useless items.

A change is kept if it raises the estimate of difficulty, and the benchmark's solver can bear it.
"""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from editor.analysis.benchmark_score import BenchmarkScore, score_level
from editor.analysis.difficulty import SQUEEZED_FROM, difficulty, range_of
from editor.analysis.requirements import unobtainable_treasure
from editor.benchmark.diversity import Signature
from editor.features.design import additions, puzzle_additions
from editor.features.design.additions import Addition, Changes, Draft
from editor.features.design.builder import COMPARISONS, Builder, has_first_choice
from editor.features.design.difficulties import DIFFICULTIES, EASY, HARD, MEDIUM, Difficulty
from editor.features.design.events import EventPlanner, PathSpec, path_spec_for, spills
from editor.features.design.locked_tiles import LockedTiles
from editor.features.design.purpose import without_useless_items
from editor.features.design.styles import Style
from editor.game.grid import Cell, Grid
from editor.game.level import Targets
from editor.game.pulse import Pulse
from editor.game.rules import Run, replay
from editor.game.tiles import Tile
from editor.game.variants import Variant
from editor.search.budget import Budget, Spent, Won
from editor.search.dungeon import Dungeon
from editor.search.guesser import Guesser
from editor.search.shortest import shortest_win
from editor.search.survival import winning_territory

_ATTEMPTS = 240
_USUAL_DETOURS = 8
"""A puzzle is taken to be this many moves longer than its linear level, until some are measured."""
_MOST_ROUNDS, _TRIES_AN_ADDITION = 5, 4
_COMFORTABLE_SHARE = 0.14
"""Where events fill more of the area than this, the main path has less space for rooms."""
_BOLD_KILLS = 8
_RANKS = {each: rank for rank, each in enumerate(DIFFICULTIES.values())}


class _Merits(NamedTuple):
    """Candidates are compared by these, the most important first."""

    treasure_obtainable: bool
    distinct: bool
    controlability: float
    first_choice: bool


class PuzzleBuilder(Builder):
    def __init__(
        self,
        chance: Random,
        variant: Variant,
        targets: Targets | None,
        style: Style,
        earlier: list[Signature],
        locked: LockedTiles,
        pulse: Pulse,
        ordered: Difficulty,
    ) -> None:
        super().__init__(chance, variant, targets, style, earlier, locked, pulse)
        self._ordered = self._difficulty = ordered
        self._reached: _Merits | None = None
        """These are the merits of the level to which additions are being added."""

    def build(self) -> BenchmarkScore:
        """Builds a level of the ordered difficulty or, failing that, of the nearest."""
        others = sorted(_RANKS, key=lambda each: abs(_RANKS[each] - _RANKS[self._ordered]))
        for self._difficulty in others:
            if score := self._puzzle(_ATTEMPTS // (1 if self._difficulty is self._ordered else 4)):
                self._reached = self._merits(score)
                return self._furnished(score)
        return super().build()

    def misses(self, score: BenchmarkScore) -> list[str]:
        misses = super().misses(score)
        if not self._reached or self._difficulty is not self._ordered:
            misses.append(self._ordered.miss)
        if forgone := self._forgone(score.grid):
            x, y = forgone[0]
            misses.append(f"No win was found that collects the treasure at {x}, {y}.")
        return misses

    def _puzzle(self, attempts: int) -> BenchmarkScore | None:
        spec, planner = self.spec, self._planner(self.spec)
        events, linear_levels, finalists = planner.plan(COMPARISONS), 0, 0
        detours = 0 if self._difficulty is EASY else _USUAL_DETOURS
        best: tuple[_Merits, BenchmarkScore] | None = None
        self._pulse.restart()
        for attempt in range(1, attempts + 1):
            self._pulse()
            if self._pulse.used > (0.5 if best else self._most_effort * attempts / _ATTEMPTS):
                break
            lengths = self._way_lengths(spec, events, detours)
            crowding = max(0, 5 * (len(events) / self._variant.area - _COMFORTABLE_SHARE))
            caution = self._chance.random() * min(1, crowding + attempt / 50)
            if self._large:
                caution = max(caution, min(1, attempt / 20 + 2 * self._pulse.used))
                planner.gentle_kills = round(max(0, spec.kills - _BOLD_KILLS) * caution)
            linear = self._linear_level(replace(spec, lengths=lengths), events, caution)
            if not linear and self._targets:  # They may leave no moves to spare for rooms.
                linear = self._linear_level(replace(spec, lengths=lengths), events, 1)
            if linear and self._swamps_the_solver(linear):
                linear = None  # Puzzle additions would only make more work for the solver.
            linear_levels += bool(linear)
            patience = attempts // (8 if self._large else 4)
            if not linear_levels and attempt > patience and not self._targets:
                break  # Not even a plain way fits.
            candidate = self._with_puzzle_additions(linear) if linear else None
            finalists += bool(candidate)
            if candidate and (scored := score_level(candidate, self._variant, self._pulse)).passes:
                # Sweeping is the slow part, so it is spent only on a level that may be the best.
                promising = not best or self._merits(scored) > best[0]
                if promising and (score := self._finished(candidate)):
                    merits = self._merits(score)
                    best = best if best and best[0] >= merits else (merits, score)
                    if merits == _Merits(True, True, 1, True):
                        break
                middle = (spec.lengths[0] + spec.lengths[-1]) // 2
                detours += round((scored.info["solution_length"] - middle) / 3)
            settled = best is not None and best[0].distinct
            if best and finalists >= self._most_finalists(best[0]):
                break
            if best and settled and best[0].controlability == 1 and attempt > attempts // 2:
                break
            if attempt % (attempts // 6) == 0 and not settled:
                spec = self._eased(spec)
                planner = self._planner(spec)
            if attempt % 3 == 0:
                planner.variety += 0.03
                events = planner.plan(COMPARISONS // 8)
        return best[1] if best else None

    @property
    def _most_effort(self) -> float:
        """Returns how many allowances a large level may take. Few hard ones suit the solver."""
        return 3.5 if self._difficulty is HARD else 2

    def _most_finalists(self, best: _Merits) -> int:
        """Returns how many candidates to try: more while the best lacks an important merit."""
        usual = max(4, min(24, 4000 // self._variant.area))
        if not best.distinct:
            return 3 * usual
        return 4 * usual if best.controlability < 1 and not self.spec.impossible else usual

    def _merits(self, score: BenchmarkScore) -> _Merits:
        return _Merits(
            not self._forgone(score.grid),
            self.merits(score)[1],
            score.controlability(self._targets) if self._targets else 1,
            bool(self._locked.locks) or not self._lacks_first_choice(score.grid),
        )

    def _planner(self, spec: PathSpec) -> EventPlanner:
        guards = self._difficulty.guard_damage

        def suits(events: str) -> bool:
            return not spills(events) and (
                not guards or any(puzzle_additions.movable_potions(events, guards))
            )

        sequences = [signature.events for signature in self._earlier]
        if not self._targets:  # Few sequences make a puzzle, so a long batch needs more treasure.
            spec = replace(spec, treasures=range(spec.treasures.stop + len(sequences) // 4))
        planner = EventPlanner(
            self._chance, spec, sequences, self._variant.diversity, self._pulse, suits
        )
        if self._large:  # It has room for many items, and time for few attempts.
            planner.variety = 1
        return planner

    def _eased(self, spec: PathSpec) -> PathSpec:
        """Moves the targets halfway to the usual figures, to leave room for a puzzle."""
        if not self._targets:
            return spec
        usual = path_spec_for(self._variant, None)
        length = (min(spec.lengths[-1], self._variant.area) + usual.lengths[-1]) // 2
        return path_spec_for(self._variant, Targets(spec.treasures[0] * 3 // 4, length))

    def _way_lengths(self, spec: PathSpec, events: str, detours: int) -> range:
        """Returns the lengths that the linear level's path may have.

        It is kept short, to leave moves for detours and rock to dig them in.
        """
        shortest = max(len(events) + 2, spec.lengths[0] - detours)
        longest = spec.lengths[-1] - detours if self._targets else spec.lengths[-1] - 4
        return range(shortest, max(shortest, longest) + 1)

    def _with_puzzle_additions(self, linear: Grid) -> Grid | None:
        """Adds guarded potions and deadly shortcuts. Returns None if the difficulty is missed."""
        reached = self._estimate(linear)
        if reached is None or not (run := self._shortest(linear)):
            return None
        guards = self._difficulty.guard_damage
        rounds = min(_MOST_ROUNDS, 1 + self._variant.area // 200) if guards else 0
        kinds: list[Callable[[Draft, Run], Changes]] = [
            lambda draft, run: puzzle_additions.store(draft, run, guards, not self._targets),
            puzzle_additions.shortcut,
        ]
        for addition in kinds * rounds:
            if (self._large or rounds == 1) and self._is_in_range(run.grid, reached):
                break
            if self._pulse.used > self._most_effort:
                break
            draft = self._draft(run.grid)
            for _ in range(_TRIES_AN_ADDITION):
                changes = addition(draft, run)
                if not changes or not self._locked.locks.isdisjoint(changes):
                    continue
                if self._swamps_the_solver(grid := run.grid.painted(changes)):
                    continue
                tried = self._estimate(grid)
                if tried and tried > reached and not self._overshoots(tried):
                    if shortest := self._shortest(grid):
                        run, reached = shortest, tried
                    break
        made = run.grid if self._is_in_range(run.grid, reached) else self._baited(run.grid, reached)
        return self._with_first_choice(self._funded(made)) if made else None

    def _baited(self, grid: Grid, reached: float) -> Grid | None:
        """Returns a nearly hard level with a decoy that makes it hard, or None.

        A simple rule is often what holds such a level back, and a decoy leads that rule astray.
        """
        if self._difficulty is not HARD or reached <= SQUEEZED_FROM:
            return None
        draft = self._draft(grid)
        for _ in range(_TRIES_AN_ADDITION):
            changes = puzzle_additions.decoy(draft)
            if changes and self._locked.locks.isdisjoint(changes):
                baited = grid.painted(changes)
                if self._swamps_the_solver(baited):
                    continue
                if self._is_in_range(baited, self._estimate(baited)):
                    return baited
        return None

    def _swamps_the_solver(self, grid: Grid) -> bool:
        """Returns whether a large level fails the benchmark, which is quick to find out."""
        return self._large and not score_level(grid, self._variant, self._pulse).passes

    def _with_first_choice(self, grid: Grid) -> Grid:
        """Adds a side room beside the hero, if the level lacks a first choice and has the rock."""
        for _ in range(_TRIES_AN_ADDITION if self._lacks_first_choice(grid) else 0):
            if not (changes := puzzle_additions.first_choice(self._draft(grid))):
                break
            if self._locked.locks.isdisjoint(changes) and self._as_ordered(grid.painted(changes)):
                return grid.painted(changes)
        return grid

    def _lacks_first_choice(self, grid: Grid) -> bool:
        """Returns whether an early choice of ways should be added now.

        With targets it waits for furnishing, since a side room would lure the solver off them.
        """
        return not (self._large or self._targets or has_first_choice(grid))

    def _overshoots(self, estimate: float) -> bool:
        return self._difficulty is MEDIUM and range_of(estimate) == HARD.name

    def _funded(self, grid: Grid) -> Grid:
        """Adds potions near any locked treasure that no win can afford."""
        funded = grid
        for _ in range(3 if self._locked.locks else 0):
            floor = [c for c in funded.find(Tile.EMPTY) if c not in self._locked.locks]
            if not (floor and (forgone := self._forgone(funded))):
                break
            x, y = forgone[0]
            floor.sort(key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y))
            funded = funded.painted({self._chance.choice(floor[:8]): Tile.POTION})
        return funded if self._is_in_range(funded, self._estimate(funded)) else grid

    def _budget(self, checks: int = 1) -> Budget:
        return Budget(steps=checks * max(10_000, 40 * self._variant.area), pulse=self._pulse)

    def _estimate(self, grid: Grid) -> float | None:
        """Returns the difficulty, if it is proven that no win goes round the fights."""
        with contextlib.suppress(Spent):
            if not winning_territory(self._budget(), Dungeon(grid), 0, self._variant.enemies):
                return difficulty(grid, self._pulse)
        return None

    def _is_in_range(self, grid: Grid, estimate: float | None) -> bool:
        """Returns whether the level is as difficult as was ordered.

        An easy level must also yield to the straight walk, and a hard one need a bold choice.
        """
        if estimate is None or range_of(estimate) != self._difficulty.name:
            return False
        if self._difficulty is not HARD:
            return self._difficulty is MEDIUM or not estimate
        with contextlib.suppress(Spent):
            return Guesser(self._budget(), Dungeon(grid)).needs_bold_choice()
        return False

    def _shortest(self, grid: Grid) -> Run | None:
        win = shortest_win(self._budget(), Dungeon(grid))
        return replay(grid, win.route) if isinstance(win, Won) else None

    def _forgone(self, grid: Grid) -> tuple[Cell, ...]:
        """Returns the treasure that no win is known to collect."""
        forgone = unobtainable_treasure(grid, self._budget())
        return tuple(grid.find(Tile.TREASURE)) if forgone is None else forgone

    def _additions(self) -> list[Addition]:
        # These would leave an enemy that guards nothing.
        stand_ins: dict[Addition, Addition] = {
            additions.stray_enemy: puzzle_additions.paid_vault,
            additions.loop: puzzle_additions.decoy
            if self._difficulty.guard_damage
            else puzzle_additions.paid_vault,
            additions.annex: puzzle_additions.empty_annex,
        }
        lures = [puzzle_additions.decoy] if self._difficulty.guard_damage else []
        return [*lures, *(stand_ins.get(each, each) for each in super()._additions())]

    def _finished(self, grid: Grid) -> BenchmarkScore | None:
        if not self._as_ordered(grid):
            return None
        try:
            tidy = without_useless_items(grid, self._locked.locks, self._budget(2))
        except Spent:
            return None
        return self._passing(tidy) if tidy == grid or self._as_ordered(tidy) else None

    def _as_ordered(self, grid: Grid) -> bool:
        """Returns whether the grid has the ordered difficulty, and has lost no treasure."""
        if not self._is_in_range(grid, self._estimate(grid)):
            return False
        forgone, reached = self._forgone(grid), self._reached
        if reached and reached.treasure_obtainable:
            return not forgone
        return self._locked.locks.issuperset(forgone)
