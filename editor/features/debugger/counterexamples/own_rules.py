"""Tests whether a solver plays by its own rules, by finding one under which it is always right."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from editor.features.debugger.counterexamples.evidence import Evidence
from editor.features.debugger.counterexamples.forgetting import PROBES
from editor.features.debugger.counterexamples.report import Cause, CauseName
from editor.features.debugger.counterexamples.small_levels import random_levels
from editor.features.debugger.counterexamples.trials import Failure, Puzzle, Trial, small_puzzle
from editor.game.grid import Cell, Grid
from editor.game.rules import MOVES
from editor.game.tiles import ENEMIES, HEALTH_CHANGE, ITEMS, MAX_HEALTH, Tile
from editor.solvers.scripts.messages import End, Situation

_LEVELS = 60
_TELLING_LEVELS = ("@*ooo*oH", "@g*ooo.H", "@oogH", "@ggggH", "@oo*o*ooH", "@$oo$gH", "@.#H/..##")


@dataclass(frozen=True, slots=True)
class _Rules:
    """The game with one rule changed. The defaults are the real rules."""

    words: str
    start: int = MAX_HEALTH
    cap: int = MAX_HEALTH
    fatal: int = 0
    changes: Mapping[int, int] = field(default_factory=dict)
    lasting: frozenset[Tile] = frozenset()
    """The items that stay when they are stepped on."""
    blocking: frozenset[Tile] = frozenset({Tile.SOLID})
    moves: str = "".join(MOVES)
    """The real move that each of L, R, U and D stands for."""
    wraps: bool = False
    saves_potions: bool = False

    def step(self, grid: Grid, state: Situation, move: str) -> Situation | None:
        """Returns the situation after a move under these rules, or None for a death."""
        (x, y), health, taken = state
        dx, dy = MOVES[self.moves["LRUD".index(move)]]
        place: Cell = x + dx, y + dy
        wrapped = self.wraps and -grid.width <= place[0] and -grid.height <= place[1]
        cell = _from_the_end(place, grid) if wrapped else place
        if cell not in grid or (tile := grid[cell]) in self.blocking:
            return state
        change = self.changes.get(tile, HEALTH_CHANGE.get(tile, 0))
        if (
            not change
            or place in taken
            or (self.saves_potions and change > 0 and health == self.cap)
        ):
            return place, health, taken
        if (health := min(self.cap, health + change)) <= self.fatal:
            return None
        return place, health, taken if tile in self.lasting else taken | {place}

    def has_won(self, grid: Grid, state: Situation) -> bool:
        return grid[_from_the_end(state[0], grid)] is Tile.EXIT

    def moves_to_win(self, grid: Grid, route: str | None = None) -> int | None:
        """Returns the length of this route's win, or else of the shortest, if there is one."""
        layer = seen = {(grid.find(Tile.PLAYER)[0], self.start, frozenset[Cell]())}
        for length in range(1, len(route) + 1 if route else 1000):
            moves = route[length - 1] if route else MOVES
            layer = {after for s in layer for m in moves if (after := self.step(grid, s, m))}
            if not route:
                layer, seen = layer - seen, seen | layer
            if any(self.has_won(grid, state) for state in layer):
                return length
            if not layer or len(seen) > 20_000:
                break
        return None

    def explains(self, trial: Trial, any_win: bool) -> bool:
        """Returns whether the solver's answer would be a right one under these rules."""
        if trial.seen.reply.end is not End.RETURNED:
            return self.wraps  # An index below minus the size raises, as Python's lists do.
        if not trial.route:
            return self.moves_to_win(trial.grid) is None
        length = self.moves_to_win(trial.grid, trial.route)
        return length is not None and (any_win or length == self.moves_to_win(trial.grid))


def _from_the_end(place: Cell, grid: Grid) -> Cell:
    x, y = place
    return x + grid.width if x < 0 else x, y + grid.height if y < 0 else y


def _effect(tile: Tile, change: int) -> _Rules:
    words = f"changes health by {change:+}" if change else "has no effect"
    return _Rules(f"each {tile.label} {words}".replace("-", "−"), changes={tile: change})


_CHANGED_RULES = (
    _Rules(f"health can rise above {MAX_HEALTH}", cap=1000),
    _Rules("the hero is still alive at 0 health", fatal=-1),
    _Rules("the hero dies at 1 health", fatal=1),
    _Rules("x and y are swapped", moves="UDLR"),
    _Rules("up and down are swapped", moves="LRDU"),
    _Rules("left and right are swapped", moves="RLUD"),
    _Rules("enemies do no damage", changes=dict.fromkeys(ENEMIES, 0)),
    _Rules("goblins and ogres are swapped", changes={Tile.GOBLIN: -2, Tile.OGRE: -1}),
    *(_effect(Tile.GOBLIN, change) for change in (0, -2, -3)),
    *(_effect(Tile.OGRE, change) for change in (0, -1, -3, -4)),
    *(_effect(Tile.POTION, change) for change in (0, 1, 3)),
    _Rules("a potion restores full health", changes={Tile.POTION: MAX_HEALTH}),
    _Rules("treasure heals, and potions don't", changes={Tile.POTION: 0, Tile.TREASURE: 2}),
    *(_effect(Tile.TREASURE, change) for change in (2, 1, -1)),
    *(_Rules(f"full health is {full}", start=full, cap=full) for full in (3, 4, 6, 10, 40, 100)),
    *(_Rules(f"the hero starts with {start} health", start=start) for start in (3, 4)),
    _Rules("a potion can be drunk again", lasting=frozenset({Tile.POTION})),
    _Rules("an enemy stays after its fight", lasting=ENEMIES),
    _Rules("enemies and potions never go", lasting=ITEMS),
    _Rules("a potion stays if health is full", saves_potions=True),
    _Rules("enemies block the way", blocking=ENEMIES | {Tile.SOLID}),
    _Rules("ogres block the way", blocking=frozenset({Tile.OGRE, Tile.SOLID})),
    _Rules("treasure blocks the way", blocking=frozenset({Tile.TREASURE, Tile.SOLID})),
    _Rules("all items block the way", blocking=ITEMS | {Tile.SOLID}),
    _Rules("walls can be walked through", blocking=frozenset()),
    _Rules("0 is floor and 1 is a wall", blocking=frozenset({Tile.EMPTY})),
    _Rules("the top and left edges lead round to the other side", wraps=True),
)


def changed_rule(evidence: Evidence) -> Cause | None:
    # A search on our game has our rules, unless it only uses the game to look around.
    if evidence.search and evidence.trial.failure is not Failure.NOT_A_WIN:
        return None
    bench, fitting = evidence.bench, list(_CHANGED_RULES)
    puzzles = filter(None, map(small_puzzle, islice(random_levels(Random(0)), 30, 30 + _LEVELS)))
    levels: list[str | Puzzle] = [
        *(failure.puzzle for failure in evidence.failures),
        *PROBES,
        *_TELLING_LEVELS,
        *puzzles,
    ]
    tried = wrong = 0
    for level in levels:
        if (trial := evidence.run(level)).was_stopped:
            continue
        if not (fitting := [rules for rules in fitting if rules.explains(trial, bench.any_win)]):
            return None
        tried, wrong = (
            tried + 1,
            wrong + (trial.seen.reply.end is End.RETURNED and not trial.passed),
        )
    if not wrong:
        return None
    seen = f"Under that rule it is right on {tried} levels, of which it really fails {wrong}."
    return Cause(CauseName.RULES, f"It plays as if {fitting[0].words}.", seen)
