"""Checks the order in which a search took its nodes against their priorities."""

from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from editor.solvers.traces.trace import NEVER, Trace

ROUNDING = 1e-3


def first_overtaking(trace: Trace, priority: NDArray[np.floating]) -> tuple[int, int] | None:
    """Returns the first node that was taken while one of lower priority waited, and that one.

    A node counts as waiting only if it was taken later, since a search's queue can't be seen.
    """
    nodes = np.flatnonzero((trace.first_visit != NEVER) & np.isfinite(priority))
    lowest = np.full(len(priority), np.inf)  # A search may lower the priority of a waiting state.
    np.fmin.at(lowest, trace.state, priority)
    arrivals = iter(nodes.tolist())
    arrival, waiting = next(arrivals, None), list[tuple[float, int]]()
    born, visit = trace.born.tolist(), trace.first_visit.tolist()
    for node in nodes[np.argsort(trace.first_visit[nodes])].tolist():
        while arrival is not None and born[arrival] < visit[node]:
            heappush(waiting, (float(priority[arrival]), arrival))
            arrival = next(arrivals, None)
        while waiting and visit[waiting[0][1]] <= visit[node]:
            heappop(waiting)
        if waiting and waiting[0][0] < lowest[trace.state[node]] - ROUNDING:
            return node, waiting[0][1]
    return None
