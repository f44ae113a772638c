"""Why a recorded search ended as it did. Each sentence is checked against the trace itself."""

from dataclasses import dataclass, field
from enum import Enum

import numpy as np

from editor.game.grid import Cell
from editor.game.rules import Run, replay
from editor.game.words import counted, figure, percent
from editor.search.budget import Spent
from editor.search.moves_left import MovesLeft
from editor.solvers.diagnosis.departure import explain_departure, find_departure
from editor.solvers.diagnosis.overestimate import first_overestimate, varying_h
from editor.solvers.solver import Answer, effort
from editor.solvers.traces.trace import Ending, Fate, Trace, effective_moves

_ON_PURPOSE = "Some searches, such as IDA* and rollouts, repeat on purpose."


class Topic(Enum):
    EXIT = "Where it reaches the exit"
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
    sequel: str = ""
    """What the headline adds, for one who has read the route's length and the answer's remark."""

    @property
    def text(self) -> str:
        return " ".join([self.headline, *(each.text for each in self.observations.values())])


def diagnose(trace: Trace, answer: Answer, best: Run | None, moves_left: MovesLeft) -> Diagnosis:
    """`best` is a shortest win, if one is known."""
    if trace.remark:
        return Diagnosis(trace.remark, sequel=trace.remark)
    at_exit = _exit_in_vain(trace, answer.route)
    found = {
        Topic.EXIT: at_exit,
        Topic.DEPARTURE: _departure(trace, answer, best) if best and not at_exit else None,
        Topic.BUDGET: _budget(trace)
        if trace.ending in (Ending.GAVE_UP, Ending.CUT_SHORT)
        else None,
        Topic.OVERESTIMATE: None,
        Topic.REPEAT: _repeated_expansion(trace) or _repeated_step(trace),
    }
    safe = False
    if "h" in trace.figures:
        try:
            found[Topic.OVERESTIMATE] = _overestimate(trace, moves_left)
            safe = not found[Topic.OVERESTIMATE]
        except Spent:
            pass
    observations = {topic: each for topic, each in found.items() if each}
    headline, sequel = _headlines(trace, answer, best)
    return Diagnosis(headline, observations, safe, sequel)


def _headlines(trace: Trace, answer: Answer, best: Run | None) -> tuple[str, str]:
    """The headline, and its sequel."""
    spent = effort(int((trace.fates == Fate.EXPANDED).sum()), len(trace.steps))
    if len(answer.traces) == 1 and trace.ending is not Ending.CUT_SHORT:
        spent = effort(answer.expansions or 0, answer.steps)  # A call may be cut off unrecorded.
    shortest = f"the shortest win takes {counted(len(best.moves), 'move')}" if best else ""
    match trace.ending:
        case Ending.WON:
            played = replay(trace.grid, answer.route or "").moves_played
            moves = counted(played, "move")
            if best and played == len(best.moves):
                return (
                    f"It finds a shortest win, of {moves}, in {spent}.",
                    f"No win is shorter. The search took {spent}.",
                )
            compared = f", but {shortest}" if best else ""
            return (
                f"It wins in {moves} after {spent}{compared}.",
                f"The search took {spent}{compared}.",
            )
        case Ending.EXHAUSTED:
            ended = f"It ends after {spent} without a win, and none is possible."
            return ended, ended
        case Ending.GAVE_UP:
            ended = f"It runs out after {spent}{f', though {shortest}' if best else ''}."
            return ended, ended
        case Ending.CUT_SHORT:
            recorded = f"Only its first {spent} are recorded."
            return f"{recorded} {answer.remark}", recorded
    return answer.remark, ""


def _exit_in_vain(trace: Trace, route: str | None) -> Observation | None:
    """The search had a win in hand, and returned none."""
    wins = np.flatnonzero(trace.on_exit)
    passed = wins[trace.is_expanded[wins]]
    failed = trace.ending is Ending.FAILED
    if failed and route and (backwards := trace.win_by(route[::-1])) is not None:
        node, then = backwards, "but returned that route backwards."
    elif failed and route is not None and len(wins):
        node, then = int(wins[trace.depth[wins].argmin()]), "but returned a different route."
    elif len(passed) and (failed or trace.ending is Ending.GAVE_UP):
        node = int(passed[trace.first_visit[passed].argmin()])
        then = "and went on as from any other state. Does its goal test work?"
    elif failed and len(wins):
        node, then = int(wins[0]), "but returned no route. Does its goal test work?"
    else:
        return None
    text = f"It reached the exit in {counted(int(trace.depth[node]), 'move')}, {then}"
    visit = trace.first_visit[node] if trace.is_expanded[node] else trace.born[node]
    return Observation(text, int(visit), node, trace.cell(node))


def _departure(trace: Trace, answer: Answer, best: Run) -> Observation | None:
    if trace.ending in (Ending.BROKE, Ending.CUT_SHORT):
        return None
    moves = effective_moves(replay(trace.grid, answer.route or ""))
    if trace.ending is Ending.WON and len(moves) == len(best.moves):
        return None
    departure = find_departure(trace, best)
    ran_dry = trace.ending is Ending.FAILED and answer.route is None
    text, move = explain_departure(trace, best, departure, ran_dry), departure.move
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


def _repeated_expansion(trace: Trace) -> Observation | None:
    visits = np.flatnonzero(trace.fates == Fate.EXPANDED)
    states = trace.state[trace.visited[visits]]
    again = np.ones(len(visits), bool)
    again[np.unique(states, return_index=True)[1]] = False
    if not again.any():
        return None
    visit = int(visits[again.argmax()])
    x, y = cell = trace.cell(node := int(trace.visited[visit]))
    text = (
        f"The same state is expanded twice, first at {x}, {y}. Repeats make up "
        f"{int(again.sum()):,} of the {counted(len(visits), 'expansion')} recorded. {_ON_PURPOSE}"
    )
    return Observation(text, visit, node, cell)


def _repeated_step(trace: Trace) -> Observation | None:
    """Coming back to a state for its next move, as a recursive search does, is no repeat."""
    steps = trace.steps
    moves = trace.state[trace.parent[steps]].astype(np.int64) << 32 | trace.tile[steps]
    _, firsts, same = np.unique(moves, return_index=True, return_inverse=True)
    again = steps[trace.born[steps] != trace.born[steps[firsts[same]]]]
    if not len(again):
        return None
    x, y = cell = trace.cell(node := int(trace.parent[again[0]]))
    text = (
        f"The same state is tried twice with the same move, first at {x}, {y}. Repeats make up "
        f"{len(again):,} of the {counted(len(steps), 'step')} recorded. {_ON_PURPOSE}"
    )
    return Observation(text, int(trace.born[again[0]]), node, cell)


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
