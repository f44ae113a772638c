"""Each sentence of a diagnosis is checked against what the search itself saw."""

import heapq
import re
from collections import deque
from itertools import count

import pytest

import editor
from editor.solvers.builtin.heuristics import giving_numbers, manhattan
from editor.solvers.traces import recorded_game
from tests.corpus import PUBLISHED, ROOT, grid_of

HEALING = editor.load(ROOT / "levels" / "lesson-3-going-back-to-heal.json")


def astar(finish=lambda route: route):
    def solve(game):
        age, closed = count(), set()
        queue = [(0, next(age), game.start, "")]
        while queue:
            *_, state, route = heapq.heappop(queue)
            if game.is_goal(state):
                return finish(route)
            if state in closed:
                continue
            closed.add(state)
            for move, after in game.successors(state):
                h = manhattan(game, after)
                game.note(after, h=h, f=(f := len(route) + 1 + h))
                heapq.heappush(queue, (f, next(age), after, route + move))
        return None

    return solve


def stepping_bfs(remembers):
    def solve(game):
        queue, seen = deque([(game.start, "")]), {game.start}
        while True:
            state, route = queue.popleft()
            for move in "LR":
                if game.is_goal(after := game.step(state, move)):
                    return route + move
                if not (remembers and after in seen):
                    seen.add(after)
                    queue.append((after, route + move))

    return solve


def test_a_search_by_rollouts_has_no_departure():
    def walks(game):
        state = game.start
        for move in "RRLLRR":
            state = game.step(state, move)

    assert "shortest win" not in editor.solve([[2, 1, 1, 1, 3]], walks)["diagnosis"]


@pytest.mark.parametrize(
    ("finish", "then"),
    [
        (lambda route: route[::-1], "but returned that route backwards."),
        (lambda route: route[:-1], "but returned a different route."),
        (lambda route: None, "but returned no route."),
    ],
)
def test_a_search_that_reached_the_exit_is_not_blamed_for_missing_it(finish, then):
    said = editor.solve(HEALING, astar(finish=finish))["diagnosis"]
    assert f"It reached the exit in 17 moves, {then}" in said
    assert "never" not in said


def test_a_broken_goal_test_goes_on_past_the_exit():
    def solve(game):
        states = [game.start]
        for state in states:
            states += [after for _, after in game.successors(state) if after not in states]

    assert (
        "It reached the exit in 17 moves, and went on" in editor.solve(HEALING, solve)["diagnosis"]
    )


def test_moves_after_the_win_are_not_held_against_the_search():
    plain = editor.solve(HEALING, astar())
    longer = editor.solve(HEALING, astar(finish=lambda route: route + "LL"))
    assert (longer["moves"], longer["diagnosis"]) == (17, plain["diagnosis"])
    assert "2 moves after the win" in longer["remark"]


def test_a_step_is_a_repeat_only_if_the_same_move_was_tried_before():
    def recursive(game, state=None, seen=()):
        state = state or game.start
        for move in "LR":
            if game.is_goal(after := game.step(state, move)):
                return move
            if after not in (*seen, state) and (rest := recursive(game, after, (*seen, state))):
                return move + rest
        return None

    def said(search):
        return editor.solve([[1, 1, 2, 1, 1, 1, 3]], lambda game: "L" + search(game))["diagnosis"]

    assert "The same state is tried twice" in said(stepping_bfs(remembers=False))
    assert "twice" not in said(stepping_bfs(remembers=True)) + said(lambda game: recursive(game))


@pytest.mark.parametrize(
    ("room", "said"), [(10, "Only its first 10 steps are recorded. "), (99, "It runs out after 30")]
)
def test_steps_are_counted_as_steps_in_every_sentence(monkeypatch, room, said):
    def paces(game):
        for _ in range(15):
            game.step(game.step(game.start, "R"), "L")
        raise recorded_game.Stopped

    monkeypatch.setattr(recorded_game, "MOST_VISITS", room)
    result = editor.solve([[2, 1, 1, 3]], paces)
    assert result["remark"] == "It was stopped after 30 steps, without a route."
    assert result["diagnosis"].startswith(said)
    assert ("expansion" in result["diagnosis"], result["expansions"]) == (False, 0)


def test_the_parts_of_a_rise_in_f_add_up_to_it():
    said = editor.solve(grid_of(PUBLISHED).rows(), "weighted-astar")["diagnosis"].replace("−", "-")
    rise, parts = re.search(r"raises f by ([\d.]+) \((.*?)\)", said).groups()
    assert sum(map(float, re.findall(r"[+-][\d.]+", parts))) == float(rise)


def test_h_is_checked_though_nothing_is_expanded():
    found = editor.solve([[2, 1, 3]], lambda game: game.note(game.start, h=99))["overestimate"]
    assert (found["h"], found["left"]) == (99, 2)


def test_a_users_figure_named_constant_is_one_like_any_other():
    def heuristic(game, state):
        game.note(state, constant=50)
        return 50

    assert "h is 50, and a win is only 2" in editor.solve([[2, 1, 3]], heuristic)["diagnosis"]


@pytest.mark.parametrize("h", [None, float("nan"), "3"])
def test_a_heuristic_must_give_a_number(h):
    with pytest.raises(ValueError, match=r"heuristic returned .*, not a number"):
        editor.solve([[2, 1, 3]], giving_numbers(lambda game, state: h))
