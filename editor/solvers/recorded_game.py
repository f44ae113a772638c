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
from editor.solvers.game import Game, State, Way, checked, state_after

_CALLS_A_LOOK = 128


class Stopped(BaseException):
    """The search has had its budget. Not an Exception, so that a script doesn't swallow it."""


class _Marked(float):
    """A state's `width`, equal to the plain number, that also says which node the state is."""

    __slots__ = ("node",)
    node: int


class RecordedGame(Game):
    """Each state handed out is marked as a node, which tells the way to it that a search means."""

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
        self._taken: dict[int, int] = {}
        self._names: dict[str, int] = {}
        self._nodes = self._visits = self._notes = self._expansions = self._steps = 0
        self._stepping_from: int | None = None
        staying: Way = self.start.position, 0, 0, self.start.status
        self.start = self._children(-1, self.start, {"": staying})[0][1]

    def successors(self, state: State) -> list[tuple[str, State]]:
        ways = self._ways_from(state)
        if self._expansions >= self._most_expansions:
            raise Stopped
        if not self._expansions % _CALLS_A_LOOK:
            self._look()
        self._log.totals[call_log.EXPANSIONS] = self._expansions = self._expansions + 1
        node, self._stepping_from = getattr(state.width, "node", None), None
        if node is not None and self._visit(node, EXPANDED):
            return self._children(node, state, ways)
        return Game.successors(self, state)

    def step(self, state: State, move: str) -> State:
        way = self._way(state, move)
        self._steps += 1
        if not self._steps % _CALLS_A_LOOK:
            self._look()
        if not way:
            return state
        self._log.totals[call_log.STEPS] += 1
        node = getattr(state.width, "node", None)
        if node is not None and (node == self._stepping_from or self._visit(node, STEPPED)):
            if self._visits > self._most_expansions:
                raise Stopped
            self._stepping_from = node
            return self._children(node, state, {"": way}, dead_too=True)[0][1]
        return Game.step(self, state, move)

    def note(self, state: State, /, **figures: float) -> None:
        """What isn't a number is left out."""
        node, count = getattr(checked(state).width, "node", None), self._notes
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

    def _visit(self, node: int, kind: int) -> bool:
        """Returns whether there was room for it."""
        if self._visits == MOST_VISITS:
            self._log.totals[call_log.OVERFLOWED] = 1
            return False
        entry = self._nodes << COUNT_SHIFT | node << NODE_SHIFT | kind
        self._log.visits[self._visits] = entry
        self._visits += 1
        return True

    def _children(
        self, parent: int, state: State, ways: dict[str, Way], dead_too: bool = False
    ) -> list[tuple[str, State]]:
        node, nodes, numbers, children = self._nodes, self._log.nodes, self._taken, []
        upper, width = parent + 1 << PARENT_SHIFT, self._grid.width
        for move, way in ways.items():
            (x, y), health, bits, _, mark = child = state_after(state, way, _Marked(width))
            if not (health or dead_too):
                continue
            children.append((move, child))
            if node < MOST_NODES:
                if (taken := numbers.get(bits)) is None:
                    taken = numbers[bits] = len(numbers) << TAKEN_SHIFT
                nodes[node] = upper + taken + ((y * width + x << TILE_SHIFT) + health)
                mark.node, node = node, node + 1  # type: ignore[attr-defined]
            else:
                self._log.totals[call_log.OVERFLOWED] = 1
        self._nodes = node
        return children
