"""The recorded lines are those of Python's own tracing, and recording changes nothing."""

import ast
import json
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import editor
from editor.features.debugger.conditions import Conditions
from editor.features.debugger.lines import code_run, describing
from editor.features.debugger.lines.code_run import record_lines
from editor.solvers.builtin.textbook import from_function
from editor.solvers.scripts.script import script_solver
from editor.solvers.solver import Question
from editor.solvers.table import solver_named
from tests.corpus import DATA, ROOT, drawn_level

SUBTLE = DATA / "subtle-solvers"
ROOM = drawn_level("@.g.", ".o*H")
_INDEPENDENT = """
import json, os, sys
import editor

script, game, rows, calls = sys.argv[1], editor.Game(json.loads(sys.argv[2])), [], []
sys.path.insert(0, folder := os.path.dirname(script))
exec(compile(open(script).read(), script, "exec"), names := {"__name__": "script"})
successors = game.successors
game.successors = lambda state: calls.append(state) or successors(state)

def trace(frame, event, _):
    code = frame.f_code
    if event == "line" and os.path.dirname(code.co_filename) == folder:
        plain = {
            name: repr(value) if type(value) in (int, str, float, bool) else None
            for name, value in frame.f_locals.items() if name != ".0"
        }
        where = os.path.basename(code.co_filename), frame.f_lineno, code.co_name
        rows.append([*where, len(calls), plain])
    return trace

sys.settrace(trace)
names["solve"](game)
sys.settrace(None)
print(json.dumps(rows))
"""


def run_of(solver, level=ROOM, **conditions):
    if isinstance(solver, str) and "\n" in solver:
        Path("mine.py").write_text(textwrap.dedent(solver).lstrip("\n"))
        solver = Path("mine.py")
    kinds = (Path, script_solver), (str, solver_named), (object, from_function)
    solver = next(make(solver) for kind, make in kinds if isinstance(solver, kind))
    return record_lines(solver, Question(level.grid, level.variant, 60), Conditions(**conditions))


def history(run, position, health):
    (state,) = (x for x in run.histories.subjects() if x[:2] == (position, health))
    return [(run.lines.site(event.row).line, event.what) for event in run.histories.of(state)]


@pytest.mark.parametrize(
    "name", ["dominance", "first_meeting", "right_plain_ida", "tie_break_in_f"]
)
def test_the_rows_agree_with_an_independent_trace(name):
    script, content = SUBTLE / f"{name}.py", ROOM.grid.rows()
    command = [sys.executable, "-B", "-c", _INDEPENDENT, script, json.dumps(content)]
    expected = json.loads(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)
    rows = editor.lines(content, script)
    assert [[*row.values()][:4] for row in rows] == [each[:4] for each in expected]
    for row, (*_, variables) in zip(rows, expected, strict=True):
        assert row["variables"].keys() == variables.keys()
        assert all(row["variables"][name] == text for name, text in variables.items() if text)


def test_values_read_as_what_they_are():
    rows = editor.lines(drawn_level("*@gooH").grid.rows(), ROOT / "assets/solvers/buggy_search.py")
    row = next(row for row in rows if row["step"] == 3 and row["line"] == 14)
    assert row["variables"]["after"] == "1, 0 with 4 health and goblin 2,0 gone"
    assert (
        rows[2]["variables"]["frontier"] == "deque of 1: 1, 0 with 5 health and nothing gone ('')"
    )


def test_none_of_the_solvers_own_code_is_run_to_describe_it():
    called = []

    class Touchy(list):
        def __getattribute__(self, name):
            called.append(name)

        __repr__ = __len__ = __iter__ = __bool__ = __hash__ = lambda self: called.append("special")

    class Holder:
        __eq__ = __repr__ = __getattr__ = lambda *_: called.append("special")
        size = property(lambda self: called.append("property"))

    def solve(game):
        touchy, holder, moves = Touchy([1]), Holder(), iter("RRRD")
        pair = touchy, holder, [holder], {1: touchy}
        return pair and "".join(moves)

    assert (run_of(solve).passes, called) == (True, [])


def test_each_test_is_told_as_it_came_out():
    run = run_of("""
        def solve(game):
            for n in range(4):
                if n == 0: continue
                if (n > 1
                        and n < 3):
                    pass
                elif any(k == n for k in (3,)): n = 0
            while n < 1:
                n += 1
            if n: return "RRRD"
    """)
    outcomes = [(run.lines.site(row).line, outcome) for row, outcome in run.lines.tests.items()]
    assert outcomes == [
        *[(3, True), (3, False), (4, False), (7, False), (3, False), (4, True)],
        *[(3, False), (4, False), (7, True), (8, True), (8, False), (10, True)],
    ]


