"""Each shipped level's stated point, against the solvers."""

from dataclasses import replace

import pytest

from editor.analysis.both_verdicts import assess
from editor.analysis.rule_check import Rule, Verdict
from editor.formats import files
from editor.game.rules import Status, replay
from editor.game.tiles import Tile
from editor.search.budget import Won
from editor.solvers.race import USUAL_FIELD, run_race
from editor.solvers.solver import Question
from editor.solvers.table import solver_named
from editor.workspace.lessons import shipped_lessons
from tests.corpus import ROOT, answer_of


def shipped(pattern):
    return [files.load(path).level for path in sorted((ROOT / "levels").glob(pattern))]


def lesson(number):
    level = shipped(list(shipped_lessons())[number - 1])[0]
    return level, assess(level, 60), " ".join(step.text for step in level.lesson)


def route(level, solver):
    answer = answer_of(solver, level.grid, level.variant, 60)
    return replay(level.grid, answer.route)


def race(level, solvers):
    return run_race(tuple(solvers), Question(level.grid, level.variant, 60, traced=True))


def cued(level, step):
    return replay(level.grid, level.lesson[step].options["moves"])


def test_the_rules():
    level, result, text = lesson(1)
    assert result.passes
    assert all(level.grid.count(tile) for tile in Tile)
    assert f"takes {len(result.rule_check.proof.shortest)} moves" in text


def test_a_wasted_potion():
    level, result, text = lesson(2)
    upper, lower = cued(level, 1), result.rule_check.proof.shortest_run
    assert (upper.end.status, upper.potions, upper.states[4].health) == (Status.LOSE, 1, 5)
    assert (lower.moves[0], lower.potions, lower.kills) == ("D", 1, 3)
    assert f"with {lower.end.health} health left" in text


def test_going_back_to_heal():
    level, result, text = lesson(3)
    run = result.rule_check.proof.shortest_run
    assert cued(level, 1).end.status is Status.LOSE
    assert run.events.index(Tile.OGRE) < run.events.index(Tile.POTION)
    assert len(set(run.path)) < len(run.path)
    assert f"takes {len(run.moves)} moves" in text


def test_greedy_search_is_lured_by_the_treasure_and_by_nothing_else():
    level, result, text = lesson(4)
    assert (len(route(level, "greedy").moves), len(result.rule_check.proof.shortest)) == (14, 10)
    assert "takes 10 moves. The upper way takes 14" in text
    poor = level.grid.painted(dict.fromkeys(level.grid.find(Tile.TREASURE), Tile.EMPTY))
    assert len(route(replace(level, grid=poor), "greedy").moves) == 10
    slow, greedy, exact = map(
        len, race(level, map(solver_named, ("breadth-first", "greedy", "exact"))).tiles
    )
    assert slow > max(greedy, exact)


def test_a_cut_off_region():
    level, result, _ = lesson(5)
    assert [f.rule for f in result.rule_check.findings if f.verdict is not Verdict.PASSED] == [
        Rule.REGION
    ]
    assert result.score.solution is None
    (wall,) = result.rule_check.walls_to_open
    assert assess(replace(level, grid=level.grid.painted({wall: Tile.EMPTY})), 60).passes


def test_dodged_fights():
    level, result, text = lesson(6)
    run = result.rule_check.proof.shortest_run
    assert (result.score.passes, result.rule_check.passes) == (True, False)
    assert route(level, "benchmark").events.count(Tile.GOBLIN) == 3
    assert f"{len(run.moves)} moves and {run.kills} kill" in text


def test_the_published_example():
    level, result, text = lesson(7)
    assert (result.score.route, result.score.solution.pops) == (None, (5000,) * 4)
    assert f"{result.score.quality:.3f}" in text
    assert f"takes {len(result.rule_check.proof.shortest)} moves" in text
    raced = race(level, USUAL_FIELD)
    assert [isinstance(each.outcome, Won) for each in raced.answers] == [False, False, True, False]
    assert f"gets {raced.budget:,} real expansions" in text
    assert f"after {len(raced.tiles[2]):,}, though in {len(raced.answers[2].route)} moves" in text


@pytest.mark.parametrize("number", range(1, 8))
def test_every_step_sets_up_its_mode(start, number):
    app = start()
    app.menu("Help", f"lessons.{number}")
    for step in app.document.level.lesson:
        assert app.app.shell.mode == step.options["mode"]
        assert step.text in app.text()
        assert not app.app.shell.notice
        app.press("PageDown")
    assert "Step" not in app.text()
