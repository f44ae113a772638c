"""Checks a level against the design rules, and explains each verdict with a sentence and tiles."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from editor.analysis.connect_regions import walls_to_open
from editor.analysis.design_rules import Rule, Verdict, Verdicts, judge, plain_tiles_missing
from editor.analysis.layout import (
    count_flaw,
    exit_walled_off,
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
    """This is found only for a level that can't be won."""

    @property
    def passes(self) -> bool | None:
        return Verdicts(tuple(finding.verdict for finding in self.findings)).passes

    def __getitem__(self, rule: Rule) -> Finding:
        return self.findings[rule.value - 1]


def rule_checks(
    grid: Grid, enemies: int, seconds: float, pulse: Pulse = keep_going
) -> Iterator[RuleCheck]:
    """Yields a fuller check each time that something is decided."""
    budget, walls = Budget(seconds, pulse=pulse), walls_to_open(grid)
    proof = Proof(grid)
    yield _explained(proof, enemies, walls)
    for proof in proofs(grid, budget):
        yield _explained(proof, enemies, walls)
    if proof.winnable is False and not exit_walled_off(grid):
        yield _explained(proof, enemies, walls, reach(grid, min(1, budget.seconds_left), pulse))


def explain_proof(proof: Proof, enemies: int) -> RuleCheck:
    """Checks the rules by a proof that the caller has made, with no further search."""
    return _explained(proof, enemies, walls_to_open(proof.grid))


def _explained(
    proof: Proof, enemies: int, walls: tuple[Cell, ...], alive: Reach | None = None
) -> RuleCheck:
    grid, verdicts = proof.grid, _judged(proof, enemies)
    wordings = (
        _region(grid, walls),
        _ends(grid),
        _plain(grid),
        _winnable(verdicts[Rule.WINNABLE], proof, alive),
        _kills(verdicts[Rule.KILLS], proof, enemies),
    )
    findings = (
        Finding(rule, verdicts[rule], *wording)
        for rule, wording in zip(Rule, wordings, strict=True)
    )
    return RuleCheck(proof, tuple(findings), walls, alive)


def check_rules(grid: Grid, enemies: int, seconds: float, pulse: Pulse = keep_going) -> RuleCheck:
    *_, last = rule_checks(grid, enemies, seconds, pulse)
    return last


def rules_hold(grid: Grid, enemies: int, budget: Budget) -> bool:
    """Returns whether all five are proven within the budget, without explaining any."""
    if not judge(grid, enemies).layout_passes:
        return False
    proof = next((each for each in proofs(grid, budget) if each.shortest), None)
    return proof is not None and _judged(proof, enemies).passes is True


def _judged(proof: Proof, enemies: int) -> Verdicts:
    kills = run.kills if (run := proof.shortest_run) else None
    return judge(proof.grid, enemies, proof.winnable, kills, proof.fewest_kills)


class _Wording(NamedTuple):
    """The fields of a `Finding` that explain its verdict."""

    text: str
    detail: str = ""
    cells: tuple[Cell, ...] = ()
    detour: tuple[Cell, ...] = ()


def _region(grid: Grid, walls: tuple[Cell, ...]) -> _Wording:
    if not (flaw := region_flaw(grid)):
        return _Wording("One connected region")
    them = "it" if len(split_regions(grid)[1]) == 1 else "them"
    detail = f"Opening {counted(len(walls), 'wall')} would join {them}." if walls else ""
    return _Wording(flaw.text, detail, flaw.cells + walls)


def _ends(grid: Grid) -> _Wording:
    flaws = [flaw for tile in (Tile.PLAYER, Tile.EXIT) if (flaw := count_flaw(grid, tile))]
    if not flaws:
        return _Wording("One player, one exit", cells=tuple(grid.find(Tile.PLAYER, Tile.EXIT)))
    cells = tuple(cell for flaw in flaws for cell in flaw.cells)
    return _Wording(flaws[0].text, "".join(f"{flaw.text}." for flaw in flaws[1:]), cells)


def _plain(grid: Grid) -> _Wording:
    share = percent(grid.count(Tile.SOLID, Tile.EMPTY) / len(grid.tiles))
    text = f"{share} of tiles are solid or empty"
    if missing := plain_tiles_missing(grid):
        detail = f"At least half must be: clear {counted(missing, 'item')}."
        return _Wording(f"Only {text}", detail, tuple(grid.find(*ITEMS)))
    return _Wording(text)


def _winnable(verdict: Verdict, proof: Proof, alive: Reach | None) -> _Wording:
    grid = proof.grid
    if verdict is Verdict.UNDECIDED:
        return _Wording("Can it be won?")
    if run := proof.shortest_run:
        return _Wording(f"Can be won in {counted(len(run.moves), 'move')}", cells=run.path)
    if verdict is not Verdict.FAILED:
        return _Wording("Can be won")
    detail, cells = "The hero dies on every way to the exit.", tuple(grid.find(Tile.EXIT))
    if exit_walled_off(grid):
        detail = "No way leads out."
    elif alive and alive.complete and alive.fatal:
        x, y = alive.fatal[0]
        detail, cells = f"No route survives the {grid[x, y].label} at {x}, {y}.", alive.fatal[:1]
    return _Wording("Can't be won", detail, cells)


def _kills(verdict: Verdict, proof: Proof, needed: int) -> _Wording:
    enemies, wanted = proof.grid.find(*ENEMIES), counted(needed, "kill")
    has = f"The level has {counted(len(enemies), 'enemy')}."
    if not (run := proof.shortest_run):
        return {
            Verdict.MOOT: _Wording(f"The shortest win must take {wanted}"),
            Verdict.FAILED: _Wording(f"No win can take {wanted}", has),
            Verdict.PASSED: _Wording(f"Every win takes at least {wanted}"),
            Verdict.UNDECIDED: _Wording(f"Does the shortest win take {wanted}?"),
        }[verdict]
    if verdict is Verdict.PASSED:
        return _enough_kills(proof, run, needed)
    skipped = tuple(cell for cell in enemies if cell not in run.end.taken)
    detail = f"It skips {counted(len(skipped), 'enemy')}."
    if len(enemies) < needed:
        detail = f"{detail} {has}" if skipped else has
    return _Wording(f"The shortest win takes only {run.kills} of {wanted}", detail, skipped)


def _enough_kills(proof: Proof, shortest: Run, needed: int) -> _Wording:
    text = f"The shortest win takes {counted(shortest.kills, 'kill')} ({needed} required)"
    killed = tuple(cell for cell in proof.grid.find(*ENEMIES) if cell in shortest.end.taken)
    gentlest = replay(proof.grid, proof.gentlest) if proof.gentlest else shortest
    if gentlest.kills >= needed:
        return _Wording(text, cells=killed)
    kills = f"only {counted(gentlest.kills, 'kill')}" if gentlest.kills else "no kills"
    return _Wording(text, f"A detour wins with {kills}.", killed, gentlest.path)
