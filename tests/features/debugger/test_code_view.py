"""The code view: one timeline moves the source, the variables and the board."""

import shutil
from pathlib import Path

import pytest

from editor.features.debugger.ui import code_view
from editor.features.debugger.ui.listing import listing
from editor.solvers.scripts.script import script_solver
from editor.workspace.jobs.worker_pool import WorkerPool
from tests.corpus import ROOT, drawn_level

HEALING = drawn_level("*@gooH")


def settle(app):
    for _ in range(2):
        app.frame()
        app.finish_work()
    return app.app.screen.views["code"].stepper


@pytest.fixture
def app(start):
    shutil.copy(ROOT / "assets" / "solvers" / "buggy_search.py", "mine.py")
    app = start(HEALING)
    app.press("F2")
    app.app.context.viewing.watch(script_solver(Path("mine.py")), app.document, is_script=True)
    settle(app)
    return app


def test_a_failing_script_opens_on_the_needed_states_history(app):
    stepper, text = settle(app), app.text()
    assert (stepper.site.line, stepper.followed[:2], stepper.outcome) == (14, ((1, 0), 4), "false")
    assert all(each in text for each in ("made", "tested: false", "No later line handles it."))
    app.press("Alt+Left")
    assert stepper.site.line == 13


def test_a_long_result_is_seen_to_be_cut_short(app):
    Path("mine.py").write_text("def solve(game):\n    return game.start")
    app.app.context.viewing.watch(script_solver(Path("mine.py")), app.document, is_script=True)
    assert settle(app).outcome == "gives 1, 0 with 5 health and nothing…"


def test_the_variables_leave_out_a_throwaway_and_show_h_on_a_laptop(start):
    shutil.copy(ROOT / "assets" / "solvers" / "astar.py", "mine.py")
    app = start(HEALING, size=(1366, 768))
    app.press("F2")
    app.app.context.viewing.watch(script_solver(Path("mine.py")), app.document, is_script=True)
    app.press("C")
    settle(app)
    app.press("Home")
    app.click("line.22")
    assert "variable._" not in app.controls.spots
    app.hover("variable.h")
    assert settle(app).pointed.text.isdigit()


def test_it_steps_by_line_and_by_expansion_in_both_directions(app):
    stepper = settle(app)
    app.press("Home", "Right", "Right")
    assert (stepper.site.line, stepper.step) == (9, 0)
    places = []
    for key in "...,,":
        app.press(key)
        places.append((stepper.site.line, stepper.step))
    assert places == [(13, 0), (13, 1), (13, 2), (13, 1), (13, 0)]


def test_a_click_on_a_line_goes_to_its_next_or_previous_run(app):
    stepper = settle(app)
    app.click("history.close")
    app.press("Home")
    steps = []
    for button in 1, 1, 3:
        app.click("line.10", button)
        steps.append((stepper.site.line, stepper.step))
    assert steps == [(10, 0), (10, 1), (10, 0)]
    app.click("line.10", 3)
    assert app.app.shell.notice == "Line 10 doesn't run before this in the recording."


def test_pointing_shows_a_value_and_a_click_follows_a_state_or_a_tile(app):
    stepper = settle(app)
    app.hover("variable.visited")
    assert stepper.pointed.cells == {(0, 0), (1, 0), (2, 0)}
    app.click("variable.state")
    assert stepper.followed[:2] == ((2, 0), 4)
    app.click((1, 0))
    assert [state.health for state in stepper.states_on_the_tile] == [5, 5, 4]
    app.click("tile.state.2")
    assert stepper.followed[:2] == ((1, 0), 4)


def test_saving_keeps_the_place_even_past_a_typo(app):
    before, source = settle(app), Path("mine.py").read_text()
    place = before.site.line, before.step, before.followed
    for text in source + "\ndef (", source + "\n# A comment.\n":
        Path("mine.py").write_text(text)
        app.run_for(1)
        after = settle(app)
        assert (after is None) == ("mine.py, line" in app.text()) == text.endswith("(")
    assert (after.site.line, after.step, after.followed) == place


def test_a_textbook_search_shows_its_own_code_and_queue_and_tree_fold_away(start):
    app = start(HEALING)
    app.press("F2", "S")
    app.finish_work()
    assert "aspect.queue" in app.controls.spots
    app.press("C")
    assert settle(app).site.function == "astar"
    app.press("S")
    app.finish_work()
    assert {"aspect.why", "aspect.queue"} & app.controls.spots.keys() == {"aspect.why"}


def test_a_long_line_wraps_and_loses_nothing():
    line = "    x = [" + ", ".join(map(str, range(40))) + "]" + "#" * 50
    rows = listing((line,), range(1, 2), 30, False)
    texts = ["".join(char for char, _ in row.text) for row in rows]
    assert (max(map(len, texts)), "".join(texts).replace(" ", "")) == (30, line.replace(" ", ""))


def test_the_worker_of_a_long_run_is_ended(app, monkeypatch):
    ended = []
    monkeypatch.setattr(WorkerPool, "shrink", lambda pool: ended.append(pool))
    for most, expected in (len(settle(app).lines), 0), (10, 1):
        monkeypatch.setattr(code_view, "_MANY_LINES", most)
        job = app.app.screen.views["code"]._rerun.job
        job.drop()
        settle(app)
        assert len(ended) == expected
