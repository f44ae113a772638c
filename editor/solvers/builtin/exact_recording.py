"""Traces of the search for the shortest win: one for each of its limits on length."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editor.game.words import counted
from editor.search.budget import NoWin, Outcome, Spent, Won
from editor.search.dungeon import Dungeon
from editor.search.shortest import PackedNode
from editor.solvers.traces.builder import TraceBuilder
from editor.solvers.traces.call_log import MOST_VISITS
from editor.solvers.traces.fates import NO_NODE, Ending, Fate

if TYPE_CHECKING:
    from editor.solvers.traces.trace import Trace


class ExactRecorder:
    def __init__(self, dungeon: Dungeon, most_expansions: int | None) -> None:
        self._most_expansions = most_expansions
        self.expansions = 0
        self._dungeon = dungeon
        self._traces: list[Trace] = []
        self._builder = TraceBuilder(dungeon.grid)
        self._limit: int | None = None
        self._queued: dict[int, int] = {}
        self._popped = NO_NODE
        self._pops = 0

    def begins(self, limit: int) -> None:
        if self._limit is not None:
            moves = counted(self._limit, "move")
            remark = f"No win is as short as {moves}, so it starts again with a higher limit."
            self._close(Ending.RESTARTED, remark)
        self._builder, self._limit = TraceBuilder(self._dungeon.grid), limit
        self._queued, self._popped = {}, NO_NODE

    def pushes(self, node: PackedNode) -> None:
        length, _, distance, negated_health, place, taken, *_ = node
        cell = self._dungeon.terrain.cell(place)
        number = self._queued[id(node)] = self._builder.add(
            self._popped, cell, -negated_health, taken
        )
        self._builder.note(number, "h", distance)
        self._builder.note(number, "f", length)

    def pops(self, node: PackedNode) -> None:
        if self._pops == MOST_VISITS:
            raise Spent
        self._pops, self._popped = self._pops + 1, self._queued.pop(id(node))
        self._builder.visit(self._popped, Fate.REPEATED if node[2] else Fate.WON)

    def expands(self) -> None:
        if self.expansions == self._most_expansions:
            raise Spent
        self.expansions += 1
        self._builder.revise(Fate.EXPANDED)

    def _close(self, ending: Ending, remark: str) -> None:
        """Finishes the trace of the search within the present limit, unless it visited nothing."""
        if self._builder.visit_count:
            self._traces.append(self._builder.finish(f"Within {self._limit}", ending, remark))

    def finish(self, outcome: Outcome) -> tuple[Trace, ...]:
        if isinstance(outcome, Won):
            moves = counted(len(outcome.route), "move")
            self._close(
                Ending.WON,
                f"Wins in {moves}. Its h is the walk to the exit, which never "
                "overestimates, so no win is shorter.",
            )
        elif outcome is NoWin.IMPOSSIBLE:
            self._close(Ending.EXHAUSTED, "Tries every state that matters. None is a win.")
        else:
            self._close(Ending.CUT_SHORT, "The recording ends here, before the search does.")
        return tuple(self._traces)
