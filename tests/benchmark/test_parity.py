"""Our answers against the benchmark's: the recorded ones, and live where it is installed."""

import json
import random

import numpy as np
import pytest

import editor
from editor.benchmark.solver import solve
from tests.corpus import LEVELS, SETS, content_of, grid_of, random_grid

LETTERS = {(-1, 0): "L", (1, 0): "R", (0, -1): "U", (0, 1): "D", (0, 0): ""}


def close(expected):
    return pytest.approx(expected, abs=1e-9, rel=0)


@pytest.mark.parametrize("entry", LEVELS.values(), ids=list(LEVELS))
def test_a_recorded_level(entry):
    problem = editor.MiniDungeonProblem(**entry["params"])
    info = problem.info(content_of(entry))
    plain = {key: value for key, value in info.items() if key not in ("content", "solution")}
    assert json.loads(json.dumps(plain)) == entry["info"]
    actions = [(at["action"]["x"], at["action"]["y"]) for at in info["solution"]]
    assert "".join(map(LETTERS.get, actions)) == entry["route"]
    solution = solve(grid_of(entry), entry["params"]["solver"])
    assert list(solution.pops if solution else []) == entry["pops"]
    assert problem.quality(info) == close(entry["quality"])
    for case in entry["controls"]:
        assert problem.controlability(info, case["control"]) == close(case["controlability"])


@pytest.mark.parametrize("entry", SETS)
def test_a_recorded_set(entry):
    problem = editor.make(entry["variant"])
    _, share, _, scores, infos = problem.evaluate([content_of(LEVELS[i]) for i in entry["ids"]])
    pairs = [[problem.diversity(first, second) for second in infos] for first in infos]
    assert np.array(pairs) == close(np.array(entry["pairs"]))
    assert list(scores["diversity"]) == close(entry["scores"])
    assert share == close(entry["passing_share"])


@pytest.fixture
def peer():
    return pytest.importorskip("pcg_benchmark", reason="pcg_benchmark is not installed")


def test_random_levels_against_the_live_benchmark_through_its_own_environment(peer):
    original = type(peer.make("mdungeons-v0")._problem)
    chance = random.Random(1)
    for case in range(25):
        width, height = chance.randint(4, 8), chance.randint(4, 8)
        parameters = {"width": width, "height": height, "enemies": 3, "solver": 9 * case + 1}
        peer.register(f"theirs-{case}", original, parameters)
        peer.register(f"ours-{case}", editor.MiniDungeonProblem, parameters)
        theirs, ours = peer.make(f"theirs-{case}"), peer.make(f"ours-{case}")
        weights = (1, 8, 0, 0, 2, 2, 2, 1)
        contents = [random_grid(chance, width, height, weights).rows() for _ in range(6)]
        controls = [{"col_treasures": 2, "solution_length": length} for length in (5, 9)]
        expected = theirs.evaluate(contents, controls)
        for found in ours.evaluate(contents, controls), ours._problem.evaluate(contents, controls):
            assert found[:3] == expected[:3]
            for name, scores in expected[3].items():
                assert found[3][name] == close(scores)
            for mine, other in zip(found[4], expected[4], strict=True):
                assert mine | {"content": 0} == other | {"content": 0}
        assert ours.control_space.range() == theirs.control_space.range()
        ours.seed(case)
        theirs.seed(case)
        assert ours.content_space.sample() == theirs.content_space.sample()
