"""A search that another program made, from its events, which use Posthoc's field names."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from editor.game.errors import InputError, quoted
from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse
from editor.game.rules import MOVES, State, neighbour, start_state, step
from editor.game.tiles import Tile
from editor.solvers.claims import ending_of, judged, needs_ends
from editor.solvers.solver import Answer, Question, Solver
from editor.solvers.trace import NO_NODE, Ending, Fate, TraceBuilder, recordable_visits

_GOAL_TYPES = ("end", "solution", "goal", "destination")
_NOT_FIGURES = {"id", "pId", "x", "y", "g"}


def _events(text: str) -> Iterator[tuple[str, Any]]:
    """Each with how a message names it."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        whole = None
        if '"events"' in text[:2000] and isinstance(error, json.JSONDecodeError):
            raise InputError(f"line {error.lineno} is not JSON: {error.msg}") from None
    if isinstance(listed := whole.get("events") if isinstance(whole, dict) else whole, list):
        yield from ((f"event {number}", event) for number, event in enumerate(listed, 1))
        return
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if line.strip():
                yield f"line {number}", json.loads(line)
        except (ValueError, RecursionError):
            raise InputError(f"line {number} is not JSON; write one event a line") from None


class _Reader:
    """Events give only places, so health and items come from replaying the way to each node."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.builder = TraceBuilder(grid)
        self._nodes: dict[str, int] = {}
        self._states: list[State] = []
        self._parents: list[int] = []
        self._border = 0
        self._expanding = NO_NODE
        self.goal: int | None = None
        self.expansions = 0

    def read(self, event: Any) -> None:
        if not isinstance(event, dict) or event.get("id") is None:
            if isinstance(event, dict) and not event.keys() & {"x", "y", "pId"}:
                return  # A header, or a message.
            raise InputError('an event must be an object with an "id"')
        kind, node = str(event.get("type", "")).lower(), self._nodes.get(str(event["id"]))
        parent = self._parent(event)
        closing = kind.startswith("clos")
        if node is None and parent == NO_NODE and kind in _GOAL_TYPES:
            return  # It only says where the goal is.
        if node is None or (parent not in (NO_NODE, self._parents[node]) and not closing):
            node = self._nodes[str(event["id"])] = self._add(parent, self._cell(event, node))
        figures = {k: v for k, v in event.items() if type(v) in (int, float) and abs(v) < 1e30}
        if "h" not in figures and figures.keys() >= {"f", "g"}:
            figures["h"] = figures["f"] - figures["g"]
        for name in sorted(figures.keys() - _NOT_FIGURES):
            self.builder.note(node, name, figures[name])
        on_exit = self._grid[self._states[node].position] is Tile.EXIT
        if on_exit and (self.goal is None or not kind.startswith(("gen", "upd"))):
            self.goal = node
        if kind.startswith("expan") and not on_exit:
            self._expand(node)

    def _expand(self, node: int) -> None:
        self.builder.visit(node, Fate.EXPANDED)
        self._expanding, self.expansions = node, self.expansions + 1

    def _parent(self, event: dict[str, Any]) -> int:
        name = str(event.get("pId"))
        if name in self._nodes and name != str(event["id"]):
            return self._nodes[name]
        if self._states and str(event["id"]) not in self._nodes and event.get("pId") is not None:
            raise InputError(f"its pId, {quoted(event['pId'])}, is no earlier event's id")
        return NO_NODE

    def _cell(self, event: dict[str, Any], known: int | None) -> Cell:
        if known is not None and "x" not in event:
            return self._states[known].position
        x: Any = event.get("x")
        y: Any = event.get("y")
        if not all(type(value) in (int, float) and value % 1 == 0 for value in (x, y)):
            raise InputError('a new node needs whole numbers for "x" and "y"')
        if not self._states and (x - 1, y - 1) == start_state(self._grid).position:
            self._border = 1
        return int(x) - self._border, int(y) - self._border

    def _add(self, parent: int, cell: Cell) -> int:
        state = start_state(self._grid) if parent == NO_NODE else self._states[parent]
        here = state.position
        places = f"{cell[0]}, {cell[1]}", f"{here[0]}, {here[1]}"
        if parent == NO_NODE and cell != here:
            raise InputError(
                "a node without a pId is at {}, but the player is at {}".format(*places)
            )
        if cell != here:
            move = next((move for move in MOVES if neighbour(here, move) == cell), None)
            if not move or self._grid[cell] is Tile.SOLID:
                raise InputError("no move leads to {} from its parent at {}".format(*places))
            after, _ = step(self._grid, state, move)
            state = State(cell, after.health, after.taken, after.status)  # It may walk on dead.
        if parent not in (NO_NODE, self._expanding):
            self._expand(parent)  # The log didn't say so.
        self._states.append(state)
        self._parents.append(parent)
        return self.builder.add_state(parent, state)


@dataclass(frozen=True, slots=True)
class _Events:
    title: str
    text: str

    def __call__(self, question: Question, pulse: Pulse) -> Iterator[Answer]:
        if not question.grid.has_ends:
            yield needs_ends(question.grid)
            return
        reader, most = _Reader(question.grid), recordable_visits(question.grid)
        try:
            for place, event in _events(self.text):
                pulse()
                try:
                    reader.read(event)
                except InputError as error:
                    raise InputError(f"{place}: {error}") from None
                if reader.expansions > most:
                    raise InputError(f"it has more than the limit of {most:,} expansions")
            if not reader.expansions:
                raise InputError("it holds no expansion")
        except InputError as error:
            raise InputError(f"{self.title}: {error}") from None
        trace = reader.builder.finish(self.title, Ending.FAILED)
        moves = None if reader.goal is None else trace.moves_to(reader.goal)
        answer = judged(question.grid, moves, pulse)
        trace = reader.builder.finish(self.title, ending_of(answer)).with_win(moves or "")
        yield Answer(answer.outcome, answer.remark, traces=(trace,), expansions=reader.expansions)


def trace_solver(name: str, title: str, text: str) -> Solver:
    about = "The search that these events record"
    return Solver(name, title, about, _Events(title, text), leaves_trace=True)
