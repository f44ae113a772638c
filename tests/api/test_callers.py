"""The public face under wrong arguments, and as programs written for the benchmark use it."""

import copy
import itertools
import json
import pickle

import numpy as np
import pytest

import editor
from editor.api import signatures
from editor.game.variants import Variant

CORRIDOR, PLAIN = [[2, 6, 5, 4, 3]], [[2, 1, 1, 1, 3]]
CONTROL = {"col_treasures": 1, "solution_length": 5}
SIZE = {"width": 5, "height": 1, "enemies": 1}
JUNK = [
    *(None, True, -5, 1.5, 10**400, float("nan"), 1j, "", "abc", b"ab", object(), len),
    *([], [[]], [None], [[None]], [[[None]]], ["ab"], [5], [{}], [{"x": "a", "y": []}], [[1.5, 1]]),
    *({}, {0: 1}, {"heuristic": 0}, {1, 2}, range(3), [CORRIDOR, 5], [CORRIDOR, None]),
    *(
        np.array(3),
        np.zeros(0),
        np.ones(2),
        np.ones([2] * 4),
        np.array([["a"]]),
        [np.array(3)],
    ),
]


@pytest.fixture
def problem():
    return editor.MiniDungeonProblem(**SIZE)


def refusals(function, values):
    """How many raise ValueError, in our own words. Any other error fails the test."""
    count = 0
    for value in values:
        try:
            function(value)
        except ValueError as error:
            assert type(error).__name__ == "InputError", (value, error)
            count += 1
    return count


def test_junk_in_any_argument_is_a_value_error(problem):
    info = problem.info(CORRIDOR)
    parameters = SIZE | {"solver": 9, "diversity": 0.4}
    calls = [
        (editor.MiniDungeonProblem, parameters),
        (editor.register, parameters | {"name": "mine"}),
        (editor.make, {"name": "mdungeons-v0"}),
        (editor.prove, {"content": CORRIDOR, "seconds": 1}),
        (problem.info, {"content": CORRIDOR}),
        (problem.render, {"content": CORRIDOR}),
        (problem.quality, {"info": info}),
        (problem.diversity, {"info1": info, "info2": info}),
        (problem.controlability, {"info": info, "control": CONTROL}),
        (problem.evaluate, {"contents": [CORRIDOR], "controls": CONTROL}),
    ]
    for function, good in calls:
        for name in good:
            spoiled = [good | {name: junk} for junk in JUNK]
            assert refusals(lambda given, call=function: call(**given), spoiled) >= len(JUNK) - 3


def test_a_damaged_info_is_a_value_error(problem):
    info = problem.info(CORRIDOR)
    damaged = [info | {key: junk} for key in info for junk in JUNK]
    damaged += [{k: v for k, v in info.items() if k != key} for key in info]
    assert refusals(problem.quality, damaged)
    assert refusals(lambda each: problem.controlability(each, CONTROL), damaged)
    assert refusals(lambda each: problem.diversity(each, info), damaged)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda p: p.evaluate(None), "contents must be a level or several levels, not None"),
        (lambda p: p.evaluate([CORRIDOR], 5), "controls must be a dictionary or several"),
        (lambda p: p.evaluate(iter([])), "no levels"),
        (lambda p: p.evaluate([CORRIDOR, [[9]]]), r"contents\[1\]: 9 at row 1"),
        (lambda p: p.quality({"heuristic": 0}), "has no players"),
        (lambda p: p.quality(p.info(PLAIN) | {"exits": "1"}), "exits must be a number, not '1'"),
        (lambda p: p.diversity(p.info(PLAIN)), "returns, not None"),
        (lambda p: p.diversity({}, {}, info1={}), "takes two infos"),
        (lambda p: editor.MiniDungeonProblem(width=5, height=1), "enemies must be"),
    ],
)
def test_the_cause_is_named(problem, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(problem)


def test_any_iterable_gives_what_a_list_gives(problem):
    levels = [CORRIDOR, PLAIN, CORRIDOR]

    def one_buffer():
        buffer = np.zeros((1, 5), int)
        for level in levels:
            buffer[:] = level
            yield buffer

    expected = problem.evaluate(levels, CONTROL)
    assert expected[1] == 2 / 3
    for contents in iter(levels), dict(enumerate(levels)).values(), np.array(levels), one_buffer():
        found = problem.evaluate(contents, itertools.repeat(CONTROL))
        assert found[:3] == expected[:3]
        assert found[3]["quality"].tolist() == expected[3]["quality"].tolist()
    assert problem.evaluate(iter(CORRIDOR))[4]["status"] == "win"


def through_json(info):
    return json.loads(json.dumps(info, default=np.ndarray.tolist))


@pytest.mark.parametrize("stored", [copy.copy, through_json])
def test_an_info_changed_in_place_is_never_stale(problem, stored):
    one, other = problem.info(CORRIDOR), stored(problem.info(CORRIDOR))
    assert problem.quality(other) == problem.quality(one)
    seen = [problem.diversity(one, other)]
    for change in (
        lambda: other["content"][0].__setitem__(2, 1),
        lambda: other["solution"][3].update(x=1),
        lambda: other["solution"].clear(),
    ):
        change()
        seen.append(problem.diversity(one, other))
        assert seen[-1] == editor.MiniDungeonProblem(**SIZE).diversity(one, other)
    assert len(set(seen[:3])) == 3
    other["content"][0][2] = 9
    with pytest.raises(ValueError, match="not a tile"):
        problem.diversity(one, other)


def test_remembered_signatures_are_bounded(problem, monkeypatch):
    monkeypatch.setattr(signatures, "MOST_BYTES", 20_000)
    known = signatures.SignatureCache(Variant(**SIZE))
    infos = [problem.info(CORRIDOR) for _ in range(100)]
    assert {known.of(info).events for info in infos} == {"1$p"}
    assert 0 < len(known) < 10


def test_the_benchmarks_spellings_and_ours():
    problem = editor.MiniDungeonProblem(**SIZE, solver=70, seed=3)
    assert (problem._width, problem._height, problem._enemies, problem._solver) == (5, 1, 1, 70)
    one, other = problem.info(CORRIDOR), problem.info(PLAIN)
    assert problem.diversity(info1=one, info2=other) == 1
    assert problem.diversity(info=one, other=one) == problem.diversity(one, info2=one) == 0
    assert pickle.loads(pickle.dumps(problem)).diversity(one, other) == 1
    problem._solver = 2
    assert problem.info(CORRIDOR)["solution"] == []


def test_evaluate_honours_a_subclass():
    class Mine(editor.MiniDungeonProblem):
        def info(self, content):
            return {"loot": super().info(content)["treasures"]}

        def quality(self, info):
            return info["loot"]

        def diversity(self, info1, info2):
            return float(info1 is not info2)

        def controlability(self, info, control):
            return float(info["loot"] == control["loot"])

    shares = Mine(**SIZE).evaluate([CORRIDOR, PLAIN, PLAIN, PLAIN], {"loot": 0})[:3]
    assert shares == (0.25, 1, 0.75)


def test_evaluate_honours_a_replaced_method(problem):
    problem.diversity = lambda *_: 0
    assert problem.evaluate([CORRIDOR, PLAIN])[1] == 0.5
    problem.diversity = lambda *_: None
    with pytest.raises(ValueError, match="must return a finite number"):
        problem.evaluate([CORRIDOR, PLAIN])
