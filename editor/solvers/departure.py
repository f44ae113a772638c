"""Where a search stops following a shortest win, and why."""

from dataclasses import dataclass

import numpy as np

from editor.game.rules import Run
from editor.game.words import counted, figure
from editor.solvers.overestimate import varying_h
from editor.solvers.trace import CONSTANT, NEVER, Ending, Fate, Trace


@dataclass(frozen=True, slots=True)
class Departure:
    """The first state of the win that the search didn't expand by so short a way."""

    move: int
    """How many moves of the win lead to it."""
    visit: int
    """The expansion of the state before it."""
    node: int | None
    """None if it was never generated."""


def find_departure(trace: Trace, best: Run) -> Departure | None:
    expanded = np.zeros(len(trace.parent), bool)
    expanded[trace.visited[trace.expansions]] = True
    expanded[trace.visited[trace.fates == Fate.WON]] = True
    by_depth = np.argsort(trace.depth, kind="stable")
    starts = np.searchsorted(trace.depth[by_depth], np.arange(len(best.path) + 1))
    followed = np.flatnonzero(expanded & (trace.depth == 0))
    for move, (x, y) in enumerate(best.path[1:], 1):
        nodes = by_depth[starts[move] : starts[move + 1]]
        nodes = nodes[trace.tile[nodes] == y * trace.grid.width + x]
        children = nodes[np.isin(trace.parent[nodes], followed)]
        equals = nodes[np.isin(trace.state[nodes], trace.state[children])]
        if not expanded[equals].any():
            visit = int(trace.first_visit[followed].min()) if len(followed) else 0
            return Departure(move, visit, int(equals[0]) if len(equals) else None)
        followed = equals[expanded[equals]]
    return None


def _one_state_a_tile(trace: Trace, node: int) -> bool:
    """The mark of a visited set that is keyed on position."""
    expanded = trace.visited[trace.expansions]
    tiles = trace.tile[expanded]
    others = expanded[(tiles == trace.tile[node]) & (trace.state[expanded] != trace.state[node])]
    return len(others) > 0 and len(np.unique(tiles)) == len(tiles)


def explain_departure(trace: Trace, best: Run, departure: Departure) -> str:
    node, (x, y) = departure.node, best.path[departure.move]
    state = f"the shortest win's state at {x}, {y} (move {departure.move} of {len(best.moves)})"
    if node is None:
        return f"It never generated {state}."
    twins = np.flatnonzero((trace.state == trace.state[node]) & (trace.first_visit != NEVER))
    if len(twins) and (depth := int(trace.depth[twins].min())) > departure.move:
        moves = counted(depth, "move")
        return f"It expanded {state} only by a longer way, of {moves}, and never by the short one."
    fact = f"It generated {state} and never expanded it."
    if trace.ending is Ending.WON and (cause := _outranked(trace, best, departure.move, node)):
        return f"{cause} So {state} was generated and never expanded."
    if trace.ending in (Ending.WON, Ending.FAILED) and _one_state_a_tile(trace, node):
        return (
            f"{fact} It had been on that tile in another state, and it expands no tile twice. "
            "Is its visited set keyed on position? A state is also health and the items gone."
        )
    if trace.ending is Ending.GAVE_UP and trace.figure("f", node) is not None:
        return f"{fact} {_waiting(trace, node)}"
    depths = trace.depth[trace.visited]
    if trace.ending is Ending.GAVE_UP and (np.diff(depths) >= 0).all():
        moves = counted(int(depths[-1]), "move")
        return f"{fact} It tries all shorter routes first, and had got to those of {moves}."
    return fact


def _changes_in_h(trace: Trace, before: int, after: int) -> str:
    """' (wounds +8)', of the terms that add up to h."""
    changes = {
        name: trace.figures[name][after] - trace.figures[name][before] for name in trace.terms
    }
    listed = [f"{name} {figure(change, '+')}" for name, change in changes.items() if change]
    return f" ({', '.join(listed)})" if listed else ""


def _waiting(trace: Trace, node: int) -> str:
    f, parent = trace.figures["f"], int(trace.parent[node])
    ahead = np.unique(
        trace.state[(trace.first_visit == NEVER) & (f < f[node]) & (trace.health > 0)]
    )
    fresh = np.setdiff1d(ahead, trace.state[trace.visited])
    behind = f"it still waits behind {counted(len(fresh), 'state')}"
    if not (rise := f[node] - f[parent]) > 0:
        return f"At the end {behind}."
    return f"That move raises f by {figure(rise)}{_changes_in_h(trace, parent, node)}, so {behind}."


def _outranked(trace: Trace, best: Run, move: int, node: int) -> str:
    """Why the longer win came out of the queue first, if its own figures show that."""
    if trace.fates[-1] != Fate.WON or not trace.shares_in_f:
        return ""
    win, (of_g, of_h) = int(trace.visited[-1]), trace.shares_in_f
    h, f, left = varying_h(trace), trace.figures["f"], len(best.moves) - move
    if not f[node] >= f[trace.lineage(win)[1:]].min():
        return ""
    if not of_g:
        return "The cause is that it goes by the heuristic alone, and ignores the moves made."
    if not of_h:
        return ""
    if h[node] > left:
        return (
            f"The heuristic is the cause: it says {figure(h[node])} where only "
            f"{counted(left, 'move')} {'is' if left == 1 else 'are'} left."
        )
    if h[win] < 0:
        terms = (f"{t} {figure(trace.figures[t][win])}" for t in trace.terms if t != CONSTANT)
        parts = ", ".join(term for term in terms if not term.endswith(" 0"))
        return (
            f"The heuristic is the cause: on the exit it is {figure(h[win])}"
            f"{f' ({parts})' if parts else ''}, not 0, which makes the longer win look shorter."
        )
    if (weight := of_h / of_g) > 1:
        return f"The weight is the cause: it counts h {figure(weight)} times, and so overestimates."
    return ""
