import subprocess
import sys

import numpy as np
import pytest

import editor
from tests.corpus import PUBLISHED, ROOT, content_of

CORRIDOR = [[2, 6, 5, 4, 3]]


@pytest.fixture
def problem():
    return editor.MiniDungeonProblem(width=5, height=1, enemies=1)


def test_the_solution_counts_the_border_and_enemies_loc_does_not(problem):
    info = problem.info(CORRIDOR)
    assert info["solution"][0] == {"x": 1, "y": 1, "action": {"x": 1, "y": 0}}
    assert info["solution"][-1] == {"x": 5, "y": 1, "action": {"x": 0, "y": 0}}
    assert info["enemies_loc"] == [(1, 0)]


@pytest.mark.parametrize("kind", [np.uint8, np.int64, float])
def test_arrays_give_what_lists_give(problem, kind):
    for content in np.array(CORRIDOR, kind), [list(np.array(CORRIDOR[0], kind))]:
        info = problem.info(content)
        assert (info["solution_length"], info["content"].tolist()) == (5, CORRIDOR)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ([[2, 1, 9, 1, 3]], "9 at row 1, column 3 is not a tile"),
        ([[2, 1.5, 1, 1, 3]], "1.5 at row 1, column 2"),
        ([[2, float("nan"), 1, 1, 3]], "nan at row 1, column 2"),
        ([[2, True, 1, 1, 3]], "True at row 1, column 2"),
        ([[2], [1], [1], [1], [3]], "rows and columns swapped"),
        ([[2, 1], [1], [1, 3]], "row 2 has 1 tile, the others 2"),
        ([2, 1, 1, 1, 3], "row 1 must be a list"),
        ([], "no tiles"),
        (None, "must be a list"),
    ],
)
def test_bad_content_is_refused_with_its_cause(problem, content, message):
    with pytest.raises(ValueError, match=message):
        problem.info(content)


def test_both_spellings_of_the_treasure_control(problem):
    info = problem.info(CORRIDOR)
    for key in "col_treasure", "col_treasures":
        assert problem.controlability(info, {key: 1, "solution_length": 5}) == 1
    with pytest.raises(ValueError, match="no solution_length"):
        problem.controlability(info, {"col_treasures": 1})


def test_evaluate_repeats_controls_and_takes_a_single_level(problem):
    hit, miss = ({"col_treasures": 1, "solution_length": length} for length in (5, 2))
    assert list(problem.evaluate([CORRIDOR] * 3, [hit, miss])[3]["controlability"]) == [1, 0.5, 1]
    assert problem.evaluate([CORRIDOR] * 2, hit)[2] == 1
    assert problem.evaluate([CORRIDOR])[2] == 0
    assert problem.evaluate(CORRIDOR, hit)[4]["status"] == "win"


def test_registering_a_variant():
    editor.register("mdungeons-corridor-v0", width=5, height=1, enemies=1, solver=2)
    assert editor.make("mdungeons-corridor-v0").info(CORRIDOR)["solution"] == []
    with pytest.raises(ValueError, match="benchmark's own"):
        editor.register("mdungeons-v0", width=5, height=1, enemies=1)
    with pytest.raises(ValueError, match="choose mdungeons-v0"):
        editor.make("mdungeons-v9")
    with pytest.raises(ValueError, match="solver must be a whole number from 1 to 1,000,000"):
        editor.MiniDungeonProblem(8, 12, 8, solver=0)


def test_render_draws_each_kind_of_tile_differently():
    image = editor.MiniDungeonProblem(8, 1, 1).render([list(range(8))])
    assert image.size == (160, 48)
    assert len({image.crop((x, 16, x + 16, 32)).tobytes() for x in range(16, 144, 16)}) == 8


def test_scoring_imports_neither_pygame_nor_the_benchmark():
    script = (
        f"import sys, editor; editor.make('mdungeons-v0').evaluate([{content_of(PUBLISHED)}]);"
        "print({'pygame', 'pcg_benchmark'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"set()"
