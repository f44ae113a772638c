"""Proposes fixes, for the window, the command line and the API alike.

A fix for both verdicts meets the design rules first. If the benchmark's solver gives up on the
result, a larger budget is offered, and a second search looks for tiles that suit the present one.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

from editor.analysis.benchmark_score import BenchmarkScore
from editor.analysis.design_rules import Rule
from editor.features.design.measurements import Measurements
from editor.features.design.proposal import Proposal, is_much_shorter
from editor.features.design.repairing.goals import Extra, Goal
from editor.features.design.repairing.obstacles import why_impossible, why_none_was_found
from editor.features.design.repairing.ranking import PuzzleToKeep, changed_cells
from editor.features.design.repairing.search import ROUNDS, first_repair, puzzle_of, repairs
from editor.features.design.repairing.solver_budget import solver_gives_up, with_larger_budget
from editor.features.design.steps import STEPS_A_SECOND, StepBudget
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going
from editor.game.words import counted
from editor.search.budget import Spent

DEFAULT_SECONDS = 60
"""Few searches use it all. It leaves room to try every stroke that what-if can decide."""
_STEPS_FOR_A_LARGER_BUDGET = 6 * STEPS_A_SECOND
_STEPS_IN_RESERVE = 4 * STEPS_A_SECOND
"""If the other steps run out with no fix, these go to one that ignores the puzzle."""
_SHARE_TO_EXPLAIN = 0.15
"""This is set aside to see whether the intentions are why no fix was found."""
_ROUNDS_FOR_THE_RULES = 2
_TILES_OF_A_SLIP = 2
_ONLY_INTENTIONS = "The rules need no fix, and none was found for the intentions."
_TITLES = {None: "Fix all", Extra.DETOUR: "Close the detour"}


@dataclass(frozen=True, slots=True)
class Fixes:
    by_tiles: Proposal | None = None
    """This meets the goal under the level's own variant. It changes nothing if nothing fails."""
    by_budget: Proposal | None = None
    """This raises the solver's budget, and changes tiles only as the design rules require."""
    diagnosis: str = ""
    """This says so where the design rules pass and the benchmark's solver gives up."""
    why_none: str = ""
    """This says why `by_tiles` is missing, once the search has ended."""
    ran_out: bool = False

    @property
    def proposals(self) -> tuple[Proposal, ...]:
        """Returns those worth offering. A larger budget must save tiles or keep a longer win."""
        tiles, budget = self.by_tiles, self.by_budget
        if tiles and budget and len(tiles.changes) <= len(budget.changes):
            budget = budget if is_much_shorter(budget.moves[1], tiles.moves[1]) else None
        return tuple(
            each for each in (budget, tiles) if each and each.after.level != each.before.level
        )

    def budget_advice(self, setting: str) -> str:
        """Returns the diagnosis, and the larger budget if that is worth offering.

        `setting` is a template that says how the reader sets the budget.
        """
        if not (offer := self.by_budget) or offer is not self.proposals[0]:
            return self.diagnosis
        changed = counted(len(offer.changes), "tile") if offer.changes else "no tile"
        setting = setting.format(offer.after.level.variant.solver)
        return (
            f"{self.diagnosis} With {setting}, both verdicts pass with {changed} changed.".strip()
        )


def fixes(
    level: Level, goal: Goal, seconds: float = DEFAULT_SECONDS, pulse: Pulse = keep_going
) -> Iterator[Fixes]:
    """Yields ever better results. `seconds` is turned into steps, and no clock is read."""
    if reason := why_impossible(level, goal):
        yield Fixes(why_none=reason)
        return
    search = _FixSearch(level, goal, StepBudget(seconds * STEPS_A_SECOND, pulse), pulse)
    with contextlib.suppress(Spent):
        yield from search.improvements()
    yield search.result()


def best_fixes(level: Level, seconds: float) -> Fixes:
    """Returns the final result of a search for both verdicts."""
    *_, last = fixes(level, None, seconds)
    return last