def test_a_failure_opens_on_the_history_of_the_state_that_a_shortest_win_needed():
    run = run_of(ROOT / "assets/solvers/buggy_search.py", drawn_level("*@gooH"))
    assert run.lead.state[:2] == ((1, 0), 4)
    assert history(run, (1, 0), 4) == [(13, "made"), (14, "tested: false")]
    assert history(run, (2, 0), 4)[3:7] == [
        *[(16, "used"), (10, "picked up"), (11, "tested: false"), (13, "expanded")]
    ]
    assert (run.lines.site(run.lead.row).line, run.lead_lines[-1].strip()) == (
        14,
        "No later line handles it.",
    )


def test_a_history_has_the_test_of_the_states_key_and_not_that_of_its_child():
    run = run_of("""
        def solve(game):
            start = game.start
            key = start.position, start.health
            if key in {}: pass
            child = game.step(start, "R")
            if child in {}: pass
            cost = start.health + 1
            if cost < {}.get(child, 0): pass
            key = start.position
            if key and (other := game.step(start, "D")): pass
            return None
    """)
    assert history(run, (0, 0), 5)[1:6] == [
        *[(3, "used"), (4, "tested by key: false"), (5, "expanded"), (7, "used"), (9, "used")]
    ]
    assert history(run, (0, 1), 5) == [(10, "made, tested: true")]


@pytest.mark.parametrize(
    "line",
    [
        "layer = [t for s in layer for _, t in game.successors(s) if t not in seen]",
        "layer = [t for s in layer for _, t in game.successors(same(s)) if t not in seen]",
    ],
)
def test_each_state_is_said_to_be_expanded_once_and_by_the_line_that_did_it(line):
    run = run_of(f"""
        def same(state): return state
        def solve(game):
            layer, seen = [game.start], set()
            while layer:
                seen.update(layer)
                {line}
                layer = list(set(layer))
    """)
    for state in run.histories.subjects():
        events = (x for x in run.histories.of(state) if "expanded" in x.what)
        assert [run.lines.source_line(x.row) for x in events] == [line]
    assert len(run.histories.subjects()) == run.lines.steps > 5


@pytest.mark.parametrize(
    ("body", "line", "said"),
    [
        ("x = 1\n    return 'L'", 3, "where it returns"),
        ("x = {}\n    return x[1]", 3, "where it raises"),
        ("def key(): return 1\n    x = 1\n    return {}[key()]", 4, "where it raises"),
        ("try: {}[1]\n    finally: x = 1", 2, "where it raises"),
        ("def moves(): yield 'L'\n    return ''.join(moves())", 3, "where it returns"),
        ("def moves():\n        return 'L'\n    return moves()", 3, "where it returns"),
        ("x = 1\n    while x: x += 1", 3, "where the recording ends"),
    ],
)
def test_otherwise_it_opens_where_the_run_ends(body, line, said):
    run = run_of(f"def solve(game):\n    {body}", was_endless=True)
    assert (run.lines.site(run.lead.row).line, run.lead.state) == (line, None)
    assert said in run.lead.text


def test_a_long_run_is_bounded_and_says_so(monkeypatch):
    def endless(game):
        while True:
            pass

    monkeypatch.setattr(code_run, "MOST_LINES", 50)
    with pytest.warns(UserWarning, match="ends after 50 lines"):
        assert len(editor.lines(ROOM.grid.rows(), endless)) == 50


def test_a_script_that_blocks_keeps_the_lines_that_it_ran(monkeypatch):
    monkeypatch.setattr(code_run, "_SECONDS_FOR_TRACING", 0)
    Path("mine.py").write_text("import queue\ndef solve(game):\n    x = 1\n    queue.Queue().get()")
    run = record_lines(script_solver(Path("mine.py")), Question(ROOM.grid, ROOM.variant, 0.1))
    assert [run.lines.site(row).line for row in range(len(run.lines))] == [3, 4]


