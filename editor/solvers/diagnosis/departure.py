"""Where a search stops following a shortest win, and what it did with the state there."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from editor.game.cell_set import CellSet
from editor.game.rules import Run
from editor.game.words import counted
from editor.solvers.diagnosis import causes
from editor.solvers.traces.trace import NO_NODE, Column, Ending, Trace


@dataclass(frozen=True, slots=True)
class Departure:
    """The first state of the win that wasn't expanded by so short a way, or else its last."""

    move: int
    """How many moves of the win lead to it."""
    visit: int
    """The expansion of the state before it."""
    node: int | None
    """The shortest way by which it was generated, if there is any."""
    expanded_after: int | None
    """The fewest moves after which it was expanded, if it ever was."""


def _taken_numbers(trace: Trace, among: CellSet) -> dict[CellSet, int]:
    """The trace's number for each set of these items. A set's first node took its last item."""
    firsts = np.sort(np.unique(trace.taken, return_index=True)[1])
    tiles = [y * trace.grid.width + x for x, y in among]
    sets = {int(trace.taken[0]): CellSet()}
    for node in firsts[np.isin(trace.tile[firsts], tiles)].tolist():
        if (before := sets.get(int(trace.taken[trace.parent[node]]))) is not None:
            sets[int(trace.taken[node])] = before.plus(trace.cell(node))
    return {cells: number for number, cells in sets.items()}


def _nodes_along(trace: Trace, best: Run) -> Iterator[Column]:
    """For each state of the win, all of its nodes, by however long a way."""
    numbers, by_tile = _taken_numbers(trace, best.end.taken), np.argsort(trace.tile, kind="stable")
    starts = np.searchsorted(trace.tile[by_tile], np.arange(len(trace.grid.tiles) + 1))
    for state in best.states:
        tile = state.position[1] * trace.grid.width + state.position[0]
        nodes = by_tile[starts[tile] : starts[tile + 1]].astype(np.int32)
        same_items = trace.taken[nodes] == numbers.get(state.taken, NO_NODE)
        yield nodes[same_items & (trace.health[nodes] == state.health)]


def find_departure(trace: Trace, best: Run) -> Departure:
    visit = 0
    for move, nodes in enumerate(_nodes_along(trace, best)):
        expanded = nodes[trace.is_expanded[nodes]]
        in_time = expanded[trace.depth[expanded] == move]
        if move == len(best.moves) or not len(in_time):
            break
        visit = int(trace.first_visit[in_time].min())
    node = int(nodes[trace.depth[nodes].argmin()]) if len(nodes) else None
    return Departure(move, visit, node, int(trace.depth[expanded].min()) if len(expanded) else None)


def explain_departure(trace: Trace, best: Run, departure: Departure, ran_dry: bool) -> str:
    """`ran_dry` is whether the search itself said that there is no route."""
    node, (x, y) = departure.node, best.path[departure.move]
    left = len(best.moves) - departure.move
    state = f"the shortest win's state at {x}, {y} (move {departure.move} of {len(best.moves)})"
    if node is None:
        return f"It never generated {state}."
    if left and departure.expanded_after is not None:
        moves = counted(departure.expanded_after, "move")
        return f"It expanded {state} only by a longer way, of {moves} or more."
    if (depth := int(trace.depth[node])) > departure.move:
        return f"It generated {state} only by a longer way, of {counted(depth, 'move')} or more."
    won = trace.ending is Ending.WON
    cause = causes.outranked(trace, node, left) if won else ""
    if not left:
        then = "returned a longer route" if won else "ran out before it returned that route"
        return f"{cause} It reached the exit in {counted(depth, 'move')}, but {then}.".lstrip()
    if cause:
        return f"{cause} So {state} was generated and never expanded."
    why = causes.mistaken_for_another(trace, node, ran_dry)
    if not why and trace.ending is Ending.GAVE_UP:
        why = causes.not_reached_yet(trace, node)
    return f"It generated {state} and never expanded it. {why}".rstrip()
