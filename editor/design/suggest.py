"""Small variations of a level, each better in one named way and no worse by the rules."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

from editor.analysis.both_verdicts import BothVerdicts, assess
from editor.analysis.rule_check import Verdict
from editor.benchmark.scores import bands, passes
from editor.design import features
from editor.design.features import Changes, Site
from editor.design.proposal import Proposal
from editor.game.grid import Cell
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import Run
from editor.game.tiles import ENEMIES, HEALTH_CHANGE, Tile

_TRIES = 24
_SECONDS_A_KIND, _SECONDS_A_TRY = 0.6, 0.25


def _on(run: Run, *kinds: Tile) -> list[Cell]:
    return [cell for cell in run.path if run.grid[cell] in kinds]


def _one_of(site: Site, cells: list[Cell], tile: Tile) -> Changes:
    return {site.chance.choice(cells): tile} if cells else {}


def _harder(site: Site, run: Run) -> Changes:
    swaps = (Tile.GOBLIN, Tile.OGRE), (Tile.POTION, Tile.EMPTY), (Tile.EMPTY, Tile.GOBLIN)
    old, new = site.chance.choice(swaps)
    return _one_of(site, _on(run, old), new)


def _easier(site: Site, run: Run) -> Changes:
    swaps = (Tile.OGRE, Tile.GOBLIN), (Tile.EMPTY, Tile.POTION), (Tile.GOBLIN, Tile.EMPTY)
    old, new = site.chance.choice(swaps)
    return _one_of(site, _on(run, old), new)


def _moved_end(site: Site, run: Run) -> Changes:
    end = site.chance.choice((run.path[0], run.path[-1]))
    spots = [cell for cell in (*site.open, *site.mouths()) if site.grid[cell] <= Tile.EMPTY]
    return {end: Tile.EMPTY, site.chance.choice(spots): site.grid[end]} if spots else {}


def _longer(site: Site, run: Run) -> Changes:
    if site.chance.random() < 0.5:
        return _moved_end(site, run)
    return _one_of(site, _on(run, Tile.EMPTY), Tile.SOLID) | _one_of(
        site, site.mouths()[: site.chance.randrange(2)], Tile.EMPTY
    )


def _richer(site: Site, run: Run) -> Changes:
    floor = [cell for cell in site.open if site.grid[cell] is Tile.EMPTY]
    return (
        features.vault(site) if site.chance.random() < 0.5 else _one_of(site, floor, Tile.TREASURE)
    )


def _towards_targets(site: Site, run: Run) -> Changes:
    roll = site.chance.random()
    if roll < 0.5:
        return _longer(site, run)
    old, new = (Tile.EMPTY, Tile.TREASURE) if roll < 0.75 else (Tile.TREASURE, Tile.EMPTY)
    cells = _on(run, old)
    return dict.fromkeys(site.chance.sample(cells, min(len(cells), site.chance.randint(1, 4))), new)


def _danger(result: BothVerdicts, run: Run) -> float:
    """How low health falls on the shortest win, then the damage that it takes in all."""
    damage = -sum(HEALTH_CHANGE[event] for event in run.events if event in ENEMIES)
    return -run.lowest_health + damage / 10


def _nearness(result: BothVerdicts, run: Run) -> float:
    assert result.level.targets
    gaps = (
        max(0, abs(result.score.info.get(key, 0) - band.target) - band.error)
        for key, band in bands(result.level.targets, result.level.variant).items()
    )
    return -sum(gaps)


@dataclass(frozen=True, slots=True)
class _Kind:
    vary: Callable[[Site, Run], Changes]
    measure: Callable[[BothVerdicts, Run], float]


_NEARER = "Nearer targets"
_KINDS = {
    "Harder": _Kind(_harder, _danger),
    "Easier": _Kind(_easier, lambda result, run: -_danger(result, run)),
    "Longer": _Kind(_longer, lambda result, run: len(run.moves)),
    "More treasure": _Kind(_richer, lambda result, run: run.grid.count(Tile.TREASURE)),
    _NEARER: _Kind(_towards_targets, _nearness),
}


def suggestions(level: Level, pulse: Pulse = keep_going) -> Iterator[tuple[Proposal, ...]]:
    """The list so far, growing. A level with no known win has none."""
    before, found = assess(level, pulse=pulse), tuple[Proposal, ...]()
    yield found
    if not (run := before.rule_check.proof.shortest_run):
        return
    site = Site(Random(level.grid.tiles), level.grid)
    for title, kind in _KINDS.items():
        if title == _NEARER and (before.controlability is None or passes(before.controlability)):
            continue
        if after := _best(before, run, site, kind, pulse):
            yield (found := (*found, Proposal(title, before, after)))


def _best(
    before: BothVerdicts, run: Run, site: Site, kind: _Kind, pulse: Pulse
) -> BothVerdicts | None:
    level, deadline = before.level, time.monotonic() + _SECONDS_A_KIND
    held = {
        finding.rule for finding in before.rule_check.findings if finding.verdict is Verdict.PASSED
    }
    best, best_rank, present = None, (False, 0.0), kind.measure(before, run)
    for _ in range(_TRIES):
        changes = kind.vary(site, run)
        if time.monotonic() > deadline:
            break
        if not changes or not level.locks.isdisjoint(changes):
            continue
        after = assess(replace(level, grid=level.grid.painted(changes)), _SECONDS_A_TRY, pulse)
        kept = all(after.rule_check[rule].verdict is Verdict.PASSED for rule in held)
        if (
            kept
            and after.score.passes >= before.score.passes
            and (new := after.rule_check.proof.shortest_run)
        ):
            gain = kind.measure(after, new) - present
            if gain > 0 and (after.passes, gain) > best_rank:
                best, best_rank = after, (after.passes, gain)
    return best
