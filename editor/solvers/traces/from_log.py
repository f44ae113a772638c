"""Turns the log of a solver's calls on `Game` into a trace."""

import numpy as np
from numpy.typing import NDArray

from editor.game.grid import Grid
from editor.solvers.traces import call_log
from editor.solvers.traces.call_log import MOST_NAMES, NAME_BYTES, CallLog
from editor.solvers.traces.fates import Ending, Fate
from editor.solvers.traces.trace import Trace


def trace_of(log: CallLog, grid: Grid, title: str, ending: Ending) -> Trace:
    """Unpacks the log's words into a trace's columns."""
    sections = log.nodes, log.visits, log.note_keys
    nodes, visits, keys = (np.array(call_log.written(section)) for section in sections)

    def bits(column: NDArray[np.int64], low: int, high: int) -> NDArray[np.int32]:
        return (column >> low & (1 << high - low) - 1).astype(np.int32)

    nodes_noted, numbers = np.divmod(keys - 1, MOST_NAMES)
    figures, values = {}, np.asarray(log.note_values)[: len(keys)].copy()
    for number in np.flatnonzero(np.bincount(numbers)).tolist():
        spelled = bytes(log.names[number * NAME_BYTES : (number + 1) * NAME_BYTES])
        column = figures[spelled.rstrip(b"\0").decode(errors="ignore")] = np.full(
            len(nodes), np.nan, np.float32
        )
        mine = numbers == number
        column[nodes_noted[mine]] = values[mine]
    first_children = visits >> call_log.COUNT_SHIFT
    stepped = bits(visits, 0, call_log.NODE_SHIFT) == call_log.STEPPED
    totals = log.totals
    calls, goal = totals[call_log.EXPANSIONS] + totals[call_log.STEPS], totals[call_log.GOAL_NODE]
    stopped_at_goal = totals[call_log.GOAL_TESTS] and totals[call_log.CALLS_AT_GOAL] == calls
    return Trace(
        grid,
        title,
        ending,
        parent=bits(nodes, call_log.PARENT_SHIFT, 63) - 1,
        tile=bits(nodes, call_log.TILE_SHIFT, call_log.TAKEN_SHIFT),
        health=bits(nodes, 0, call_log.TILE_SHIFT),
        taken=bits(nodes, call_log.TAKEN_SHIFT, call_log.PARENT_SHIFT),
        born=np.searchsorted(first_children, np.arange(len(nodes)), "right").astype(np.int32) - 1,
        figures=figures,
        visited=bits(visits, call_log.NODE_SHIFT, call_log.COUNT_SHIFT),
        fates=np.where(stepped, Fate.STEPPED, Fate.EXPANDED).astype(np.int32),
        last_goal=goal if stopped_at_goal and goal >= 0 else None,
    )