class _FixSearch:
    def __init__(self, level: Level, goal: Goal, budget: StepBudget, pulse: Pulse) -> None:
        self._level, self._goal, self._whole_budget = level, goal, budget
        self._budget = budget.share(1 - _SHARE_TO_EXPLAIN) if level.intentions else budget
        self._title = f"Fix rule {goal.value}" if isinstance(goal, Rule) else _TITLES[goal]
        self._measurements = Measurements(level)
        # A fix may be found just as the steps run out, and must still be described.
        self._describing = StepBudget(float("inf"), pulse)
        self._found = Fixes()
        self._sound: list[Grid] = []
        """These are the ever better grids that pass the design rules."""
        self._cut_short = False

    def improvements(self) -> Iterator[Fixes]:
        """Yields the best fixes so far, each time that better ones are found. Raises Spent."""
        measurements, grid = self._measurements, self._level.grid
        reserve = min(_STEPS_IN_RESERVE, self._budget.steps_left / 2) if self._goal is None else 0
        budget = self._budget.limited(self._budget.steps_left - reserve)
        measurements.intentions.checked(grid, self._describing)
        score = measurements.score(grid, self._budget)
        puzzle = puzzle_of(measurements, grid, budget)
        self._before = measurements.verdicts(score, budget.share(0.2))
        if self._goal is not None:
            yield from map(self._with_tiles, self._repairs(self._goal, puzzle, budget))
            return
        try:
            yield from self._for_both_verdicts(puzzle, budget)
        except Spent:
            self._cut_short = True
        if self._cut_short and not self._found.by_tiles:
            afresh = Measurements(self._level, measurements.intentions)
            yield from map(self._with_tiles, filter(None, [first_repair(afresh, self._budget)]))

    def result(self) -> Fixes:
        found, level = self._found, self._level
        if found.by_tiles:
            unmet = found.by_tiles.unmet_in_words
            nothing = _ONLY_INTENTIONS if unmet else "There is nothing to fix."
            why_none = "" if found.proposals else " ".join([nothing, *unmet])
            return replace(found, why_none=why_none)
        ran_out = self._budget.ran_out or self._cut_short
        if grid := self._fix_without_intentions():
            intentions = self._measurements.intentions
            intentions.check_patiently(grid, self._describing)
            if not (lost := intentions.lost(grid, self._describing)):
                return self._with_tiles(grid)
            tiles = counted(len(changed_cells(level.grid, grid)), "tile")
            why_none = (
                "No fix was found that keeps the intentions. "
                f"Changing {tiles} would do, but it {intentions.objection(lost)}."
            )
            return replace(found, why_none=why_none, ran_out=ran_out)
        if ran_out:
            advice = " Unlocking tiles may help." if level.locks else ""
            return replace(
                found, why_none=f"The search for a fix reached its limit.{advice}", ran_out=True
            )
        return replace(found, why_none=why_none_was_found(level, self._goal, bool(self._sound)))

    def _fix_without_intentions(self) -> Grid | None:
        """Returns the first fix that the level would get if nothing were pinned."""
        if not self._level.intentions:
            return None
        free = Measurements(replace(self._level, intentions=()))
        budget = self._whole_budget.limited(2 * _STEPS_IN_RESERVE)
        with contextlib.suppress(Spent):
            return next(repairs(free, self._goal, PuzzleToKeep(), budget), None)
        return None

    def _repairs(
        self, goal: Goal, puzzle: PuzzleToKeep, budget: StepBudget, rounds: int = ROUNDS
    ) -> Iterator[Grid]:
        try:
            yield from repairs(self._measurements, goal, puzzle, budget, tuple(self._sound), rounds)
        except Spent:
            self._cut_short = True

    def _for_both_verdicts(self, puzzle: PuzzleToKeep, budget: StepBudget) -> Iterator[Fixes]:
        measurements = self._measurements
        for grid in self._repairs(Rule.KILLS, puzzle, budget.share(0.7), _ROUNDS_FOR_THE_RULES):
            self._sound.append(grid)
            if measurements.score(grid, budget).passes:
                yield self._with_tiles(grid)
        if self._sound:
            score = measurements.score(sound := self._sound[-1], budget)
            if solver_gives_up(score):
                yield self._with_budget(score, budget.share(0.5))
            if len(changed_cells(self._level.grid, sound)) <= _TILES_OF_A_SLIP:
                if score.passes:
                    return
                # The level was most likely meant to be this grid, so that is the puzzle to keep.
                puzzle = puzzle_of(measurements, sound, budget)
        yield from map(self._with_tiles, self._repairs(None, puzzle, budget))

    def _with_tiles(self, grid: Grid) -> Fixes:
        score = self._measurements.score(grid, self._describing)
        self._found = replace(self._found, by_tiles=self._proposal(self._title, score))
        return self._found

    def _with_budget(self, failing: BenchmarkScore, budget: StepBudget) -> Fixes:
        """Tries a larger solver budget as a fix, and adds the result to the fixes found."""
        score = with_larger_budget(failing, budget.limited(_STEPS_FOR_A_LARGER_BUDGET))
        proposal = self._proposal("Raise the budget", score) if score.passes else None
        self._found = replace(self._found, by_budget=proposal)
        if failing.grid == self._level.grid:
            tries, tried = counted(failing.variant.solver, "try"), score.variant.solver
            diagnosis = (
                "The level passes all five design rules. "
                f"The benchmark's solver gives up, at its budget of {tries}."
            )
            if not score.passes and tried > failing.variant.solver:
                diagnosis += f" The benchmark also fails it with {tried:,}."
            self._found = replace(self._found, diagnosis=diagnosis)
        return self._found

    def _proposal(self, title: str, score: BenchmarkScore) -> Proposal:
        measurements, steps = self._measurements, self._describing
        return Proposal(
            title,
            self._before,
            measurements.verdicts(score, steps),
            measurements.difficulty(self._level.grid, steps),
            measurements.difficulty(score.grid, steps),
            unmet=measurements.intentions.unmet(score.grid, steps),
        )
