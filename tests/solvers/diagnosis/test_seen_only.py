"""Cases in which a diagnosis once guessed, and guessed wrong."""

import json

import pytest

import editor
from editor.game.grid import Grid
from editor.game.variants import assume
from editor.solvers.answers.posthoc import trace_solver
from editor.solvers.builtin.textbook import from_function
from editor.solvers.diagnosis.examination import examine_fully, public_fields
from editor.solvers.race import run_race
from editor.solvers.solver import Question
from editor.solvers.table import solver_named
from tests.corpus import DATA, ROOT, drawn
from tests.solvers.samples import function_in

CASES = DATA / "solvers"


def said(script, level):
    return editor.solve(editor.load(level), function_in(CASES / script), 600)["diagnosis"]


def of_trace(text, grid):
    question = Question(grid, assume(*grid.size), 600)
    return public_fields(examine_fully(trace_solver("t", "t", text), question), question)


def test_a_successor_that_was_never_taken_is_not_reached():
    assert "reached the exit" not in said("depth_limited.py", CASES / "levels" / "depth.json")


@pytest.mark.parametrize("script", ["hill_climber.py", "by_position.py"])
def test_one_run_says_nothing_of_the_visited_set(script):
    assert "visited" not in said(script, CASES / "levels" / "hill.json")


def test_the_departure_is_from_every_shortest_win():
    diagnosis = said("max_heap.py", CASES / "levels" / "short-door.json")
    assert "It follows no shortest win past move 24 of" in diagnosis
    assert "It takes the highest f first." in diagnosis


def test_a_logged_health_that_differs_is_shown_at_its_first_move():
    grid = Grid.from_rows(editor.load(ROOT / "levels" / "lesson-2-a-wasted-potion.json"))
    text = (CASES / "levels" / "no-cap-on-lesson-2.jsonl").read_text()
    diagnosis = of_trace(text, grid)["diagnosis"]
    assert "its health is 7. The game's is 5." in diagnosis
    assert "backwards" not in diagnosis


def test_no_route_is_put_together_from_ways_that_a_log_cannot_tell_apart():
    def event(name, parent):
        return {
            "type": "generating",
            "id": name,
            "pId": parent,
            "x": int(name[0]),
            "y": int(name[1]),
        }

    # Tile 10 is reached past the ogre and, by a longer way, unhurt. Only the second can win.
    ways = [("00", None), ("10", "00"), ("01", "00"), ("20", "10"), ("11", "01"), ("21", "11")]
    ways += [("20", "21"), ("30", "20"), ("40", "30"), ("50", "40")]
    result = of_trace(json.dumps([event(*way) for way in ways]), drawn("@o.ooH", "...###"))
    assert (result["outcome"], result["route"]) == ("undecided", None)
    assert "One id stands for several states" in result["remark"]


def test_a_solver_with_its_own_model_is_not_recorded():
    grid, solve = drawn("@.g.H"), function_in(CASES / "right_own_model.py")
    result = editor.solve(grid.rows(), solve)
    assert (result["expansions"], "game.successors" in result["diagnosis"]) == (None, True)
    field = from_function(solve), solver_named("textbook-bfs")
    race = run_race(field, Question(grid, assume(*grid.size), 60))
    assert [answer.is_unrecorded for answer in race.answers] == [True, False]
    with pytest.raises(ValueError, match="not recorded"):
        editor.expansions(grid.rows(), solve)


def test_expansions_come_as_rows_and_a_picture_shows_any_step():
    content = drawn("@gH").rows()
    first, second = editor.expansions(content, "textbook-astar")
    state = {"x": 1, "y": 0, "health": 4, "items_gone": 1, "g": 1, "h": 1, "f": 2}
    assert (first["parent_step"], second) == (None, {"step": 2, "parent_step": 1, **state})
    pictures = [editor.picture(content, search="textbook-astar", step=n) for n in (1, 2, 3, None)]
    assert len({picture.tobytes() for picture in pictures}) == 3
    with pytest.raises(ValueError, match="step"):
        editor.picture(content, search="textbook-astar", step=4)
