"""A route or a trace reads alike, however it reaches the editor."""

import json
from pathlib import Path

import pytest

import editor
from editor.cli import main
from editor.formats import files
from editor.game.errors import InputError
from editor.solvers.solver import Question, best_answer
from editor.workspace.viewing.route_import import solver_from_text
from tests.corpus import DATA

ROUTES = DATA / "routes"
TRACE = (ROUTES / "search.trace.yaml").read_text()
BOMB = "a0: &a0 {k: v}\n" + "".join(
    f"a{n + 1}: &a{n + 1} {{<<: [{', '.join([f'*a{n}'] * 9)}]}}\n" for n in range(20)
)


def pasted(text, name="level.json"):
    level = files.load(ROUTES / name).level
    solver = solver_from_text(text, "Pasted", level.grid)
    return best_answer(solver, Question(level.grid, level.variant, 5))


@pytest.mark.parametrize(
    ("level", "name", "moves", "note"),
    [
        ("level.json", "row-column-border.txt", "RRDDRR", "(row, column) with the border"),
        ("level.json", "run-length.txt", "RRDDRR", "a count"),
        ("room.json", "pandas-header.csv", "RRRDD", "pandas's header"),
        ("room.json", "savetxt.txt", "RRRDD", ""),
        ("room.json", "arrows.txt", "RRRDD", ""),
        ("open.json", "open-route.txt", "DDDR", "As (row, column) they would win, with RRRD."),
    ],
)
def test_every_way_in_gives_the_same_route_and_note(level, name, moves, note, capsys):
    text, rows = (ROUTES / name).read_text("utf-8"), editor.load(ROUTES / level)
    main(["solve", str(ROUTES / level), "--route", str(ROUTES / name), "--json"])
    answer = pasted(text, level)
    for result in (
        json.loads(capsys.readouterr().out),
        {"route": answer.route, "remark": answer.remark},
        editor.review(rows, text),
        editor.solve(rows, lambda game: text),
    ):
        assert result["route"] == moves
        assert note in result["remark"]


@pytest.mark.parametrize(
    "text",
    [
        "EEESS",
        "E\nE\nE\nS\nS",
        "0,0,0\n1,1,0\n2,2,0\n3,3,0\n4,3,1\n5,3,2",
        "0 1 2 3 3 3\n0 0 0 0 1 2",
    ],
)
def test_a_route_that_looks_like_tiles_is_a_route(text):
    assert pasted(text, "room.json").route == "RRRDD"


@pytest.mark.parametrize(
    "record",
    [
        {"format_version": 1, "name": "E", "content": [[2, 1, 1, 3]], "events": []},
        {"content": [[2, 1, 1, 3]], "events": [{"id": 1, "pId": 0}]},
        {"map": [[2, 1, 1, 3]], "events": ["opened"]},
        {"content": [[2, 1, 1], [1, 1, 1], [1, 1, 3]], "route": "RR"},
    ],
)
def test_a_level_is_neither_a_trace_nor_a_route(record):
    with pytest.raises(InputError, match="it is a level"):
        pasted(json.dumps(record))


@pytest.mark.parametrize(
    "text",
    [
        TRACE,
        f"# A*\n---\nviews:\n  main: [{{$: rect, x: '${{{{ $.x }}}}'}}]\n{TRACE}",
        TRACE[TRACE.index("  - ") :],
        "open: &open {type: expanding}\n" + TRACE.replace("type: expanding", "<<: *open"),
    ],
    ids=["plain", "views", "list", "aliases"],
)
def test_posthocs_yaml(text):
    assert pasted(text).route == "RRDDRR"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BOMB + TRACE, "too large to read"),
        ("events:\n- &a [*a]", "too large to read"),
        ("events:\n- " + "[" * 100_000, "line 2 .*nest"),
        ("events:\n" + "- " * 100, "line 2 is nested too deeply"),
        ("events:\n- !!python/object/apply:os.mkdir [ran]", "line 2 is not YAML that we read"),
        ("events:\n- id: 0\n  x: a: b", "line 3 is not YAML"),
        ("events:\n- *nothing", "undefined alias"),
        ("events:\n- id: 2024-13-45", "not valid YAML"),
        ("events: 3", "no list"),
        (f"{TRACE}\n---\n{TRACE}", "more than one"),
        ("events:\n- {id: 0, x: 0, y: 0}\n- {id: 1, pId: 0, x: 4, y: 0}", "line 3: no move leads"),
    ],
    ids=lambda value: value[:24],
)
def test_faulty_yaml_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        pasted(text)
    assert not Path("ran").exists()


def test_a_scripts_route_keeps_its_note(capsys):
    Path("mine.py").write_text("def solve(game): return [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3)]")
    main(["solve", str(ROUTES / "open.json"), "--script", "mine.py"])
    assert "As (row, column) they would win, with RRRD." in capsys.readouterr().out


def test_a_map_whose_letters_are_compass_points_is_a_level():
    with pytest.raises(InputError, match="it is a level"):
        pasted("#####\nS...E\n#####")
