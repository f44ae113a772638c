"""Reads another program's search from its events, which use Posthoc's field names."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from editor.game.errors import InputError, quoted
from editor.game.grid import Cell, Grid
from editor.game.pulse import Pulse
from editor.game.rules import MOVES, State, neighbour, start_state, step
from editor.game.tiles import Tile
from editor.search.budget import NoWin, Won
from editor.solvers.answers.verification import ending_of, verify_answer
from editor.solvers.solver import Answer, Question, Solver
from editor.solvers.traces.builder import TraceBuilder, recordable_visits
from editor.solvers.traces.fates import NO_NODE, Ending, Fate

_GOAL_TYPES = ("end", "solution", "goal", "destination", "finish")
_START_TYPES = ("source", "start")
_GENERATING_TYPES = ("gen", "upd", "open")
_AMBIGUOUS = (
    "One id stands for several states, so the log doesn't say which way led to the exit. "
    "Give each state an id of its own."
)
_NOT_FIGURES = {"id", "pId", "x", "y", "g"}


def _events(text: str, pulse: Pulse) -> Iterator[tuple[str, Any]]:
    """Yields each event with the name that a message gives its place."""
    if not text.lstrip().startswith(("{", "[")):
        from editor.solvers.answers.posthoc_yaml import yaml_events  # PyYAML is slow to import.

        yield from yaml_events(text, pulse)
        return
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        whole = None
        if '"events"' in text[:2000] and isinstance(error, json.JSONDecodeError):
            raise InputError(f"line {error.lineno} is not JSON: {error.msg}") from None
    # Posthoc's earliest traces call the list "eventList".
    listed = whole.get("events", whole.get("eventList")) if isinstance(whole, dict) else whole
    if isinstance(listed, list):
        yield from ((f"event {number}", event) for number, event in enumerate(listed, 1))
        return
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if line.strip():
                yield f"line {number}", json.loads(line)
        except (ValueError, RecursionError):
            raise InputError(f"line {number} is not JSON; write one event a line") from None


def _adds_nothing(event: dict[str, Any]) -> bool:
    """Tells a header, a message, or a marker of the start or the goal that names no node."""
    kind, has_a_place = str(event.get("type", "")).lower(), bool(event.keys() & {"x", "y"})
    if event.get("id") is not None:
        return kind in _START_TYPES and not has_a_place
    if kind in (*_START_TYPES, *_GOAL_TYPES):
        return event.get("pId") is None
    return not has_a_place and "pId" not in event


class _Reader:
    """Events give only places, so health and items come from replaying the way to each node."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.builder = TraceBuilder(grid)
        self._ways: dict[tuple[str, str | None, float | None], int] = {}
        """The shortest way to an id, by its pId and its length. None stands for any."""
        self._shared_keys: set[tuple[str, str | None, float | None]] = set()
        """The keys of `_ways` that fit ways to different states, as where ids are only tiles."""
        self.guessed: set[int] = set()
        """The nodes whose way from the start passes through such a key."""
        self._expanded: dict[str, int] = {}
        """The way by which each id was last expanded."""
        self._logs_expansions = False
        self._depths: list[int] = []
        self._states: list[State] = []
        self._parents: list[int] = []
        self._border = 0
        self._expanding: str | None = None
        self.goal: int | None = None
        self.expansions = 0

    def read(self, event: Any) -> None:
        if isinstance(event, dict) and _adds_nothing(event):
            return
        if not isinstance(event, dict) or event.get("id") is None:
            raise InputError('an event must be an object with an "id"')
        kind, name = str(event.get("type", "")).lower(), str(event["id"])
        figures = {k: v for k, v in event.items() if type(v) in (int, float) and abs(v) < 1e30}
        if (node := self._node(event, kind, figures.get("g"))) is None:
            return
        if "h" not in figures and figures.keys() >= {"f", "g"}:
            figures["h"] = figures["f"] - figures["g"]
        if node in self.guessed:
            figures.pop("health", None)  # It may be right for the way that the log means.
        for figure in sorted(figures.keys() - _NOT_FIGURES):
            self.builder.note(node, figure, figures[figure])
        on_exit = self._grid[self._states[node].position] is Tile.EXIT
        if on_exit and (self.goal is None or not kind.startswith(_GENERATING_TYPES)):
            self.goal = node
        if kind.startswith("expan") and not on_exit:
            self._logs_expansions = True
            self._expand(name, node)

    def _node(self, event: dict[str, Any], kind: str, g: float | None) -> int | None:
        """Returns the node that an event means. An id has a node for each way to it."""
        name, parent_name = str(event["id"]), self._parent_name(event)
        known = self._way(name, None, g)
        if parent_name is None:
            if known is not None or kind in _GOAL_TYPES:  # That only says where the goal is.
                return known
            return self._keep(name, None, self._add(NO_NODE, self._cell(event, None)))
        node, cell = self._way(name, parent_name, g), self._cell(event, known)
        if known is not None and kind.startswith("clos"):
            return known if node is None else node
        looks_back = kind.startswith("expan") or kind in _GOAL_TYPES
        if node is not None and looks_back and self._states[node].position == cell:
            key = name, parent_name, g if (name, parent_name, g) in self._ways else None
            if key in self._shared_keys:
                self.guessed.add(node)
            return node
        parent = self._as_parent(parent_name)
        if node is not None and (self._parents[node], self._states[node].position) == (
            parent,
            cell,
        ):
            return node
        return self._keep(name, parent_name, self._add(parent, cell))

    def _way(self, name: str, parent_name: str | None, g: float | None) -> int | None:
        return self._ways.get((name, parent_name, g), self._ways.get((name, parent_name, None)))

    def _keep(self, name: str, parent_name: str | None, node: int) -> int:
        depth, cell = self._depths[node], self._states[node].position
        for key in product([name], (parent_name, None), (depth, None)):
            old = self._ways.setdefault(key, node)
            if self._states[old] != self._states[node] and cell == self._states[old].position:
                self._shared_keys.add(key)
            if depth < self._depths[old] or cell != self._states[old].position:
                self._ways[key] = node
        return node

    def _as_parent(self, name: str) -> int:
        """Returns the node that was expanded for this id, and expands it if the log didn't."""
        if name not in self._expanded or not (self._logs_expansions or name == self._expanding):
            self._expand(name, self._ways[name, None, None])
            if (name, None, None) in self._shared_keys:
                self.guessed.add(self._expanded[name])
        return self._expanded[name]

    def _expand(self, name: str, node: int) -> None:
        self.builder.visit(node, Fate.EXPANDED)
        self._expanded[name] = node
        self._expanding, self.expansions = name, self.expansions + 1

    def _parent_name(self, event: dict[str, Any]) -> str | None:
        name, own = str(event.get("pId")), str(event["id"])
        if name != own and (name, None, None) in self._ways:
            return name
        if self._states and (own, None, None) not in self._ways and event.get("pId") is not None:
            raise InputError(f"its pId, {quoted(event['pId'])}, is no earlier event's id")
        return None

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
        self._depths.append(0 if parent == NO_NODE else self._depths[parent] + 1)
        self._states.append(state)
        if parent in self.guessed:
            self.guessed.add(len(self._parents))
        self._parents.append(parent)
        return self.builder.add_state(parent, state)


@dataclass(frozen=True, slots=True)
class _Events:
    title: str
    text: str

    def __call__(self, question: Question, pulse: Pulse) -> Iterator[Answer]:
        reader, most = _Reader(question.grid), recordable_visits(question.grid)
        try:
            for place, event in _events(self.text, pulse):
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
        answer = verify_answer(question.grid, moves, pulse)
        remark = ""
        if reader.goal in reader.guessed:
            remark = _AMBIGUOUS
            if isinstance(answer.outcome, Won):
                answer = replace(answer, remark=f"{remark} This is one win that fits the log.")
            else:
                answer = Answer(NoWin.UNDECIDED, remark)
        trace = reader.builder.finish(self.title, ending_of(answer), remark).with_win(moves or "")
        yield Answer(answer.outcome, answer.remark, traces=(trace,), expansions=reader.expansions)


def trace_solver(name: str, title: str, text: str) -> Solver:
    about = "The search that these events record"
    return Solver(name, title, about, _Events(title, text), leaves_trace=True)
