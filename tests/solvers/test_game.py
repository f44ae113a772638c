import copy
import pickle
import random

import pytest

import editor
from editor.game import rules
from editor.game.cell_set import CellSet
from tests.corpus import drawn, random_grid


def as_rules(state):
    taken = CellSet(state.taken)
    return rules.State(state.position, state.health, taken, rules.Status(state.status))


def test_the_game_is_the_one_that_step_defines():
    chance = random.Random(0)
    for _ in range(100):
        grid = random_grid(chance, 5, 4)
        game = editor.Game(grid.rows())
        state = game.start
        for move in chance.choices("LRUD", k=25):
            truth = {m: rules.step(grid, as_rules(state), m)[0] for m in "LRUD"}
            living = [(m, s) for m, s in truth.items() if s.health and s != as_rules(state)]
            assert [(m, as_rules(s)) for m, s in game.successors(state)] == living
            state = game.step(state, move)
            assert (as_rules(state), game.is_goal(state)) == (truth[move], state.status == "win")


def test_states_are_values_with_a_total_order():
    game = editor.Game(drawn("$@$", "..H").rows())
    left, right = (game.step(game.step(game.start, a), b) for a, b in ("LR", "RL"))
    assert (left < right) != (right < left)
    assert len({left, right, copy.deepcopy(left), pickle.loads(pickle.dumps(right))}) == 2
    assert game.step(game.start, "U") is game.start
    with pytest.raises(AttributeError):
        left.health = 9


@pytest.mark.parametrize(
    "call",
    [
        lambda game: editor.Game([[1, 1]]),
        lambda game: game.step(game.start, "X"),
        lambda game: game.successors((0, 0)),
        lambda game: editor.solve(game.content, "nobody"),
        lambda game: editor.solve(game.content, lambda: 1),
        lambda game: editor.solve(game.content, "textbook-astar", weight="1"),
        lambda game: editor.load("gone.json"),
        lambda game: editor.load(5),
        lambda game: editor.picture([[1, 3]], "R"),
    ],
)
def test_bad_input_is_a_value_error(call):
    with pytest.raises(ValueError, match=r"\w"):
        call(editor.Game([[2, 3]]))
