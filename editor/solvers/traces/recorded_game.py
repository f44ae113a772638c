"""A game whose calls are the recording, so that a search needs no logging of its own."""

import copy
import math
import os
import threading
from collections.abc import Callable
from itertools import count
from typing import Any, Self
from weakref import WeakSet

from editor.game.grid import Cell, Grid
from editor.solvers.game import Game, State, Transition, checked, state_after
from editor.solvers.traces import call_log
from editor.solvers.traces.call_log import (
    COUNT_SHIFT,
    EXPANDED,
    MOST_NAMES,
    MOST_NODES,
    MOST_NOTES,
    MOST_VISITS,
    NAME_BYTES,
    NODE_SHIFT,
    PARENT_SHIFT,
    STEPPED,
    TAKEN_SHIFT,
    TILE_SHIFT,
    CallLog,
)

_CALLS_BETWEEN_CHECKS = 128
_STEPS_FOR_AN_EXPANSION = 8
_first_ids = count(0, MOST_NODES)
"""Each game has ids of its own, since a script may keep states from an earlier one."""


class Stopped(BaseException):
    """The search has had its budget. This is no Exception, so that a script doesn't swallow it."""


class RecordedState(State):
    """A state that also knows which node of the search it is, and so by which way it was reached.

    The id is no field of the tuple, so it takes no part in comparing or hashing.
    """

    node_id: int = -1


class _Recorder:
    """Writes one search's calls into a log. A game and all of its copies share one."""

    def __init__(self, log: CallLog, most_expansions: float, check: Callable[[], None]) -> None:
        self._log, self._most_expansions, self._check = log, most_expansions, check
        self.is_on = True
        _recorders.add(self)
        self.lock = threading.Lock()
        self._first_id = next(_first_ids)
        self._taken: dict[int, int] = {}
        self._names: dict[str, int] = {}
        self._nodes = self._visits = self._notes = self._expansions = self._steps = 0
        self._stepping_from: int | None = None

    def expand(self, state: State, ways: dict[str, Transition]) -> list[tuple[str, State]] | None:
        """Returns the successors as new nodes, or None if they can't be recorded."""
        if self._expansions >= self._most_expansions:
            raise Stopped
        if not self._expansions % _CALLS_BETWEEN_CHECKS:
            self._check()
        self._log.totals[call_log.EXPANSIONS] = self._expansions = self._expansions + 1
        node, self._stepping_from = self._node_of(state), None
        if node is not None and self._visit(node, EXPANDED):
            return self.add_children(node, state, ways)
        return None

    def step(self, state: State, way: Transition | None) -> State | None:
        """Returns the next state as a new node, or None if there is none to record."""
        self._steps += 1
        if not self._steps % _CALLS_BETWEEN_CHECKS:
            self._check()
        if self._steps > _STEPS_FOR_AN_EXPANSION * self._most_expansions:
            raise Stopped
        if not way:
            return None
        self._log.totals[call_log.STEPS] += 1
        node = self._node_of(state)
        if node is None or not (node == self._stepping_from or self._visit(node, STEPPED)):
            return None
        if self._visits > self._most_expansions:
            raise Stopped
        self._stepping_from = node
        return self.add_children(node, state, {"": way}, dead_too=True)[0][1]

    def notice_goal(self, state: State) -> None:
        totals, node = self._log.totals, self._node_of(state)
        totals[call_log.GOAL_TESTS] += 1
        totals[call_log.GOAL_NODE] = -1 if node is None else node
        totals[call_log.CALLS_AT_GOAL] = totals[call_log.EXPANSIONS] + totals[call_log.STEPS]

    def note(self, state: State, figures: dict[str, float]) -> None:
        """Records the figures that a script gives for a state. Other values are ignored."""
        node, notes = self._node_of(state), self._notes
        if node is None or notes + len(figures) > MOST_NOTES:
            return
        keys, values, names = self._log.note_keys, self._log.note_values, self._names
        for name, value in figures.items():
            try:
                values[notes] = value
                keys[notes] = node * MOST_NAMES + (names.get(name) or self._new_name(name))
                notes += 1
            except (TypeError, ValueError, OverflowError):
                pass
        self._notes = notes

    def add_children(
        self, parent: int, state: State, ways: dict[str, Transition], dead_too: bool = False
    ) -> list[tuple[str, State]]:
        node, nodes, numbers = self._nodes, self._log.nodes, self._taken
        upper = parent + 1 << PARENT_SHIFT
        children: list[tuple[str, State]] = []
        for move, way in ways.items():
            (x, y), health, bits, _, width = child = state_after(state, way, RecordedState)
            if not (health or dead_too):
                continue
            children.append((move, child))
            if node < MOST_NODES:
                if (taken := numbers.get(bits)) is None:
                    taken = numbers[bits] = len(numbers) << TAKEN_SHIFT
                nodes[node] = upper + taken + ((y * width + x << TILE_SHIFT) + health)
                child.node_id, node = self._first_id + node, node + 1
            else:
                self._log.totals[call_log.OVERFLOWED] = 1
        self._nodes = node
        return children

    def _node_of(self, state: State) -> int | None:
        node: int = getattr(state, "node_id", -1) - self._first_id
        return node if 0 <= node < self._nodes else None

    def _new_name(self, name: str) -> int:
        """Logs a figure's name, and returns its number.

        Raises ValueError once there is no room for it.
        """
        start, spelled = len(self._names) * NAME_BYTES, name.encode()[:NAME_BYTES]
        self._log.names[start : start + NAME_BYTES] = spelled.ljust(NAME_BYTES, b"\0")
        self._names[name] = len(self._names) + 1
        return self._names[name]

    def _visit(self, node: int, kind: int) -> bool:
        """Returns whether there was room for it."""
        if self._visits == MOST_VISITS:
            self._log.totals[call_log.OVERFLOWED] = 1
            return False
        self._log.visits[self._visits] = self._nodes << COUNT_SHIFT | node << NODE_SHIFT | kind
        self._visits += 1
        return True