@pytest.mark.parametrize(
    "name", ["textbook-bfs", "textbook-dfs", "textbook-greedy", "textbook-astar"]
)
def test_a_frontier_lights_exactly_the_tiles_that_are_waiting(name):
    """What waits is worked out from the pushes and pops alone, which are lines of their own."""
    run, waiting, checked = run_of(name), [], 0
    for row in range(len(run.lines)):
        code, variables = run.lines.source_line(row), run.lines.variables(row)
        if code == "while frontier:":
            waiting = waiting if checked else [variables["frontier"].parts[0][1].subject]
            assert variables["frontier"].cells == {state.position for state in waiting}
            checked += 1
        elif code.startswith(("frontier.append(child", "frontier.push(child")):
            waiting.append(variables["child"].subject)
        elif code.startswith("if game.is_goal"):
            waiting.remove(variables["node"].subject)
    assert checked > 3


def test_a_solver_with_its_own_model_has_tiles_and_histories_too():
    run = run_of("""
        def solve(game):
            todo = [((0, 0), 5)]
            here = todo.pop()
            todo += [((1, 0), 5), ((0, 1), 5)]
            pairs = [(7, 7), (0, 0)]
            return here and "RRRD"
    """)
    variables = run.lines.variables(len(run.lines) - 1)
    assert (variables["todo"].cells, variables["pairs"].cells) == ({(1, 0), (0, 1)}, set())
    rows = run.histories.rows(variables["here"].subject)
    assert [run.lines.site(row).line for row in rows] == [3, 6]


def test_tiles_that_were_not_read_again_are_marked_as_older(monkeypatch):
    monkeypatch.setattr(describing, "_ENTRIES_AT_FIRST", 0)
    monkeypatch.setattr(describing, "_ENTRIES_A_LINE", 0)

    def solve(game):
        seen = {game.start}
        seen.add(game.step(game.start, "R"))
        return "RRRD"

    lines = run_of(solve).lines
    seen = lines.variables(len(lines) - 1)["seen"]
    assert (seen.size, seen.cells, seen.cells_at_size) == (2, {(0, 0)}, 1)


def test_what_a_line_changed_is_known_even_inside_an_object_or_a_global():
    run = run_of("""
        SEEN = set()
        class Search:
            pass
        def solve(game):
            search = Search()
            search.best = {1: 1}
            search.best[1] = 2
            SEEN.add(game.start)
            return "RRRD"
    """)
    changes = [run.lines.changed(row) for row in range(1, len(run.lines))]
    assert changes == [{"search"}, {"search"}, {"search"}, {"global SEEN"}]


@pytest.mark.parametrize(
    "holder", ["[x]", "{1: x}", "(1, x)", "Pair(1, x)", "Box(x)", "[Box(x)]", "[(1, Box(x))]"]
)
@pytest.mark.parametrize(("part", "change"), [("[0]", "x[0] = 7"), ("Box(0)", "x.held = 7")])
def test_a_value_is_read_again_when_a_part_that_it_shows_changes(holder, part, change):
    source = f"""
import collections
Pair = collections.namedtuple("Pair", "a b")
class Box:
    def __init__(self, held): self.held = held
def solve(game):
    x = {part}
    early = {holder}
    {change}
    late = {holder}
    return "RRRD"
"""
    exec(source, names := {})
    shown = editor.lines(ROOM.grid.rows(), names["solve"])[-1]["variables"]
    assert shown["early"] == shown["late"]
    assert "7" in shown["early"]


def test_a_node_inside_a_collection_shows_no_part_that_is_out_of_date():
    class Node:
        def __init__(self, state):
            self.state, self.cost, self.path = state, 0, []

    def solve(game):
        node = Node(game.start)
        early = {1: node}
        node.path.append("R")
        late = {1: node}
        return early is late

    shown = editor.lines(ROOM.grid.rows(), solve)[-1]["variables"]
    assert shown["early"] == shown["late"] == "dict of 1: 1 → Node(state=state at 0, 0, cost=0, …)"


def test_the_conditions_of_a_counterexample_come_back_with_its_level():
    conditions = Conditions(7, (ROOM.grid,), any_win=True)
    assert Conditions.of(conditions.stored_in(ROOM)) == conditions
    assert run_of(SUBTLE / "mutable_default.py").passes is True
    assert run_of(SUBTLE / "mutable_default.py", before=(ROOM.grid,)).passes is False


def test_each_textbook_search_is_short_enough_for_a_slide():
    tree = ast.parse((ROOT / "editor/solvers/builtin/algorithms.py").read_text())
    lengths = {x.name: x.end_lineno - x.lineno + 1 for x in tree.body if hasattr(x, "name")}
    searches = "breadth_first", "once_a_tile", "depth_first", "greedy", "astar"
    assert max(map(lengths.get, searches)) <= 16
