import json
from collections import deque

import numpy as np
import pytest

import editor
from editor.game.route_spelling import moves_from
from tests.corpus import drawn

GRID = drawn("#@..", "##.H")
CELLS = [(1, 0), (2, 0), (2, 1), (3, 1)]
STEPS = [(1, 0), (0, 1), (1, 0)]
SOLUTION = editor.MiniDungeonProblem(width=4, height=2, enemies=0).info(GRID.rows())["solution"]


@pytest.mark.parametrize(
    "route",
    [
        "RDR",
        " r d\r\nr ",
        "R,D,R",
        "'RDR'",
        "Right -> down -> RIGHT",
        "right → down → right",
        "→↓→",
        "east south east",
        "# my route\nroute = ['R', 'D', 'R']",
        "[right, down, right]",
        ["right", "D", "r"],
        deque("RDR"),
        STEPS,
        [*STEPS, (0, 0)],
        str(STEPS),
        "1,0\n0,1\n1,0",
        [{"x": x, "y": y} for x, y in STEPS],
        CELLS,
        CELLS[1:],
        np.array(CELLS, float),
        str(np.array(CELLS)),
        repr(np.array(CELLS, np.uint8)),
        "[(np.int64(1), np.int64(0)), (2, 0), (2, 1), (3, 1)]",
        [(x + 1, y + 1) for x, y in CELLS],
        [(y, x) for x, y in CELLS],
        json.dumps({"file": "a#b.json", "route": "RDR", "moves": 3}),
    ],
    ids=repr,
)
def test_every_spelling_gives_the_same_moves(route):
    assert moves_from(route, GRID) == "RDR"


@pytest.mark.parametrize("wrap", [list, str, json.dumps, lambda s: {"info": {"solution": s}}])
def test_the_benchmarks_solution(wrap):
    assert moves_from(wrap(SOLUTION), GRID) in ("RDR", "RRD")


def test_staying_on_a_cell_is_a_bump():
    assert moves_from([(1, 0), (1, 0), (2, 0)], GRID) == "LR"


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ("RDX", "'RDX' is not a move"),
        ("R3", "'R3' is not a move"),
        ("???", "not a route"),
        ([0, 1, 2], "number moves differently"),
        ([(1, 0), (3, 0)], "no move leads from 1, 0 to 3, 0"),
        ([(1, 0), (1, 1)], "goes into a wall"),
        ([(5, 5), (5, 6)], "start at the player, who is at 1, 0"),
        ({"route": None, "moves": None}, "holds no"),
        ("__import__('os').mkdir('ran')", "is not a move"),
        (None, "a route is a string or a list"),
        ("R" * 100_001, "limit of 100,000"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_is_no_route_is_refused_with_its_cause(route, cause):
    with pytest.raises(ValueError, match=cause):
        moves_from(route, GRID)


@pytest.mark.parametrize(
    "table",
    [
        "x,y\r\n1,0\r\n2,0\r\n2,1\r\n\r\n",
        '"X";"Y"\n1;0\n2;0\n2;1',
        "y\tx\n0\t1\n0\t2\n1\t2",
        "row, col\n0, 1\n0, 2\n1, 2",
        ",x,y,health\n0,1,0,5\n1,2,0,5\n2,2,1,5",
        "dx,dy\n1,0\n0,1",
    ],
)
def test_a_table_is_read_by_its_header(table):
    assert moves_from(table, GRID) == "RD"


@pytest.mark.parametrize("value", [("RD", 2), (2.0, ["R", "D"]), ([(1, 0), (2, 0)], 1, 9)])
def test_a_route_with_its_cost_is_told_to_come_alone(value):
    with pytest.raises(ValueError, match="return the route alone"):
        moves_from(value, GRID)
