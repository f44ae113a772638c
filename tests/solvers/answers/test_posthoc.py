"""However a sound search spells its events, they give its own route and count."""

import heapq
import json
import random
from itertools import count, product

import pytest

import editor
from editor.game import variants
from editor.solvers.answers.posthoc import trace_solver
from editor.solvers.builtin.heuristics import manhattan
from editor.solvers.solver import Question, best_answer
from tests.corpus import drawn_level, random_grid

ORDERS = {
    "breadth": lambda g, h, age: age,
    "depth": lambda g, h, age: -age,
    "weighted": lambda g, h, age: g + 3 * h,
}


def logged_search(game, order, logs_generating, logs_parent):
    """Its events, its route and its expansions. Every successor is queued, seen or not."""
    ids, age, closed = {game.start: 0}, count(), set()
    queue, events = [(0, next(age), game.start, None, "")], []

    def log(kind, state, parent, g):
        name, (x, y) = ids.setdefault(state, len(ids)), state.position
        events.append({"type": kind, "id": name, "pId": parent, "x": x, "y": y, "g": g})

    while queue:
        *_, state, parent, route = heapq.heappop(queue)
        if state in closed:
            continue
        log("expanding", state, parent if logs_parent else None, len(route))
        if game.is_goal(state):
            return events, route, len(closed)
        closed.add(state)
        for move, after in game.successors(state):
            if logs_generating:
                log("generating", after, ids[state], len(route) + 1)
            rank = order(len(route) + 1, manhattan(game, after), born := next(age))
            heapq.heappush(queue, (rank, born, after, ids[state], route + move))
    return events, None, len(closed)


@pytest.mark.parametrize(
    ("order", "logs"), list(product(ORDERS, [(True, True), (True, False), (False, True)]))
)
def test_a_sound_search_keeps_its_route_and_its_count(order, logs):
    chance = random.Random(2)
    for _ in range(15):
        grid = random_grid(chance, 4, 3, (1, 4, 0, 0, 1, 1, 1, 2))
        events, route, expansions = logged_search(editor.Game(grid.rows()), ORDERS[order], *logs)
        solver = trace_solver("log", "log", json.dumps(events))
        answer = best_answer(solver, Question(grid, variants.assume(*grid.size), 60))
        assert (answer.route, answer.expansions) == (route, expansions)


def corridor_events(generate, expand, close):
    for x in range(3):
        yield {"type": expand, "id": x, "pId": x - 1 if x else None, "x": x, "y": 0}
        yield {"type": generate, "id": x + 1, "pId": x, "x": x + 1, "y": 0}
        yield {"type": close, "id": x, "x": x, "y": 0}


def answer_to(trace, *rows):
    level = drawn_level(*rows)
    solver = trace_solver("log", "log", json.dumps(trace))
    return best_answer(solver, Question(level.grid, level.variant, 60))


@pytest.mark.parametrize("goal", ["destination", "goal", "finish", "end", "solution"])
@pytest.mark.parametrize("left_out", [(), ("id",), ("x", "y")])
def test_posthocs_names_for_the_start_and_the_goal(goal, left_out):
    spellings = ("generate", "expand", "close"), ("opening", "expanding", "closing")
    for start, steps, key in product(("source", "start"), spellings, ("events", "eventList")):
        first, last = (
            {name: value for name, value in marker.items() if name not in left_out}
            for marker in (
                {"type": start, "id": 0, "x": 0, "y": 0},
                {"type": goal, "id": 3, "x": 3, "y": 0},
            )
        )
        search = list(corridor_events(*steps))
        for events in [first, last, *search], [last, first, *search], [first, *search, last]:
            answer = answer_to({key: events}, "@..H")
            assert (answer.route, answer.expansions) == ("RRR", 3)


def test_announcing_the_goal_is_not_reaching_it():
    events = list(corridor_events("generate", "expand", "close"))[:6]
    events.insert(0, {"type": "finish", "id": 3, "x": 3, "y": 0})
    assert answer_to(events, "@..H").route is None


@pytest.mark.parametrize("generate", ["generate", "open", "opening"])
def test_opening_the_exit_again_by_a_longer_way_keeps_the_first(generate):
    places = [(0, None, 0, 0), (1, 0, 1, 0), (2, 0, 0, 1), (3, 2, 1, 1), (4, 3, 1, 0)]
    events = [{"type": generate, "id": n, "pId": p, "x": x, "y": y} for n, p, x, y in places]
    assert answer_to(events, "@H", "..").route == "R"
