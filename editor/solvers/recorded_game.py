"""A game whose calls are the recording, so that a search needs no logging of its own."""

import math
from collections.abc import Callable

from editor.game.grid import Grid
from editor.solvers import call_log
from editor.solvers.call_log import (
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
from editor.solvers.game import Game, State

_CALLS_A_LOOK = 128


class Stopped(BaseException):
    """The search has had its budget. Not an Exception, so that a script doesn't swallow it."""


class RecordedGame(Game):
    """Each state handed out is a node. Its identity tells which way to it the search means."""

    def __init__(
        self,
        grid: Grid,
        log: CallLog,
        most_expansions: int | None,
        look: Callable[[], None] = lambda: None,
    ) -> None:
        """`look` is called every so often, and may raise."""
        super().__init__(grid.rows())
        self._log, self._look = log, look
        self._most_expansions = math.inf if most_expansions is None else most_expansions
        self._states: list[State] = []
        self._by_identity: dict[int, int] = {}
        self._by_value: dict[State, int] = {}
        self._indexed = 0
        self._taken: dict[int, int] = {}
        self._names: dict[str, int] = {}
        self._visits = self._notes = self._expansions = self._steps = 0
        self._stepping_from: int | None = None
        self._add(-1, [("", self.start)])

    def successors(self, state: State) -> list[tuple[str, State]]:
        children = Game.successors(self, state)
        if self._expansions >= self._most_expansions:
            raise Stopped
        if not self._expansions % _CALLS_A_LOOK:
            self._look()
        self._log.totals[call_log.EXPANSIONS] = self._expansions = self._expansions + 1
        if (node := self._node_of(state)) is not None and self._visit(node, EXPANDED):
            self._add(node, children)
        self._stepping_from = None
        return children

    def step(self, state: State, move: str) -> State:
        child = Game.step(self, state, move)
        self._steps += 1
        if not self._steps % _CALLS_A_LOOK:
            self._look()
        if child is state or (node := self._node_of(state)) is None:
            return child
        if node == self._stepping_from or self._visit(node, STEPPED):
            if self._visits > self._most_expansions:
                raise Stopped
            self._stepping_from = node
            self._add(node, [(move, child)])
        return child

    def note(self, state: State, /, **figures: float) -> None:
        """What isn't a number is left out."""
        node, count = self._by_identity.get(id(state)) or self._node_of(state), self._notes
        if node is None or count + len(figures) > MOST_NOTES:
            return
        keys, values, names = self._log.note_keys, self._log.note_values, self._names
        for name, value in figures.items():
            try:
                values[count] = value
                keys[count] = node * MOST_NAMES + (names.get(name) or self._new_name(name))
                count += 1
            except (TypeError, ValueError, OverflowError):
                pass
        self._notes = count

    def _new_name(self, name: str) -> int:
        """Raises ValueError once there is no room for it."""
        start, spelled = len(self._names) * NAME_BYTES, name.encode()[:NAME_BYTES]
        self._log.names[start : start + NAME_BYTES] = spelled.ljust(NAME_BYTES, b"\0")
        self._names[name] = len(self._names) + 1
        return self._names[name]

    def _node_of(self, state: State) -> int | None:
        node = self._by_identity.get(id(state))
        if node is None and isinstance(state, State) and self._visits < MOST_VISITS:
            for index in range(self._indexed, len(self._states)):  # It is a copy.
                self._by_value.setdefault(self._states[index], index)
            self._indexed = len(self._states)
            return self._by_value.get(state)
        return node

    def _visit(self, node: int, kind: int) -> bool:
        """Returns whether there was room for it."""
        if self._visits == MOST_VISITS:
            self._log.totals[call_log.OVERFLOWED] = 1
            return False
        entry = len(self._states) << COUNT_SHIFT | node << NODE_SHIFT | kind
        self._log.visits[self._visits] = entry
        self._visits += 1
        return True

    def _add(self, parent: int, children: list[tuple[str, State]]) -> None:
        states, nodes, numbers = self._states, self._log.nodes, self._taken
        node, upper = len(states), parent + 1 << PARENT_SHIFT
        if node + len(children) > MOST_NODES:
            return
        for _, state in children:
            (x, y), health, bits, _, width = state
            if (taken := numbers.get(bits)) is None:
                taken = numbers[bits] = len(numbers) << TAKEN_SHIFT
            nodes[node] = upper + taken + ((y * width + x << TILE_SHIFT) + health)
            self._by_identity[id(state)] = node
            states.append(state)  # Which also keeps its id from being used again.
            node += 1
