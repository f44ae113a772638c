"""Each sentence of a diagnosis is checked against what the search itself saw."""

import heapq
import random
import re
from collections import deque
from itertools import count

import pytest

import editor
from editor.solvers.builtin.heuristics import giving_numbers, manhattan
from editor.solvers.traces import recorded_game
from tests.corpus import PUBLISHED, ROOT, grid_of, random_grid

HEALING = editor.load(ROOT / "levels" / "lesson-3-going-back-to-heal.json")
KEYS = {
    "whole": lambda state: state,
    "keyed on position": lambda state: state.position,
    "leave out the items": lambda state: (state.position, state.health),
    "leave out health": lambda state: (state.position, state.taken),
}


def winnable_levels(seed, number):
    chance = random.Random(seed)
    while number:
        content = random_grid(chance, chance.randint(4, 7), 2, (1, 3, 0, 0, 1, 1, 1, 2)).rows()
        if editor.prove(content)["winnable"]:
            number -= 1
            yield content


def astar(key=KEYS["whole"], weight=1, finish=lambda route: route):
    def solve(game):
        age, closed = count(), {}
        queue = [(0, next(age), game.start, "")]
        solve.dropped = False
        while queue:
            *_, state, route = heapq.heappop(queue)
            if game.is_goal(state):
                return finish(route)
            if key(state) in closed:
                solve.dropped |= closed[key(state)] != state
                continue
            closed[key(state)] = state
            for move, after in game.successors(state):
                h = manhattan(game, after)
                game.note(after, h=h, f=(f := len(route) + 1 + weight * h))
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


def test_what_is_said_of_rollouts_is_what_they_did():
    chance, kinds = random.Random(3), set()
    for content in winnable_levels(3, 60):
        generated, expanded = {}, {}

        def walks(game, generated=generated, expanded=expanded):
            for _ in range(4):
                state = game.start
                for depth in range(8):
                    move = chance.choice([move for move in "LRUD" if moves_it(game, state, move)])
                    after = game.step(state, move)
                    expanded.setdefault(state, []).append(depth)
                    generated.setdefault(after, []).append(depth + 1)
                    if (state := after).status != "running":
                        break

        said = editor.solve(content, walks)["diagnosis"]
        assert ("reached the exit" in said) == any(state.status == "win" for state in generated)
        if not (place := re.search(r"state at (\d+), (\d+) \(move (\d+) of", said)):
            continue
        x, y, move = map(int, place.groups())
        meant = [s for s in states_on_shortest_wins(content)[move] if s.position == (x, y)]
        if "never generated" in said:
            kind, true = "never", any(state not in generated for state in meant)
        elif longer := re.search(r"It (\w+) the .* longer way, of (\d+)", said):
            kind, seen = longer[1], {"expanded": expanded, "generated": generated}[longer[1]]
            true = any(min(seen.get(state, [0])) == int(longer[2]) > move for state in meant)
        else:
            kind, true = "left", any(s in generated and s not in expanded for s in meant)
        assert true, (content, said)
        kinds.add(kind)
    assert kinds >= {"never", "expanded"}


def moves_it(game, state, move):
    return editor.Game.step(game, state, move) != state


def states_on_shortest_wins(content):
    game = editor.Game(content)
    layers, seen = [{game.start}], {game.start}
    while not any(map(game.is_goal, layers[-1])):
        layers.append({after for s in layers[-1] for _, after in game.successors(s)} - seen)
        seen |= layers[-1]
    kept = [set(filter(game.is_goal, layers.pop()))]
    for layer in reversed(layers):
        kept.append({s for s in layer if kept[-1] & {after for _, after in game.successors(s)}})
    return kept[::-1]


def test_a_cause_is_named_only_where_it_is_at_work():
    blamed = set()
    for content in [[[2, 7, 0, 1, 4, 0, 1], [4, 6, 4, 7, 7, 4, 3]], *winnable_levels(5, 60)]:
        for name, key in KEYS.items():
            search = astar(key, weight=1.5)
            said = editor.solve(content, search)["diagnosis"]
            assert not ("is the cause" in said and search.dropped), (content, name)
            assert not ("visited set" in said and not search.dropped), (content, name)
            blamed.update(re.findall("visited set", said))
    assert blamed


@pytest.mark.parametrize("name", ["textbook-dfs", "textbook-greedy", "mcts", "greedy", "astar"])
def test_a_sound_search_is_never_asked_about_its_visited_set_or_goal_test(name):
    for content in [[[5, 1, 1, 1, 3, 1], [1, 2, 1, 1, 5, 1]], *winnable_levels(7, 30)]:
        assert "?" not in (editor.solve(content, name)["diagnosis"] or ""), content


@pytest.mark.parametrize(
    ("content", "hint"),
    [
        (HEALING, "keyed on position"),
        (HEALING, "leave out the items"),
        ([[7, 2, 7, 7, 7, 1, 6], [1, 1, 5, 6, 7, 7, 3], [4, 1, 7, 6, 6, 7, 0]], "leave out health"),
    ],
)
def test_a_partial_visited_set_is_told_by_what_it_leaves_out(content, hint):
    said = editor.solve(content, astar(KEYS[hint]))["diagnosis"]
    assert [name for name in KEYS if name in said] == [hint]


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
        return editor.solve([[1, 1, 2, 1, 1, 1, 3]], search)["diagnosis"]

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
