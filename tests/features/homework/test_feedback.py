"""A page of feedback speaks only of the levels that it pictures."""

import json
import re
from html import unescape
from pathlib import Path

from editor.features.debugger.conditions import Conditions
from editor.features.homework.feedback import feedback_page
from editor.formats import files
from tests.features.homework.marked import marked, marked_case
from tests.features.homework.samples import RIGHT, few_sets, solution


def text_of(result):
    page = feedback_page("A", result, few_sets()).decode()
    return unescape(re.sub(r"<style>.*</style>|<[^>]+>", " ", page, flags=re.S))


def test_the_page_quotes_only_drawn_routes_and_the_history_of_a_needed_state():
    result = marked(solution(key="state.position"), shrinks=True)
    trial, text = result.breaking.found.trial, text_of(result)
    assert set(re.findall(r"\b[LRUD]{2,}\b", text)) == {trial.puzzle.shortest}
    assert ("visited set" in text, "@" in text, "seed" in text) == (True, False, False)
    assert re.search(r"The history of the state at .*:\n  line \d+: made", text)


def test_the_only_line_shown_for_an_error_is_the_one_that_raises():
    source = "def key(game):\n    return 'no such key'\ndef solve(game):\n    {}[key(game)]"
    text = text_of(marked(source, shrinks=True))
    assert ("{}[key(game)]" in text, "return 'no such key'" in text) == (True, False)


def test_no_line_is_quoted_from_another_file_of_the_same_name():
    work = {"solver.py": "from b import util", "a/util.py": "innocent = 1", "b/util.py": "1 +"}
    text = text_of(marked(work))
    assert ("util.py, line 1: SyntaxError" in text, "innocent" in text) == (True, False)


def test_a_random_solvers_level_carries_its_seed():
    source = "import random\ndef solve(game): return 'U' * random.randint(1, 30)"
    result = marked(source, shrinks=True)
    (line,) = re.findall(r'\{"format_version.*\}', text_of(result))
    Path("small.json").write_text(line)
    assert Conditions.of(files.load(Path("small.json")).level) == result.breaking.found.conditions
    assert json.loads(line)["counterexample"]["seed"] is not None


def test_a_move_into_a_wall_is_named():
    result = marked(RIGHT.replace("return route", "return 'U' + route"), shrinks=True)
    assert re.search(r"Move 1 goes up from \d, \d into a wall", text_of(result))


def test_a_slight_overestimate_is_visibly_above_the_truth():
    text = text_of(marked_case("ties-by-1.001"))
    pairs = re.findall(r"gives ([\d.]+)(?:, but a win is only| with) (\d+) move", text)
    assert len(pairs) == 2
    assert all(float(h) > int(left) for h, left in pairs)


def test_work_that_needs_a_look_shows_its_line_and_no_points():
    text = text_of(marked_case("missing-colon"))
    assert ("line 35" in text, "if game.is_goal(state)" in text) == (True, True)
    assert "/ 100" not in text
