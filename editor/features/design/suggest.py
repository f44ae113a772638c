"""Suggests small variations of a level, each of which is better in one named way.

A suggestion passes both verdicts. If the level is sound and the benchmark's solver gives up on
it, the design rules are enough. It loses no intention. Work is counted in steps, so a level
always gets the same ones.
"""

import contextlib
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from editor.analysis.both_verdicts import BothVerdicts
from editor.analysis.design_rules import judge
from editor.analysis.requirements import unobtainable_treasure
from editor.features.design import variations
from editor.features.design.additions import Changes, Draft
from editor.features.design.measurements import Measurements
from editor.features.design.proposal import Proposal
from editor.features.design.repairing.solver_budget import solver_gives_up
from editor.features.design.steps import STEPS_A_SECOND, StepBudget
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import Run
from editor.game.tiles import Tile
from editor.search.budget import Spent

HARDER = "Harder"
_TRIES = 40
_LEAST_STEPS_A_KIND, _MOST_STEPS_A_KIND = STEPS_A_SECOND * 3 // 5, STEPS_A_SECOND * 3
_PROOFS_A_KIND = 4


@dataclass(frozen=True, slots=True)
class _Kind:
    title: str
    vary: Callable[[Draft, Run], Changes]
    measure: Callable[[Measurements, Grid, StepBudget], float | None]
    """This returns None where the figure isn't known."""
    wording: str
    """This template takes the measure before and after."""
    direction: int = 1


def _difficulty(measurements: Measurements, grid: Grid, budget: StepBudget) -> float | None:
    """Rounds as the card does, so that a gain is always one that can be seen."""
    difficulty = measurements.difficulty(grid, budget)
    return None if difficulty is None else round(difficulty, 2)


def _moves(measurements: Measurements, grid: Grid, budget: StepBudget) -> float | None:
    return measurements.shortest(grid, budget).moves


def _treasure_in_reach(measurements: Measurements, grid: Grid, budget: StepBudget) -> float | None:
    lost = unobtainable_treasure(grid, budget.limited(measurements.steps_a_proof))
    return None if lost is None else grid.count(Tile.TREASURE) - len(lost)


_EASIER = _Kind("Easier", variations.easier, _difficulty, "{:.2f} to {:.2f}", -1)


def _kinds(before: BothVerdicts) -> Iterator[_Kind]:
    yield _Kind(HARDER, variations.harder, _difficulty, "{:.2f} to {:.2f}")
    yield _EASIER
    yield _Kind("Longer", variations.longer, _moves, "{} to {}")
    yield _Kind("More treasure", variations.richer, _treasure_in_reach, "{} to {} in reach")
    if targets := before.level.targets:
        yield _Kind(
            "Nearer targets",
            lambda draft, _: variations.towards_targets(draft, before.score, targets),
            lambda measurements, grid, budget: variations.target_gap(
                measurements.score(grid, budget), targets
            ),
            "miss: {} to {}",
            -1,
        )


def suggestions(level: Level, pulse: Pulse = keep_going) -> Iterator[tuple[Proposal, ...]]:
    """Yields the growing list of suggestions. A level with no known win has none."""
    found = tuple[Proposal, ...]()
    yield found
    measurements, budget = Measurements(level), StepBudget(float("inf"), pulse)
    if not measurements.first_shortest(level.grid, budget).route:
        return
    before = measurements.verdicts(measurements.score(level.grid, budget), budget)
    measurements.intentions.checked(level.grid, budget)  # No kind should pay for this.
    draft = Draft(Random(level.grid.tiles), level.grid, measurements.locks, pulse)
    steps = max(_LEAST_STEPS_A_KIND, _PROOFS_A_KIND * measurements.steps_a_proof)
    for kind in _kinds(before):
        steps_for_kind = budget.limited(min(steps, _MOST_STEPS_A_KIND))
        proposals = _improvements(measurements, before, draft, kind, steps_for_kind)
        if improving := list(proposals):
            yield (found := (*found, improving[-1]))


def _improvements(
    measurements: Measurements, before: BothVerdicts, draft: Draft, kind: _Kind, budget: StepBudget
) -> Iterator[Proposal]:
    """Prefers a variation with the fewest warnings, and then the most gain for the least change."""
    level, run = before.level, before.rule_check.proof.shortest_run
    needs_score = not (before.rule_check.passes and solver_gives_up(before.score))
    tried, best_rank = {level.grid}, (-math.inf, 0.0, 0)
    with contextlib.suppress(Spent):
        present = kind.measure(measurements, level.grid, budget)
        if not run or present is None or (kind.direction < 0 and not present):
            return
        for _ in range(_TRIES):
            budget.spend(len(level.grid.tiles))
            changes = kind.vary(draft, run)
            grid = level.grid.painted(changes)
            if grid in tried or not measurements.locks.isdisjoint(changes):
                continue
            tried.add(grid)
            if not _passes_rules(measurements, grid, budget):
                continue
            reached = kind.measure(measurements, grid, budget)
            gain = 0 if reached is None else (reached - present) * kind.direction
            if gain <= 0 or (0, gain, -len(changes)) <= best_rank:
                continue
            if not (score := measurements.score(grid, budget)).passes and needs_score:
                continue
            if measurements.intentions.lost(grid, budget):
                continue
            proposal = Proposal(
                kind.title,
                before,
                measurements.verdicts(score, budget),
                measurements.difficulty(level.grid, budget),
                measurements.difficulty(grid, budget),
                kind.wording.format(present, reached),
                meant_to_be_easier=kind is _EASIER,
                unmet=measurements.intentions.unmet(grid, budget),
            )
            rank = -len(proposal.warnings), gain, -len(changes)
            if rank > best_rank and _has_detour(proposal.after) <= _has_detour(before):
                best_rank = rank
                yield proposal


def _passes_rules(measurements: Measurements, grid: Grid, budget: StepBudget) -> bool:
    kills = measurements.level.variant.enemies
    if judge(grid, kills).passes is False:
        return False
    shortest = measurements.shortest(grid, budget)
    return judge(grid, kills, shortest.winnable, shortest.kills).passes is True


def _has_detour(result: BothVerdicts) -> bool:
    return any(finding.detour for finding in result.rule_check.findings)
