"""The five design rules, each as a verdict, a sentence and a place."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from editor.analysis.joining import walls_to_open
from editor.analysis.layout import (
    count_flaw,
    exit_walled_off,
    layout_flaws,
    region_flaw,
    split_regions,
)
from editor.analysis.reach import Reach, reach
from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import Run, replay
from editor.game.tiles import ENEMIES, ITEMS, Tile
from editor.game.words import counted, percent
from editor.search.budget import Budget
from editor.search.proof import Proof, proofs


class Verdict(Enum):
    PASSED = "ok"
    FAILED = "no"
    UNDECIDED = "?"
    MOOT = "-"
    """It can't be asked until an earlier rule passes."""


class Rule(Enum):
    REGION = 1
    ENDS = 2
    PLAIN = 3
    WINNABLE = 4
    KILLS = 5


@dataclass(frozen=True, slots=True)
class Finding:
    rule: Rule
    verdict: Verdict
    text: str
    detail: str = ""
    cells: tuple[Cell, ...] = ()
    detour: tuple[Cell, ...] = ()
    """The path of a longer win with too few kills. The rule passes, and `detail` is a warning."""


@dataclass(frozen=True, slots=True)
class RuleCheck:
    proof: Proof
    findings: tuple[Finding, ...]
    walls_to_open: tuple[Cell, ...]
    reach: Reach | None = None
    """For a level that can't be won."""

    @property
    def passes(self) -> bool | None:
        verdicts = {finding.verdict for finding in self.findings}
        if Verdict.FAILED in verdicts:
            return False
        return True if verdicts == {Verdict.PASSED} else None

    def __getitem__(self, rule: Rule) -> Finding:
        return self.findings[rule.value - 1]


def rule_checks(
    grid: Grid, enemies: int, seconds: float, pulse: Pulse = keep_going
) -> Iterator[RuleCheck]:
    """A fuller check each time that something is decided."""
    budget, walls = Budget(seconds, pulse=pulse), walls_to_open(grid)
    shape = _region(grid, walls), _ends(grid), _plain(grid)

    def rule_check(proof: Proof, alive: Reach | None = None) -> RuleCheck:
        return RuleCheck(
            proof, (*shape, _winnable(proof, alive), _kills(proof, enemies)), walls, alive
        )

    proof = Proof(grid)
    yield rule_check(proof)
    for proof in proofs(grid, budget):
        yield rule_check(proof)
    if proof.winnable is False and not exit_walled_off(grid):
        yield rule_check(proof, reach(grid, min(1, budget.seconds_left), pulse))


def check_rules(grid: Grid, enemies: int, seconds: float, pulse: Pulse = keep_going) -> RuleCheck:
    *_, last = rule_checks(grid, enemies, seconds, pulse)
    return last


def rules_hold(grid: Grid, enemies: int, budget: Budget) -> bool:
    """All five, proven within the budget. Quicker than a check, as it explains nothing."""
    if layout_flaws(grid) or plain_tiles_missing(grid):
        return False
    shortest = next((p.shortest_run for p in proofs(grid, budget) if p.shortest), None)
    return shortest is not None and shortest.kills >= enemies


def _region(grid: Grid, walls: tuple[Cell, ...]) -> Finding:
    if not (flaw := region_flaw(grid)):
        return Finding(Rule.REGION, Verdict.PASSED, "One region")
    them = "it" if len(split_regions(grid)[1]) == 1 else "them"
    detail = f"Opening {counted(len(walls), 'wall')} would join {them}." if walls else ""
    return Finding(Rule.REGION, Verdict.FAILED, flaw.text, detail, flaw.cells + walls)


def _ends(grid: Grid) -> Finding:
    flaws = [flaw for tile in (Tile.PLAYER, Tile.EXIT) if (flaw := count_flaw(grid, tile))]
    if not flaws:
        places = tuple(grid.find(Tile.PLAYER, Tile.EXIT))
        return Finding(Rule.ENDS, Verdict.PASSED, "One player, one exit", cells=places)
    cells = tuple(cell for flaw in flaws for cell in flaw.cells)
    detail = "".join(f"{flaw.text}." for flaw in flaws[1:])
    return Finding(Rule.ENDS, Verdict.FAILED, flaws[0].text, detail, cells)


