"""Says what one recorded search did. It names no cause, which would take experiments."""

import contextlib
from dataclasses import dataclass, field
from enum import Enum

import numpy as np

from editor.game.grid import Cell
from editor.game.rules import Run, replay
from editor.game.words import counted, figure, figure_above, percent
from editor.search.budget import Spent
from editor.search.moves_left import MovesLeft
from editor.solvers.diagnosis.departure import explain_departure, find_departure
from editor.solvers.diagnosis.order import first_overtaking
from editor.solvers.diagnosis.overestimate import first_overestimate, varying_h
from editor.solvers.solver import Answer, effort
from editor.solvers.traces.fates import Ending, Fate
from editor.solvers.traces.trace import Trace, effective_moves

_ON_PURPOSE = "Some searches, such as IDA* and rollouts, repeat on purpose."


class Topic(Enum):
    HEALTH = "Where its health differs"
    EXIT = "Where it reaches the exit"
    DEPARTURE = "Where it leaves the shortest wins"
    ORDER = "The order of its queue"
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
    """The rest of the shortest win from there."""


@dataclass(frozen=True, slots=True)
class Diagnosis:
    headline: str
    observations: dict[Topic, Observation] = field(default_factory=dict)
    """These are in order, with the most telling first."""
    h_is_safe: bool = False
    """Whether it is proven that h overestimated at no state that it was noted for."""
    sequel: str = ""
    """The part of the headline that the route's length and the answer's remark don't say."""
    passes: bool = False
    """Whether it found a shortest win, or rightly none."""

    @property
    def text(self) -> str:
        return " ".join([self.headline, *(each.text for each in self.observations.values())])


def diagnose(trace: Trace, answer: Answer, best: Run | None, moves_left: MovesLeft) -> Diagnosis:
    """Says what a recorded search did, and where it went wrong.

    `best` is a shortest win, if one is known.
    """
    if trace.remark:
        return Diagnosis(trace.remark, sequel=trace.remark)
    played = effective_moves(replay(trace.grid, answer.route or ""))
    is_shortest = bool(best and trace.ending is Ending.WON and len(played) == len(best.moves))
    passes = is_shortest or trace.ending is Ending.EXHAUSTED
    found: dict[Topic, Observation | None] = {Topic.HEALTH: _health_differs(trace, answer.route)}
    if not (passes or found[Topic.HEALTH]):
        found[Topic.EXIT] = _exit_in_vain(trace, answer.route)
        if best and not found[Topic.EXIT] and trace.ending not in (Ending.BROKE, Ending.CUT_SHORT):
            found[Topic.DEPARTURE] = _departure(trace, best, moves_left)
        found[Topic.ORDER] = _order(trace)
    if trace.ending in (Ending.GAVE_UP, Ending.CUT_SHORT):
        found[Topic.BUDGET] = _budget(trace)
    h_is_safe = False
    with contextlib.suppress(Spent):
        if "h" in trace.figures:
            found[Topic.OVERESTIMATE] = _overestimate(trace, moves_left)
            h_is_safe = not found[Topic.OVERESTIMATE]
    if not passes:
        found[Topic.REPEAT] = _repeated_expansion(trace) or _repeated_step(trace)
    observations = {topic: each for topic, each in found.items() if each}
    headline, sequel = _headlines(trace, answer, best)
    return Diagnosis(headline, observations, h_is_safe, sequel, passes)


def _headlines(trace: Trace, answer: Answer, best: Run | None) -> tuple[str, str]:
    """Returns the headline and its sequel."""
    spent = effort(int((trace.fates == Fate.EXPANDED).sum()), len(trace.steps))
    if len(answer.traces) == 1 and trace.ending is not Ending.CUT_SHORT:
        spent = effort(answer.expansions or 0, answer.steps)  # A call may be cut off unrecorded.
    took = f"The search took {spent}."
    match trace.ending:
        case Ending.WON:
            played = replay(trace.grid, answer.route or "").moves_played
            wins = f"It wins in {counted(played, 'move')}"
            if not best:
                return f"{wins}. {took}", took
            if played == len(best.moves):
                shortest = f"It finds a shortest win, of {counted(played, 'move')}, in {spent}."
                return shortest, f"No win is shorter. {took}"
            shortest = f"shortest win takes {counted(len(best.moves), 'move')}. {took}"
            return f"{wins}, but the {shortest}", f"The {shortest}"
        case Ending.EXHAUSTED:
            ended = f"It ends after {spent} without a win, and none is possible."
            return ended, ended
        case Ending.GAVE_UP:
            ended = f"It runs out after {spent}{', though the level can be won' if best else ''}."
            return ended, ended
        case Ending.CUT_SHORT:
            recorded = f"Only its first {spent} are recorded."
            return f"{recorded} {answer.remark}", recorded
    return answer.remark, ""


