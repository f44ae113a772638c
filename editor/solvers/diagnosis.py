"""Why a recorded search ended as it did. Each sentence is checked against the trace itself."""

from dataclasses import dataclass, field
from enum import Enum

import numpy as np

from editor.game.grid import Cell
from editor.game.rules import Run
from editor.game.words import counted, figure, percent
from editor.search.budget import Spent
from editor.search.moves_left import MovesLeft
from editor.solvers.departure import explain_departure, find_departure
from editor.solvers.overestimate import first_overestimate, varying_h
from editor.solvers.solver import Answer
from editor.solvers.trace import Ending, Fate, Trace


class Topic(Enum):
    DEPARTURE = "Where it leaves the shortest win"
    OVERESTIMATE = "The first overestimate"
    REPEAT = "The same state twice"
    BUDGET = "Where the budget went"


@dataclass(frozen=True, slots=True)
class Observation:
    text: str
    visit: int
    node: int
    """The state to show."""
    cell: Cell
    way: tuple[Cell, ...] = ()
    """How the shortest win goes on from there."""


@dataclass(frozen=True, slots=True)
class Diagnosis:
    headline: str
    observations: dict[Topic, Observation] = field(default_factory=dict)
    """The most telling first."""
    h_is_safe: bool = False
    """It is proven that h overestimated at no state that it was noted for."""

    @property
    def text(self) -> str:
        return " ".join([self.headline, *(each.text for each in self.observations.values())])


def diagnose(trace: Trace, answer: Answer, best: Run | None, moves_left: MovesLeft) -> Diagnosis:
    """`best` is a shortest win, if one is known."""
    if trace.remark:
        return Diagnosis(trace.remark)
    as_short = best and trace.ending is Ending.WON and len(answer.route or "") <= len(best.moves)
    unfinished = trace.ending in (Ending.BROKE, Ending.CUT_SHORT)
    found = {
        Topic.DEPARTURE: _departure(trace, best) if best and not (as_short or unfinished) else None,
        Topic.BUDGET: _budget(trace)
        if trace.ending in (Ending.GAVE_UP, Ending.CUT_SHORT)
        else None,
        Topic.OVERESTIMATE: None,
        Topic.REPEAT: _repeat(trace),
    }
    safe = False
    if "h" in trace.figures:
        try:
            found[Topic.OVERESTIMATE] = _overestimate(trace, moves_left)
            safe = not found[Topic.OVERESTIMATE]
        except Spent:
            pass
    observations = {topic: each for topic, each in found.items() if each}
    return Diagnosis(_headline(trace, answer, best), observations, safe)


def _headline(trace: Trace, answer: Answer, best: Run | None) -> str:
    spent = counted(len(trace.expansions), "expansion")
    shortest = f"the shortest win takes {counted(len(best.moves), 'move')}" if best else ""
    match trace.ending:
        case Ending.WON:
            moves = len(answer.route or "")
            if best and moves == len(best.moves):
                return f"It finds a shortest win, of {counted(moves, 'move')}, in {spent}."
            compared = f", but {shortest}" if best else ""
            return f"It wins in {counted(moves, 'move')} after {spent}{compared}."
        case Ending.EXHAUSTED:
            return f"It ends after {spent} without a win, and none is possible."
        case Ending.GAVE_UP:
            return f"It runs out after {spent}{f', though {shortest}' if best else ''}."
        case Ending.CUT_SHORT:
            return f"Only its first {spent} are recorded. {answer.remark}"
    return answer.remark


def _departure(trace: Trace, best: Run) -> Observation | None:
    if not (departure := find_departure(trace, best)):
        return None
    text, move = explain_departure(trace, best, departure), departure.move
    node = int(trace.visited[departure.visit]) if departure.node is None else departure.node
    return Observation(text, departure.visit, node, best.path[move], best.path[move:])


def _overestimate(trace: Trace, moves_left: MovesLeft) -> Observation | None:
    if not (over := first_overestimate(trace, varying_h(trace), moves_left)):
        return None
    x, y = cell = over.state.position
    text = (
        f"The heuristic overestimates at {x}, {y}: h is {figure(over.h)}, and a win is only "
        f"{counted(over.left, 'move')} away."
    )
    return Observation(text, max(0, int(trace.born[over.node])), over.node, cell)


def _repeat(trace: Trace) -> Observation | None:
    visits = np.flatnonzero(trace.fates == Fate.EXPANDED)
    states = trace.state[trace.visited[visits]]
    again = np.ones(len(visits), bool)
    again[np.unique(states, return_index=True)[1]] = False
    if not again.any():
        return None
    visit = int(visits[again.argmax()])
    x, y = cell = trace.cell(node := int(trace.visited[visit]))
    text = (
        f"The same state is expanded twice, first at {x}, {y}. Such repeats are "
        f"{int(again.sum()):,} of its {counted(len(visits), 'expansion')}."
    )
    return Observation(text, visit, node, cell)


def _budget(trace: Trace) -> Observation | None:
    if not len(visits := trace.expansions):
        return None
    nodes = trace.visited[visits]
    tiles = trace.tile[nodes]
    on_busiest = tiles == np.bincount(tiles).argmax()
    visit = int(visits[on_busiest][-1])
    x, y = cell = trace.cell(node := int(trace.visited[visit]))
    states = len(np.unique(trace.state[nodes[on_busiest]]))
    text = f"The budget went on {counted(len(np.unique(tiles)), 'tile')}."
    if states > 1:
        text += (
            f" It expanded {x}, {y} in {states:,} states, which differ in health and items gone."
        )
    if idle := len(trace.visited) - len(visits):
        text += f" Bumps, repeats and deaths took {percent(idle / len(trace.visited))} of its pops."
    return Observation(text, visit, node, cell)
