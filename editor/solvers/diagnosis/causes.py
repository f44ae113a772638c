"""Why a search never expanded a state. Each cause is empty unless the trace bears it out."""

import numpy as np
from numpy.typing import NDArray

from editor.game.words import counted, figure
from editor.solvers.diagnosis.overestimate import varying_h
from editor.solvers.traces.call_log import CONSTANT
from editor.solvers.traces.trace import Column, Fate, Trace

Mask = NDArray[np.bool_]


def _unexpanded(trace: Trace) -> Mask:
    """By node: its state could be expanded, and is by no way."""
    done = np.isin(trace.state, trace.state[trace.is_expanded])
    return np.asarray(~done & (trace.health > 0) & ~trace.on_exit)


def _lowest_f(trace: Trace) -> NDArray[np.float32]:
    """By node, the lowest f of its state, since a search may lower that of one that waits."""
    lowest = np.full(len(trace.parent), np.nan, np.float32)
    np.fmin.at(lowest, trace.state, trace.figures["f"])
    return lowest[trace.state]


def _goes_by_length(trace: Trace) -> bool:
    return bool((np.diff(trace.depth[trace.visited]) >= 0).all())


def _is_breadth_first(trace: Trace) -> bool:
    """A dive also goes by length, but only ever on to a child or a sibling."""
    before, parents = trace.visited[:-1], trace.parent[trace.visited[1:]]
    return _goes_by_length(trace) and bool(
        ((parents != before) & (parents != trace.parent[before])).any()
    )


def _dropped(trace: Trace) -> Mask:
    """By node: by the search's own order its turn came, and it wasn't expanded."""
    unexpanded = _unexpanded(trace)
    if "f" not in trace.figures:
        shorter = trace.depth < trace.depth[trace.visited[-1]]
        return np.asarray(unexpanded & shorter & _is_breadth_first(trace))
    f = _lowest_f(trace)
    highest_from = np.fmax.accumulate(np.append(f[trace.visited], np.nan)[::-1])[::-1]
    passed = f < highest_from[trace.born + 1]
    if not np.isnan(f[unexpanded]).all():  # It notes f as it queues, so these were never queued.
        passed |= np.isnan(f) & (trace.born < trace.expansions[-1])
    return np.asarray(unexpanded & passed)


def _keeps_one_for_each(trace: Trace, key: Column | NDArray[np.int64], node: int) -> bool:
    """No two expanded states share a key, and one of them has this node's."""
    keys, states = key[trace.is_expanded], trace.state[trace.is_expanded]
    return key[node] in keys and len(np.unique(keys)) == len(np.unique(states))


def mistaken_for_another(trace: Trace, node: int, ran_dry: bool) -> str:
    """The marks of a visited set that holds only a part of each state."""
    if not (ran_dry or _dropped(trace)[node]):
        return ""
    place = trace.tile.astype(np.int64) << 32
    if _keeps_one_for_each(trace, trace.tile, node):
        return (
            "It expanded another state on that tile, and never two on one. "
            "Is its visited set keyed on position? A state is also health and the items gone."
        )
    if _keeps_one_for_each(trace, place | trace.health, node):
        return (
            "It expanded one there with the same health, but other items gone. "
            "Does its visited set leave out the items?"
        )
    if _keeps_one_for_each(trace, place | trace.taken, node):
        return (
            "It expanded one there with the same items gone, but other health. "
            "Does its visited set leave out health?"
        )
    return ""


def _changes_in_f(trace: Trace, before: int, after: int) -> str:
    """' (g +1, wounds +8)', which add up to the change in f."""
    if not (trace.terms and trace.shares_in_f):
        return ""
    of_g, of_h = trace.shares_in_f
    changes = {"g": of_g} | {
        name: of_h * (trace.figures[name][after] - trace.figures[name][before])
        for name in trace.terms
    }
    listed = [f"{name} {figure(change, '+')}" for name, change in changes.items() if change]
    return f" ({', '.join(listed)})" if listed else ""


def not_reached_yet(trace: Trace, node: int) -> str:
    """Of a search that ran out. It may have no queue, so none is spoken of."""
    if trace.figure("f", node) is None:
        depth = int(trace.depth[trace.visited[-1]])
        if depth > trace.depth[node] or not _goes_by_length(trace):
            return ""
        return f"It went by length, and had got to routes of {counted(depth, 'move')}."
    f, parent, said = trace.figures["f"], int(trace.parent[node]), []
    if np.isfinite(f[parent]) and (rise := f[node] - f[parent]) > 0:
        said.append(f"That move raises f by {figure(rise)}{_changes_in_f(trace, parent, node)}.")
    others = _unexpanded(trace) & (trace.state != trace.state[node])
    if lower := len(np.unique(trace.state[others & (f < f[node])])):
        said.append(f"It left {counted(lower, 'state')} with a lower f unexpanded too.")
    return " ".join(said)


def outranked(trace: Trace, node: int, left: int) -> str:
    """Why a longer win came first, if the search went by f and dropped nothing on the way."""
    if trace.fates[-1] != Fate.WON or not trace.shares_in_f:
        return ""
    win, (of_g, of_h) = int(trace.visited[-1]), trace.shares_in_f
    h, f = varying_h(trace), trace.figures["f"]
    if not (of_h and f[node] >= f[win]) or _dropped(trace).any():
        return ""
    if not of_g:
        return "The cause is that it goes by the heuristic alone, and ignores the moves made."
    weight = of_h / of_g
    if min(1, weight) * h[node] > left:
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
    if weight * h[node] > left:
        return f"The weight is the cause: it counts h {figure(weight)} times, and so overestimates."
    return ""
