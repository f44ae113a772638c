"""Small variations of a level that pass both verdicts, each better in one named way."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

from editor.analysis.both_verdicts import BothVerdicts, assess
from editor.analysis.difficulty import difficulty
from editor.analysis.requirements import unobtainable_treasure
from editor.design import variations
from editor.design.features import Changes, Draft
from editor.design.proposal import Proposal
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import Run
from editor.game.tiles import Tile
from editor.search.budget import Budget, Spent

HARDER = "Harder"
_TRIES = 40
_SECONDS_A_KIND, _SECONDS_A_TRY = 0.6, 0.25
_OVERTIME = 2
"""A try that began in time is given up at this multiple of its kind's seconds."""


@dataclass(frozen=True, slots=True)
class _Kind:
    title: str
    vary: Callable[[Draft, Run], Changes]
    measure: Callable[[BothVerdicts, Pulse], float | None]
    """None where it is not known."""
    wording: str
    """Takes the measure before and after."""
    direction: int = 1


def _difficulty(result: BothVerdicts, pulse: Pulse) -> float | None:
    return difficulty(result.level.grid, pulse)


def _moves(result: BothVerdicts, pulse: Pulse) -> float | None:
    shortest = result.rule_check.proof.shortest
    return len(shortest) if shortest else None


def _obtainable(result: BothVerdicts, pulse: Pulse) -> float | None:
    grid = result.level.grid
    forgone = unobtainable_treasure(grid, Budget(_SECONDS_A_TRY, pulse=pulse))
    return None if forgone is None else grid.count(Tile.TREASURE) - len(forgone)


def _kinds(before: BothVerdicts) -> Iterator[_Kind]:
    yield _Kind(HARDER, variations.harder, _difficulty, "{:.2f} to {:.2f}")
    yield _Kind("Easier", variations.easier, _difficulty, "{:.2f} to {:.2f}", -1)
    yield _Kind("Longer", variations.longer, _moves, "{} to {}")
    yield _Kind("More treasure", variations.richer, _obtainable, "{} to {} in reach")
    if targets := before.level.targets:
        yield _Kind(
            "Nearer targets",
            lambda draft, _: variations.towards_targets(draft, before.score, targets),
            lambda result, _: variations.target_gap(result.score, targets),
            "miss: {} to {}",
            -1,
        )


def suggestions(level: Level, pulse: Pulse = keep_going) -> Iterator[tuple[Proposal, ...]]:
    """The list so far, growing. A level with no known win has none."""
    before, found = assess(level, pulse=pulse), tuple[Proposal, ...]()
    yield found
    if not (run := before.rule_check.proof.shortest_run):
        return
    draft = Draft(Random(level.grid.tiles), level.grid, level.locks, pulse)
    for kind in _kinds(before):
        if proposal := _best(before, run, draft, kind, Budget(_SECONDS_A_KIND, pulse=pulse)):
            yield (found := (*found, proposal))


def _best(
    before: BothVerdicts, run: Run, draft: Draft, kind: _Kind, budget: Budget
) -> Proposal | None:
    """Prefers one that keeps the target score, and then the most gain for the least change."""
    level, pulse = before.level, budget.share(_OVERTIME).check_clock
    present = kind.measure(before, pulse)
    if present is None or (kind.direction < 0 and not present):
        return None
    tried, best, best_rank = {level.grid}, None, (False, 0.0, 0)
    for _ in range(_TRIES):
        if budget.seconds_left <= 0:
            break
        changes = kind.vary(draft, run)
        if (grid := level.grid.painted(changes)) in tried or not level.locks.isdisjoint(changes):
            continue
        tried.add(grid)
        try:
            after = assess(replace(level, grid=grid), _SECONDS_A_TRY, pulse)
        except Spent:
            break
        if not after.passes or _has_detour(after) > _has_detour(before):
            continue
        if (reached := kind.measure(after, pulse)) is None:
            continue
        proposal = Proposal(kind.title, before, after, kind.wording.format(present, reached))
        gain = (reached - present) * kind.direction
        if gain > 0 and (rank := (not proposal.caveat, gain, -len(changes))) > best_rank:
            best, best_rank = proposal, rank
    return best


def _has_detour(result: BothVerdicts) -> bool:
    return any(finding.detour for finding in result.rule_check.findings)
