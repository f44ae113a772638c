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
from tests.corpus import random_grid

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
