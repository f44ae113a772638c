import io
import json
from collections import deque

import numpy as np
import pytest

import editor
from editor.formats.routes.spelling import read_route
from tests.corpus import drawn

GRID = drawn("#@..", "##.H")
CELLS = [(1, 0), (2, 0), (2, 1), (3, 1)]
STEPS = [(1, 0), (0, 1), (1, 0)]
SOLUTION = editor.MiniDungeonProblem(width=4, height=2, enemies=0).info(GRID.rows())["solution"]
ROOM = drawn("@...", "....", "...H")


def moves_from(route, grid):
    return read_route(route, grid).moves


def saved(rows, **options):
    np.savetxt(stream := io.StringIO(), rows, **options)
    return stream.getvalue()


class Frame:
    """The part of a DataFrame that pandas and Polars share."""

    def __init__(self, **columns):
        self._columns, self.columns = columns, list(columns)

    def __repr__(self):
        return f"Frame({self.columns})"

    def __getitem__(self, name):
        return np.array(self._columns[name])

    def to_numpy(self):
        return np.transpose(list(self._columns.values()))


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
        "➡\ufe0f⬇\ufe0f➡\ufe0f",
        "⇒ ▼ 👉",
        "R↓R",
        ">v>",
        "ESE",
        "e, s, e",
        ["E", "S", "E"],
        "1. right\n2. down\n3. right",
        "1) R 2) D 3) R",
        "Step 1: east\nStep 2: south\nStep 3: east",
        "- right\n- down\n- right",
        "* right\n* down\n* right",
        "0: (1, 0)\n1: (2, 0)\n2: (2, 1)\n3: (3, 1)",
        "1. 1,0\n2. 2,0\n3. 2,1\n4. 3,1",
        "1 right\n2 down\n3 right",
        "(1,0) → (2,0) → (2,1) → (3,1)",
        "1,0 -> 2,0 -> 2,1 -> 3,1",
        "1,0 2,0\n2,1 3,1",
        "0,1\n1,0\n2,0\n2,1\n3,1",
        "0,1\n1,0\n0,1\n1,0",
        ",0,1\n0,1,0\n1,2,0\n2,2,1\n3,3,1",
        "   0  1\n0  1  0\n1  2  0\n2  2  1\n3  3  1",
        "   x  y\n0  1  0\n1  2  0\n2  2  1\n3  3  1",
        ",0\n0,R\n1,D\n2,R",
        "0\nR\nD\nR",
        "0    R\n1    D\n2    R\ndtype: object",
        "step,move\n1,R\n2,D\n3,R",
        ',position\n0,"(1, 0)"\n1,"(2, 0)"\n2,"(2, 1)"\n3,"(3, 1)"',
        "0.0,1.0\n1.0,0.0\n2.0,0.0\n2.0,1.0\n3.0,1.0",
        "across,down\n1,0\n2,0\n2,1\n3,1",
        "path\n1,0\n2,0\n2,1\n3,1",
        "move\nR\nD\nR",
        "1. (1, 0) 2. (2, 0) 3. (2, 1) 4. (3, 1)",
        str(np.array(["right", "down", "right"])),
        '{"x": {"0": 2, "1": 2, "2": 3}, "y": {"0": 0, "1": 1, "2": 1}}',
        saved(CELLS),
        saved(CELLS, delimiter=","),
        saved(STEPS, fmt="%.1f"),
        saved(np.transpose(CELLS)),
        saved(np.fliplr(CELLS), header="row col"),
        Frame(x=[1, 2, 2, 3], health=[5] * 4, y=[0, 0, 1, 1]),
        Frame(a=[1, 2, 2, 3], b=[0, 0, 1, 1]),
        Frame(Move=list("RDR")),
        {"x": [1, 2, 2, 3], "y": [0, 0, 1, 1]},
        [{"row": y, "col": x} for x, y in CELLS],
        [(y + 1, x + 1) for x, y in CELLS],
        [(y + 1, x + 1) for x, y in CELLS[1:]],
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
    ids=lambda route: ascii(route)[:40],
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
        ("???", "'.' is not a move"),
        ("...", "not a route"),
        ("# RDR", "is not a move"),
        ("step,move\n1,R\n2,\n3,R", "has an empty cell"),
        ("R\n#DIV/0!\nR", "is not a move"),
        ("x,y", "holds no moves"),
        (["R", None], "None is not a move"),
        ("move right\nmove down", "'move' is not a move"),
        ("⬇\n1,0\n2,0", "stands among its pairs"),
        ("RD#R", "'#' is not a move"),
        ("R ? R", "'.' is not a move"),
        ("→↘→", "'↘' is not a move"),
        ("R<D", "'<' is not a move"),
        ("RD end", "'end' is not a move"),
        ("dsd", "'dsd' is not a move"),
        ("E SE", "'SE' is not a move"),
        ("2(RD)", "is not a move"),
        ("RD x2", "nor count them"),
        ("0R2D", "nor count them"),
        ("2R2", "nor count them"),
        ("999999999R", "limit of 100,000"),
        ("1. right\n2. down\n4. right", "numbering skips"),
        ("1,0\n2,0 ⬇\n2,1", "'⬇' stands among its pairs"),
        ("[[1 0]\n ...\n [3 1]]", "not a"),
        ("1 0 5\n1 0 5\n2 0 5\n2 1 5", "neither a move nor a pair"),
        ("1\n0\n0\n1", "number moves differently"),
        ("x,y\n1,0\n2,0,2,1", "longer than the header"),
        ("x,y\n1,0\n2,\n2,1", "neither a move nor a pair"),
        ([{"action": step} for step in [(1, 0), (0, 0), (0, 1)]], "is not a move"),
        (CELLS[::-1], "run backwards"),
        (CELLS[:0:-1], "run backwards"),
        (CELLS[2::-1], "run backwards"),
        ([(y + 1, x + 1) for x, y in CELLS[::-1]], "run backwards"),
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


@pytest.mark.parametrize(
    "route",
    ["3r2d", "R3D2", "r2rdd", "R2 R D D", "3 right, 2 down", "right x3, down ×2", "3E 2S", "3→2⬇"],
)
def test_run_lengths(route):
    moves, note = read_route(route, ROOM)
    assert moves == "RRRDD"
    assert "taken as a count" in note


@pytest.mark.parametrize(
    ("route", "moves", "note"),
    [
        ("0,1\n0,0\n1,0", "R", "taken as pandas's header"),
        ("0,1\n0,2\n1,2", "DDR", "taken as part of the route"),
        ("0,1\n0,1\n1,0\n1,0\n1,0", "DDRRR", "taken as part of the route"),
        ("1 right\n2 down", "RD", "taken as numbering"),
        ("RRR #DD", "RRR", "'#DD' was taken as a comment"),
        ("0.0,1.0\n0.0,0.0\n1.0,0.0", "R", "taken as pandas's header"),
        ("R→D", "RD", "taken as separators"),
        ("My walk\nx,y\n0,0\n1,0", "R", "'My walk' was taken as a title"),
        ([(1, 1), (1, 2), (1, 3), (1, 4)], "RRR", "(row, column) with the border"),
        ([(0, 1)] * 3 + [(1, 0)] * 2, "DDDRR", "As (row, column) they would win, with RRRDD."),
    ],
)
def test_a_decision_is_noted(route, moves, note):
    found = read_route(route, ROOM)
    assert found.moves == moves
    assert note in found.note


@pytest.mark.parametrize("route", ["RDR", "right -> down -> right", CELLS, STEPS])
def test_a_plain_route_gets_no_note(route):
    assert read_route(route, GRID) == ("RDR", "")
