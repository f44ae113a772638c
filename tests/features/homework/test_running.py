"""Work runs as Python would run it, and otherwise gets no mark."""

import sys
from pathlib import Path

import pytest

from tests.cli.running import posix_only
from tests.corpus import ROOT
from tests.features.homework.marked import marked_briefly, marked_case
from tests.features.homework.samples import MANHATTAN, RIGHT, notebook, solution, two_levels, zipped

FLAWED = solution(key="state.position")
ESTIMATE = f"def heuristic(game, state): return {MANHATTAN}"
SEARCH = "from heapq import heappop, heappush\n" + RIGHT[RIGHT.index("def key") :]
AS_PYTHON_WOULD = {
    "relative imports": {
        "my hw/pkg/__init__.py": "from .search.astar import solve",
        "my hw/pkg/estimates.py": ESTIMATE,
        "my hw/pkg/search/astar.py": f"from ..estimates import heuristic\n{SEARCH}",
    },
    "a relative import at the root": {
        "solver.py": f"from .util import heuristic\n{SEARCH}",
        "util.py": ESTIMATE,
    },
    "mkdir and chdir": f"import os\nos.mkdir('out')\nos.chdir('..')\nos.mkdir('out')\n{RIGHT}",
    "a file of its own": {
        "solver.py": f"import os\nopen('weights.txt').close()\nos.remove('weights.txt')\n{RIGHT}",
        "weights.txt": "1",
    },
    "a module named like one of Python's": {
        "solver.py": f"from queue import heuristic\n{SEARCH}",
        "queue.py": ESTIMATE,
    },
    "a dataclass": "import dataclasses as d\n@d.dataclass\nclass A:\n    x: 'int'\n" + RIGHT,
    "a handout's level": f"import editor\neditor.load('levels/3-so-near.json')\n{RIGHT}",
    "an optional import": f"try:\n    import fast\nexcept ImportError:\n    pass\n{RIGHT}",
}


@pytest.mark.parametrize("style", AS_PYTHON_WOULD)
def test_what_python_runs_gets_full_marks_with_nothing_left_out(style):
    result = marked_briefly(AS_PYTHON_WOULD[style])
    assert (result.marks.points, result.remarks) == (100, ())


@pytest.mark.parametrize(
    "name", ["future-import", "in-a-folder", "latin-1", "package", "unused-import"]
)
def test_right_work_as_it_was_handed_in(name):
    assert marked_case(f"right-{name}", sets=two_levels()).marks.points == 100


def test_a_future_import_holds_in_later_cells():
    cells = "x = 1", "from __future__ import annotations", RIGHT.replace("(game):", "(game: G):")
    assert marked_briefly({"hw.ipynb": notebook(*cells)}).remarks == ()


@pytest.mark.parametrize("ending", ["int(input('Level'))", "print(solve(game))", "exit()"])
def test_a_line_that_is_left_out_costs_right_work_nothing(ending):
    result = marked_briefly(f"{RIGHT}\n{ending}\n")
    assert (result.marks.points, result.remarks == ("1 statement left out",)) == (100, True)


def test_a_line_that_never_ends_is_left_out():
    result = marked_briefly(f"while True: pass\n{RIGHT}")
    assert result.marks.points == 100
    assert [*result.seen.doubts] == ["solver.py, line 1: it takes too long (left out)"]


def _inside_solve(line):
    return RIGHT.replace("    frontier = []", f"    {line}\n    frontier = []")


NEEDS_A_LOOK = {
    "line 2: SyntaxError": "\ndef solve(game)\n    pass",
    "SyntaxError": f"{RIGHT}\npython solver.py",
    "No module named 'util'": f"from util import heuristic\n{SEARCH}",
    "No module named 'scipy_'": _inside_solve("import scipy_"),
    "has no attribute 'newer'": _inside_solve("import itertools; itertools.newer()"),
    "asks for input": _inside_solve("int(input())"),
    "ZeroDivisionError": f"{FLAWED}\n1 / 0",
    "%run estimates.py": {"hw.ipynb": notebook("%run estimates.py", SEARCH)},
    "only zip archives": {"final.rar": "Rar!", "solver.py": FLAWED},
    "damaged": {"work.zip": zipped({"solver.py": RIGHT})[:40]},
    "no Python file": {"solver.pdf": "%PDF"},
    "defines no solve(game)": RIGHT.replace("def solve", "def a_star"),
}


@pytest.mark.parametrize("reason", NEEDS_A_LOOK)
def test_work_that_may_have_run_otherwise_for_the_student_gets_no_mark(reason):
    marks = marked_briefly(NEEDS_A_LOOK[reason]).marks
    assert (marks.points, marks.scores) == (None, {})
    assert reason in marks.needs_a_look


@posix_only("limit on a file's size")
def test_a_machine_without_room_gives_no_mark(monkeypatch):
    Path("limit").mkdir()
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))"
    Path("limit/sitecustomize.py").write_text(f"import sys; sys.dont_write_bytecode = 1; {limit}")
    monkeypatch.setenv("PYTHONPATH", str(Path("limit").resolve()))
    marks = marked_briefly(RIGHT).marks
    assert (marks.points, "the editor's process" in marks.needs_a_look) == (None, True)


def test_no_reason_gives_away_a_folder_of_the_teachers():
    lines = "from json import gone\nopen(__file__ + '.csv')\nimport editor\nraise OSError(editor)"
    reason = marked_briefly(f"{FLAWED}\n{lines}").marks.needs_a_look
    assert reason.count("(left out)") == 3
    assert not any(str(x) in reason for x in (sys.base_prefix, Path.cwd(), ROOT))
    assert "md-" not in reason
