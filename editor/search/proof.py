"""The exact answers about a level, each reported as soon as it is decided."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from editor.game.grid import Grid
from editor.game.rules import Run, replay
from editor.search.budget import Budget, NoWin, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import shortest_win
from editor.search.styles import fewest_kills
from editor.search.survival import find_win


@dataclass(frozen=True, slots=True)
class Proof:
    """Holds what exact search has proven about a level.

    Whatever is None is undecided or has no meaning.
    """

    grid: Grid
    winnable: bool | None = None
    shortest: str | None = None
    """A shortest win, with the fewest kills of those."""
    gentlest: str | None = None
    """A win with the fewest kills of any."""

    @property
    def shortest_run(self) -> Run | None:
        return replay(self.grid, self.shortest) if self.shortest else None

    @property
    def fewest_kills(self) -> int | None:
        return replay(self.grid, self.gentlest).kills if self.gentlest else None

    def fields(self) -> dict[str, Any]:
        run = self.shortest_run
        return {
            "winnable": self.winnable,
            "shortest_moves": len(run.moves) if run else None,
            "shortest_kills": run.kills if run else None,
            "fewest_kills": self.fewest_kills,
            "route": self.shortest,
        }


def proofs(grid: Grid, budget: Budget) -> Iterator[Proof]:
    """Yields ever fuller proofs, until all is decided or the budget is spent."""
    proof = Proof(grid)
    if not grid.has_ends:
        yield proof
        return
    dungeon = Dungeon(grid)
    win = find_win(budget.share(0.4), dungeon)
    if win is not NoWin.UNDECIDED:
        proof = replace(proof, winnable=isinstance(win, Won))
    yield proof
    if proof.winnable is False:
        return
    shortest = shortest_win(budget.share(0.85), dungeon)
    if shortest is NoWin.IMPOSSIBLE:
        yield replace(proof, winnable=False)
        return
    if isinstance(shortest, Won):
        proof = replace(proof, winnable=True, shortest=shortest.route)
        yield proof
    known = [outcome.route for outcome in (shortest, win) if isinstance(outcome, Won)]
    if known:
        gentlest = min((replay(grid, route) for route in known), key=lambda run: run.kills)
        for route, _ in fewest_kills(budget, dungeon, gentlest):
            yield replace(proof, gentlest=route)


def prove(grid: Grid, budget: Budget) -> Proof:
    *_, last = proofs(grid, budget)
    return last
