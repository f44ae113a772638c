"""Finding a counterexample from the window, and mending the script."""

import os
from pathlib import Path

from editor.features.debugger.conditions import Conditions
from editor.features.debugger.ui import counterexamples
from editor.solvers.scripts.script import script_solver
from tests.corpus import DATA, drawn_level


def with_script(start, name):
    app, script = start(drawn_level("@.g.H"), size=(1440, 900)), Path("mine.py")
    script.write_text((DATA / "solvers" / name).read_text())
    context = app.app.context
    context.viewing.watch(script_solver(script), context.document, is_script=True)
    app.press("F2")
    app.finish_work()
    return app, script


def settle(app):
    for _ in range(3):
        app.run_for(0.2)
        app.finish_work()


def test_the_level_opens_where_the_search_goes_wrong_and_a_save_looks_again(start, monkeypatch):
    app, script = with_script(start, "by_position.py")
    monkeypatch.setattr(counterexamples, "_SECONDS", 120)
    app.click("solver.break")
    settle(app)
    assert (app.document.grid.rows(), len(app.app.context.session.documents)) == (
        [[4, 2, 6, 7, 7, 3]],
        2,
    )
    assert "Its visited set leaves out health and the items." in app.text()
    assert "The next state, at 1, 0, was generated and never expanded." in app.text()

    script.write_text(script.read_text() + "# Nothing is mended.\n")
    settle(app)
    assert ("It still fails." in app.text(), len(app.app.context.session.documents)) == (True, 2)

    monkeypatch.setattr(counterexamples, "_SECONDS", 0.7)
    script.write_text(script.read_text().replace("return st.position", "return st"))
    os.utime(script, (1, 1))
    settle(app)
    assert "It now passes the last one. It held on" in app.text()


def test_a_failure_after_an_earlier_call_opens_as_it_was_found(start, monkeypatch):
    app, _ = with_script(start, "../subtle-solvers/mutable_default.py")
    monkeypatch.setattr(counterexamples, "_SECONDS", 120)
    app.click("solver.break")
    settle(app)
    assert "It fails once it has solved the same level" in app.text()
    assert "if t not in seen" in app.text()
    assert Conditions.of(app.document.level).before == (app.document.grid,)
    app.click("break.close")
    assert "it has first solved @H" in app.text()


def test_a_search_that_is_not_recorded_says_how_to_be(start):
    app, _ = with_script(start, "right_own_model.py")
    app.press("S")
    settle(app)
    assert "never calls game.successors" in app.text()
    app.press("V")
    settle(app)
    app.press("End")
    assert "mine.py not recorded Unplaced: wins in 4 moves" in app.text()


def test_a_search_for_a_counterexample_ends_when_the_solver_is_retuned(start):
    app = start(drawn_level("@.g.H"))
    viewing = app.app.context.viewing
    viewing.solver = "textbook-astar"
    app.press("F2", "B")
    assert "Trying levels" in app.text()
    viewing.weight = 3
    assert "Trying levels" not in app.text()
