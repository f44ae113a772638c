"""Finds where a search stops following every shortest win, and what it did with the state there."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from editor.game.cell_set import CellSet
from editor.game.rules import Run, replay
from editor.game.words import counted, figure
from editor.search.budget import Spent
from editor.search.moves_left import MovesLeft
from editor.solvers.diagnosis.overestimate import walks_to_exit
from editor.solvers.traces.call_log import CONSTANT
from editor.solvers.traces.fates import NO_NODE, Ending, Fate
from editor.solvers.traces.trace import Column, Trace


@dataclass(frozen=True, slots=True)
class Departure:
    """The first state of a shortest win that wasn't expanded by so short a way, or its last."""

    win: Run
    move: int
    """How many moves of the win lead to the state."""
    visit: int
    """The expansion of the state before it."""
    node: int | None
    """The shortest way by which the state was generated, if there is any."""
    expanded_after: int | None
    """The fewest moves after which it was expanded, if it ever was."""
    is_farthest: bool = True
    """Whether it is proven that the search follows no other shortest win further."""


def _taken_numbers(trace: Trace, among: CellSet) -> dict[CellSet, int]:
    """Returns the trace's number for each set of these items. A set's first node took its last."""
    firsts = np.sort(np.unique(trace.taken, return_index=True)[1])
    tiles = [y * trace.grid.width + x for x, y in among]
    sets = {int(trace.taken[0]): CellSet()}
    for node in firsts[np.isin(trace.tile[firsts], tiles)].tolist():
        if (before := sets.get(int(trace.taken[trace.parent[node]]))) is not None:
            sets[int(trace.taken[node])] = before.plus(trace.cell(node))
    return {cells: number for number, cells in sets.items()}


def _nodes_along(trace: Trace, best: Run) -> Iterator[Column]:
    """Yields all the nodes of each state of the win, however long the way to them."""
    numbers, by_tile = _taken_numbers(trace, best.end.taken), np.argsort(trace.tile, kind="stable")
    starts = np.searchsorted(trace.tile[by_tile], np.arange(len(trace.grid.tiles) + 1))
    for state in best.states:
        tile = state.position[1] * trace.grid.width + state.position[0]
        nodes = by_tile[starts[tile] : starts[tile + 1]].astype(np.int32)
        same_items = trace.taken[nodes] == numbers.get(state.taken, NO_NODE)
        yield nodes[same_items & (trace.health[nodes] == state.health)]


def _departure_from(trace: Trace, win: Run) -> Departure:
    visit = 0
    for move, nodes in enumerate(_nodes_along(trace, win)):
        expanded = nodes[trace.is_expanded[nodes]]
        in_time = expanded[trace.depth[expanded] == move]
        if move == len(win.moves) or not len(in_time):
            break
        visit = int(trace.first_visit[in_time].min())
    node = int(nodes[trace.depth[nodes].argmin()]) if len(nodes) else None
    expanded_after = int(trace.depth[expanded].min()) if len(expanded) else None
    return Departure(win, move, visit, node, expanded_after)


def find_departure(trace: Trace, win: Run, moves_left: MovesLeft) -> Departure:
    """Starts from one shortest win, and changes to another wherever the search follows that."""
    length, departure = len(win.moves), _departure_from(trace, win)
    hopeful = trace.is_expanded & (trace.depth + walks_to_exit(trace.grid)[trace.tile] <= length)
    try:
        while departure.move < length:
            nodes = np.flatnonzero(hopeful & (trace.depth == departure.move))
            for node in nodes[np.unique(trace.state[nodes], return_index=True)[1]].tolist():
                if moves_left.of(state := trace.state_of(node)) == length - departure.move:
                    route = trace.moves_to(node) + (moves_left.way_out(state) or "")
                    further = _departure_from(trace, replay(trace.grid, route))
                    if further.move > departure.move:
                        departure = further
                        break
            else:
                break
    except Spent:
        return replace(departure, is_farthest=False)
    return departure


def explain_departure(trace: Trace, departure: Departure) -> str:
    node, move, length = departure.node, departure.move, len(departure.win.moves)
    x, y = departure.win.path[move]
    if move == length and node is not None and trace.depth[node] == move:
        then = "ran out first" if trace.ending is Ending.GAVE_UP else "didn't return that route"
        last = f"The last move of a shortest win, move {move}, was among its successors"
        return f"{last}, but it {then}. {_f_against_the_win(trace, node)}".rstrip()
    opening = f"It follows no shortest win past move {move - 1} of {length}."
    if move == 1:
        opening = "It follows no shortest win past the start."
    if not departure.is_farthest:
        opening = (
            f"It follows this shortest win to move {move - 1} of {length}; there may be others."
        )
    state = f"The next state, at {x}, {y},"
    if node is None:
        seen = f"{state} was never generated."
    elif move < length and departure.expanded_after is not None:
        moves = counted(departure.expanded_after, "move")
        seen = f"{state} was expanded only by a longer way, of {moves} or more."
    elif (depth := int(trace.depth[node])) > move:
        seen = f"{state} was generated only by a longer way, of {counted(depth, 'move')} or more."
    else:
        figures = _rise_in_f if trace.ending is Ending.GAVE_UP else _f_against_the_win
        seen = f"{state} was generated and never expanded. {figures(trace, node)}"
    return f"{opening} {seen}".rstrip()


def _shown_f(trace: Trace, node: int) -> float | None:
    """Returns f without the constant in h, as the debugger shows it."""
    f, constant = trace.figure("f", node), trace.figure(CONSTANT, node) or 0
    return None if f is None else f - constant * (trace.shares_in_f or (1, 1))[1]


def _f_against_the_win(trace: Trace, node: int) -> str:
    if trace.fates[-1] != Fate.WON:
        return ""
    own, of_the_win = _shown_f(trace, node), _shown_f(trace, int(trace.visited[-1]))
    if own is None or of_the_win is None:
        return ""
    return f"Its f was {figure(own)}, and the longer win's was {figure(of_the_win)}."


def _rise_in_f(trace: Trace, node: int) -> str:
    """Returns a sentence such as 'That move raises f by 9 (g +1, wounds +8).'"""
    parent = int(trace.parent[node])
    own, before = trace.figure("f", node), trace.figure("f", parent)
    if own is None or before is None or not before < own < np.inf:
        return ""
    listed = []
    if trace.terms and trace.shares_in_f:
        of_g, of_h = trace.shares_in_f
        changes = {"g": of_g} | {
            name: of_h * (trace.figures[name][node] - trace.figures[name][parent])
            for name in trace.terms
        }
        listed = [f"{name} {figure(change, '+')}" for name, change in changes.items() if change]
    parts = f" ({', '.join(listed)})" if listed else ""
    return f"That move raises f by {figure(own - before)}{parts}."