def _stop_all_recorders() -> None:
    for recorder in _recorders:
        recorder.is_on = False


_recorders: WeakSet[_Recorder] = WeakSet()
if hasattr(os, "register_at_fork"):  # A forked worker must not write to the log that it inherits.
    os.register_at_fork(after_in_child=_stop_all_recorders)


class RecordedGame(Game):
    """A copy records into the same log. In another process it is a plain game."""

    _closed: Cell | None = None

    def __init__(
        self,
        grid: Grid,
        log: CallLog,
        most_expansions: int | None,
        check: Callable[[], None] = lambda: None,
    ) -> None:
        """Starts a game that writes a search's calls to `log`.

        `check` is called every so often, and may raise to stop the search.
        """
        super().__init__(grid.rows())
        limit = math.inf if most_expansions is None else most_expansions
        self._recorder = _Recorder(log, limit, check)
        staying: Transition = self.start.position, 0, 0, self.start.status
        self.start = self._recorder.add_children(-1, self.start, {"": staying})[0][1]

    def successors(self, state: State) -> list[tuple[str, State]]:
        ways, recorder = self._ways_from(state), self._recorder
        if recorder.is_on:
            with recorder.lock:
                if (children := recorder.expand(state, ways)) is not None:
                    return children
        return super().successors(state)

    def step(self, state: State, move: str) -> State:
        way, recorder = self._way(state, move), self._recorder
        if recorder.is_on:
            with recorder.lock:
                if child := recorder.step(state, way):
                    return child
        return state_after(state, way, State) if way else state

    def is_goal(self, state: State) -> bool:
        if (won := super().is_goal(state)) and self._recorder.is_on:
            self._recorder.notice_goal(state)
        return won

    def note(self, state: State, /, **figures: float) -> None:
        if (recorder := self._recorder).is_on:
            with recorder.lock:
                recorder.note(checked(state), figures)

    def _transitions(self, cell: Cell) -> dict[str, Transition]:
        transitions = super()._transitions(cell)
        return {move: way for move, way in transitions.items() if way[0] != self._closed}

    def steps_made(self) -> int:
        """Returns the expansions so far, where steps from one state in a row count as one."""
        return self._recorder._visits

    def close_tile(self, cell: Cell | None) -> None:
        """Withholds all moves onto the tile. It is called before the search begins."""
        self._closed = cell

    def stop_recording(self) -> None:
        """Keeps out the calls of any threads that the search has left running."""
        with self._recorder.lock:
            self._recorder.is_on = False

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = copy.copy(self)
        own = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        vars(twin).update(copy.deepcopy(own, memo))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        own = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        return Game, (self._grid.rows(),), own