def plain_tiles_missing(grid: Grid) -> int:
    return max(0, math.ceil(len(grid.tiles) / 2) - grid.count(Tile.SOLID, Tile.EMPTY))


def _plain(grid: Grid) -> Finding:
    text = f"{percent(grid.count(Tile.SOLID, Tile.EMPTY) / len(grid.tiles))} plain tiles"
    if missing := plain_tiles_missing(grid):
        detail = f"Half must be solid or empty: clear {counted(missing, 'item')}."
        return Finding(Rule.PLAIN, Verdict.FAILED, f"Only {text}", detail, tuple(grid.find(*ITEMS)))
    return Finding(Rule.PLAIN, Verdict.PASSED, text)


def _winnable(proof: Proof, alive: Reach | None) -> Finding:
    grid = proof.grid
    if not grid.has_ends:
        return Finding(Rule.WINNABLE, Verdict.MOOT, "Can be won")
    if proof.winnable is None:
        return Finding(Rule.WINNABLE, Verdict.UNDECIDED, "Can it be won?")
    if run := proof.shortest_run:
        text = f"Can be won in {counted(len(run.moves), 'move')}"
        return Finding(Rule.WINNABLE, Verdict.PASSED, text, cells=run.path)
    if proof.winnable:
        return Finding(Rule.WINNABLE, Verdict.PASSED, "Can be won")
    exits = tuple(grid.find(Tile.EXIT))
    if exit_walled_off(grid):
        return Finding(Rule.WINNABLE, Verdict.FAILED, "Can't be won", "No way leads out.", exits)
    detail, cells = "The hero dies on every way to the exit.", exits
    if alive and alive.complete and alive.fatal:
        x, y = alive.fatal[0]
        detail, cells = f"No run survives the {grid[x, y].label} at {x}, {y}.", alive.fatal[:1]
    return Finding(Rule.WINNABLE, Verdict.FAILED, "Can't be won", detail, cells)


def _kills(proof: Proof, needed: int) -> Finding:
    enemies, wanted = proof.grid.find(*ENEMIES), counted(needed, "kill")
    if run := proof.shortest_run:
        skipped = tuple(cell for cell in enemies if cell not in run.end.taken)
        if run.kills >= needed:
            return _enough_kills(proof, run, needed)
        detail = f"It skips {counted(len(skipped), 'enemy')}."
        if len(enemies) < needed:
            has = f"The level has {counted(len(enemies), 'enemy')}."
            detail = f"{detail} {has}" if skipped else has
        text = f"The shortest win takes only {run.kills} of {wanted}"
        return Finding(Rule.KILLS, Verdict.FAILED, text, detail, skipped)
    if not proof.grid.has_ends or proof.winnable is False:
        return Finding(Rule.KILLS, Verdict.MOOT, f"The shortest win must take {wanted}")
    if len(enemies) < needed:
        detail = f"The level has {counted(len(enemies), 'enemy')}."
        return Finding(Rule.KILLS, Verdict.FAILED, f"No win can take {wanted}", detail)
    if proof.winnable and (proof.fewest_kills or 0) >= needed:
        return Finding(Rule.KILLS, Verdict.PASSED, f"Every win takes at least {wanted}")
    return Finding(Rule.KILLS, Verdict.UNDECIDED, f"Does the shortest win take {wanted}?")


def _enough_kills(proof: Proof, shortest: Run, needed: int) -> Finding:
    text = f"The shortest win takes {counted(shortest.kills, 'kill')} ({needed} required)"
    killed = tuple(cell for cell in proof.grid.find(*ENEMIES) if cell in shortest.end.taken)
    gentlest = replay(proof.grid, proof.gentlest) if proof.gentlest else shortest
    if gentlest.kills >= needed:
        return Finding(Rule.KILLS, Verdict.PASSED, text, cells=killed)
    kills = f"only {counted(gentlest.kills, 'kill')}" if gentlest.kills else "no kills"
    warning = f"A detour wins with {kills}."
    return Finding(Rule.KILLS, Verdict.PASSED, text, warning, killed, gentlest.path)
