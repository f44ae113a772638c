"""Each faulty script is broken on a small level, and no false cause is ever named."""

import heapq
import random
from functools import lru_cache
from itertools import count, islice, product

import pytest

import editor
from editor.features.debugger.counterexamples import forgetting, trials
from editor.features.debugger.counterexamples.levels import Levels
from editor.features.debugger.counterexamples.small_levels import level_from
from editor.solvers.builtin.heuristics import manhattan
from tests.features.homework.test_assignment import SHIPPED, solution
from tests.solvers.samples import FAULTY, LABELS, RIGHT, function_in

KEYS = {
    forgetting.BOTH: lambda state: state.position,
    forgetting.THE_ITEMS: lambda state: (state.position, state.health),
    forgetting.HEALTH: lambda state: (state.position, state.taken),
}
OPEN_TILES = {"fast_astar.py": 20, "euclid.py": 20, "my_astar.py": 20}


@pytest.fixture(autouse=True, scope="module")
def _shared_puzzles():
    """Every search here starts on the same levels, so their states are listed once."""
    with pytest.MonkeyPatch.context() as patch:
        remembering = lru_cache(maxsize=1024)(trials.small_puzzle)
        patch.setattr(f"{trials.__package__}.levels.small_puzzle", remembering)
        yield


def search(key=lambda state: state, weight=0, keep=lambda *_: True, seed=0):
    def solve(game):
        chance, age, closed = random.Random(seed), count(), set()
        queue = [(0, 0, 0, game.start, "")]
        while queue:
            *_, state, route = heapq.heappop(queue)
            if game.is_goal(state):
                return route
            if key(state) not in closed:
                closed.add(key(state))
                for move, after in game.successors(state):
                    if keep(route + move, after):
                        f = len(route) + 1 + weight * manhattan(game, after)
                        heapq.heappush(queue, (f, chance.random(), next(age), after, route + move))
        return None

    return solve


@pytest.mark.parametrize("path", FAULTY, ids=lambda path: path.stem)
def test_a_faulty_script(path):
    result, label = editor.counterexample(function_in(path), seconds=120), LABELS[path]
    content, route = result["content"], result["route"]
    truth = editor.prove(content)["shortest_moves"]
    assert truth == (result["shortest_route"] and len(result["shortest_route"]))
    won = bool(route) and editor.review(content, route)["status"] == "win"
    assert (result["failure"] == "longer") == won
    assert not won or len(route) > truth
    assert result["failure"] != "no-route" or (truth and not route)
    assert sum(map(bool, sum(content, []))) <= OPEN_TILES.get(path.name, 12)  # noqa: RUF017
    assert "@" not in result["explanation"]  # It quotes no level.
    if label["cause"]:
        assert result["causes"] == [label["cause"]], result["explanation"]
    assert set(result["causes"]) <= {label["cause"], *label["also_true"]}


@pytest.mark.parametrize("path", RIGHT, ids=lambda path: path.stem)
def test_a_right_script_is_never_accused_nor_called_correct(path, monkeypatch):
    ours = Levels.ours
    monkeypatch.setattr(Levels, "ours", lambda *given: islice(ours(*given), 50))
    result = editor.counterexample(function_in(path), seconds=3)
    assert (result["found"], result["content"], result["causes"]) == (False, None, [])
    assert result["explanation"].startswith("It held on ")


@pytest.mark.parametrize("omitted", KEYS)
def test_each_probe_defeats_just_the_visited_sets_that_it_lists(omitted):
    for (level, defeated), weight, seed in product(forgetting.PROBES.items(), (0, 1), range(4)):
        game = editor.Game(level_from(level).rows())
        assert (search(KEYS[omitted], weight, seed=seed)(game) is None) == (omitted in defeated)


@pytest.mark.parametrize(
    ("solver", "finding"),
    [
        *((search(key), f"Its visited set leaves out {words}.") for words, key in KEYS.items()),
        (search(lambda s: (s.position, len(s.taken))), "leaves out health, and which items"),
        ("once-a-tile", "leaves out health and the items."),
        ("benchmark", "Its heuristic overestimates."),
        (lambda game, state: 2 * manhattan(game, state), "Its heuristic overestimates."),
    ],
)
def test_the_finding_says_which(solver, finding):
    assert finding in editor.counterexample(solver, seconds=120)["explanation"]


@pytest.mark.parametrize(
    "solver",
    [
        search(keep=lambda route, _: len(route) < 8),
        search(keep=lambda _, after: after.health > 1),
        search(keep=lambda route, _: "U" not in route),
        "textbook-greedy",
        "textbook-dfs",
    ],
)
def test_a_limit_or_an_order_is_given_no_cause(solver):
    result = editor.counterexample(solver, seconds=120)
    assert (result["found"], result["causes"]) == (True, [])


def test_a_visited_set_of_positions_fails_on_one_row():
    result = editor.counterexample("once-a-tile", seconds=120)
    assert (result["content"], result["route"]) == ([[4, 2, 6, 7, 7, 3]], None)


def test_the_bug_of_the_homeworks_second_level_is_named_from_that_level():
    exec(solution(key="state.position, state.health"), names := {})
    (path,) = (SHIPPED / "levels").glob("*2*")
    result = editor.counterexample(names["solve"], editor.load(path), seconds=120)
    assert (result["levels_tried"], result["causes"]) == (1, ["visited-set"])
    assert "leaves out the items." in result["explanation"]
    assert sum(map(bool, sum(result["content"], []))) <= 10  # noqa: RUF017