def _at_node(text: str, trace: Trace, node: int) -> Observation:
    return Observation(text, max(0, int(trace.born[node])), node, trace.cell(node))


def _health_differs(trace: Trace, route: str | None) -> Observation | None:
    """Finds the earliest move after which a logged health isn't the game's, on its route if any."""
    logged = trace.figures.get("health", np.full(len(trace.parent), np.nan))
    wrong = np.flatnonzero(np.isfinite(logged) & (np.maximum(logged, 0) != trace.health))
    if not len(wrong):
        return None
    wrong = wrong[np.argsort(trace.depth[wrong], kind="stable")][:1000].tolist()
    node = next((n for n in wrong if (route or "").startswith(trace.moves_to(n))), wrong[0])
    x, y = trace.cell(node)
    when = f"After move {trace.depth[node]}" if trace.depth[node] else "At the start"
    text = f"{when}, at {x}, {y}, its health is {figure(logged[node])}."
    return _at_node(f"{text} The game's is {trace.health[node]}.", trace, node)


def _exit_in_vain(trace: Trace, route: str | None) -> Observation | None:
    """Describes a win that the search had in hand, and didn't return."""
    wins = np.flatnonzero(trace.on_exit)
    expanded = wins[trace.is_expanded[wins]]
    failed = trace.ending is Ending.FAILED
    returned = "a different route" if route else "no route"
    if failed and (node := trace.last_goal) is not None:
        backwards = route and route[::-1] == trace.moves_to(node)
        then = f"but returned {'that route backwards' if backwards else returned}."
    elif len(expanded) and (failed or trace.ending is Ending.GAVE_UP):
        node = int(expanded[trace.first_visit[expanded].argmin()])
        then = "and went on as from any other state."
    elif failed and len(wins):
        node = int(wins[trace.depth[wins].argmin()])
        moves = counted(int(trace.depth[node]), "move")
        return _at_node(
            f"A win of {moves} was among its successors, but it returned {returned}.", trace, node
        )
    else:
        return None
    text = f"It reached the exit in {counted(int(trace.depth[node]), 'move')}, {then}"
    visit = trace.first_visit[node] if trace.is_expanded[node] else trace.born[node]
    return Observation(text, int(visit), node, trace.cell(node))


def _is_by_rollouts(trace: Trace) -> bool:
    """Returns whether it walks back and forth. Such a search isn't meant to follow a best win."""
    nodes = np.flatnonzero(trace.is_expanded & (trace.depth > 1))
    grandparents = trace.parent[trace.parent[nodes]]
    returns = (trace.state[nodes] == trace.state[grandparents]) & (grandparents > 0)
    return "f" not in trace.figures and bool(returns.any())


def _departure(trace: Trace, best: Run, moves_left: MovesLeft) -> Observation | None:
    if _is_by_rollouts(trace):
        return None
    departure = find_departure(trace, best, moves_left)
    node = int(trace.visited[departure.visit]) if departure.node is None else departure.node
    way = departure.win.path[departure.move :]
    return Observation(explain_departure(trace, departure), departure.visit, node, way[0], way)


def _order(trace: Trace) -> Observation | None:
    """A search that starts again, as IDA* does, has no one queue to keep in order."""
    f = trace.figures.get("f")
    if f is None or (trace.visited == 0).sum() > 1 or not (pair := first_overtaking(trace, f)):
        return None
    taken, waiting = pair
    text = f"It took a state of f {figure(f[taken])} while one of f {figure(f[waiting])} waited."
    if not first_overtaking(trace, -f):
        text = f"It takes the highest f first. {text}"
    return Observation(text, int(trace.first_visit[taken]), taken, trace.cell(taken))


def _overestimate(trace: Trace, moves_left: MovesLeft) -> Observation | None:
    if not (over := first_overestimate(trace, varying_h(trace), moves_left)):
        return None
    x, y = over.state.position
    text = (
        f"The heuristic overestimates at {x}, {y}: h is {figure_above(over.h, over.left)}, and "
        "a win is only "
        f"{counted(over.left, 'move')} away."
    )
    return _at_node(text, trace, over.node)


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
    """Reports the first move that the search tried again from the same state.

    Coming back to a state for its next move, as a recursive search does, is no repeat.
    """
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
        text += (
            f" Bumps, repeats and deaths took {percent(idle / len(trace.visited))} of its tries."
        )
    return Observation(text, visit, node, cell)
