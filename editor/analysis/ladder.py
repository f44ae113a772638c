"""How hard a level is, as estimated by a ladder of seeded model players.

Steps bound the work and the clock never does, so a level has one difficulty on every machine.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean

from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse, keep_going
from editor.game.rules import replay
from editor.search.budget import Budget, Spent
from editor.search.dungeon import Dungeon
from editor.search.losing import losing_move
from editor.search.players import Game, Playground
from editor.search.straight import straight_walk
from editor.search.survival import winning_territory
from editor.search.walking import moves_of

GAMES = 8
_STEPS = 300_000


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    title: str
    description: str
    foresight: int = 0
    """In choices. A choice is a potion, or the fights as far as the next potion or fork."""


STRAIGHT = Player("straight", "Walks straight", "Takes the kindest of the shortest ways")
CAREFUL = Player(
    "careful", "Careful", "Takes the way of least damage, and goes back for potions when hurt"
)
PLAYERS = (
    STRAIGHT,
    CAREFUL,
    Player("one-ahead", "Looks one ahead", "Weighs each choice by the health that it spares", 1),
    Player("two-ahead", "Looks two ahead", "Weighs each choice with the one after it", 2),
    Player("four-ahead", "Looks four ahead", "Weighs each choice with the three after it", 4),
)


@dataclass(frozen=True, slots=True)
class Rung:
    player: Player
    wins: float
    """The share of its games."""
    route: str
    """A typical game: a lost one, unless it won most."""
    died_at: Cell | None
    """Where that game ended, if lost. A player with no safe choice left tries for the exit."""
    losing_move: int | None = None
    """The move, from 0, after which no win was left. Only `with_losses` fills it in."""
    lost_at: Cell | None = None
    """Where that move led."""


@dataclass(frozen=True, slots=True)
class Ladder:
    grid: Grid
    rungs: tuple[Rung, ...]
    """In the order of PLAYERS."""
    difficulty: float


def difficulty(grid: Grid, pulse: Pulse = keep_going) -> float | None:
    """From 0 to 1. None where there is no win, or the level is too intricate for the steps."""
    shares = []
    with contextlib.suppress(Spent):
        for share in win_shares(grid, pulse):
            shares.append(share)
            if share == 1:
                break
        return _difficulty(shares) if shares else None
    return None


def win_shares(grid: Grid, pulse: Pulse = keep_going) -> Iterator[float]:
    """Of each of PLAYERS, played only when asked for. Empty without a win. Raises Spent."""
    if grid.has_ends:
        for games in _games(Dungeon(grid), pulse):
            yield fmean(game.won for game in games)


def ladder(grid: Grid, pulse: Pulse = keep_going) -> Ladder | None:
    """None where `difficulty` is. The top rungs are left out if the steps ran out on them."""
    if not grid.has_ends:
        return None
    dungeon, rungs = Dungeon(grid), []
    with contextlib.suppress(Spent):
        for player, games in zip(PLAYERS, _games(dungeon, pulse), strict=False):
            rungs.append(_rung(Budget(pulse=pulse), dungeon, player, games))
    shares = [rung.wins for rung in rungs]
    if len(rungs) < len(PLAYERS) and 1 not in shares:
        return None
    return Ladder(grid, tuple(rungs), _difficulty(shares))


def with_losses(played: Ladder, budget: Budget) -> Ladder:
    """With the exact move that lost each lost game, as far as the budget allows."""
    rungs = list(played.rungs)
    for index, rung in enumerate(rungs):
        if rung.died_at:
            run = replay(played.grid, rung.route)
            with contextlib.suppress(Spent):
                move = losing_move(budget.share(0.5), run)
                rungs[index] = replace(rung, losing_move=move, lost_at=run.path[move + 1])
    return replace(played, rungs=tuple(rungs))


def _difficulty(shares: list[float]) -> float:
    """The mean share of lost games, where a player does as well as the best below it."""
    losses = (1 - max(shares[: rung + 1]) for rung in range(len(PLAYERS)))
    return round(fmean(losses), 3)


def _games(dungeon: Dungeon, pulse: Pulse) -> Iterator[list[Game]]:
    budget = Budget(steps=_STEPS, pulse=pulse)
    _, arrives = straight_walk(dungeon)
    if not (arrives or (dungeon.connected and winning_territory(budget, dungeon))):
        return
    yield [Game(arrives, [])]
    playground, chance = Playground(budget, dungeon), Random(0)
    yield [playground.careful(chance) for _ in range(GAMES)]
    for player in PLAYERS[2:]:
        yield [playground.looking_ahead(player.foresight, chance) for _ in range(GAMES)]


def _rung(budget: Budget, dungeon: Dungeon, player: Player, games: list[Game]) -> Rung:
    wins = fmean(game.won for game in games)
    alike = [game for game in games if game.won == (wins > 0.5)]
    typical = max(alike, key=alike.count)
    route = (
        straight_walk(dungeon)[0] if player is STRAIGHT else moves_of(budget, dungeon, typical.plan)
    )
    end = replay(dungeon.grid, route).end.position
    return Rung(player, wins, route, None if typical.won else end)
