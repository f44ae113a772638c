from dataclasses import replace

import editor
from editor.analysis.benchmark_score import score_level
from editor.drawing import marks
from editor.features.design.fixes import fixes
from editor.formats import files
from editor.game.level import Targets
from editor.game.tiles import Tile
from tests.corpus import ROOT, drawn_level


def test_a_fix_is_previewed_and_accepting_it_is_one_undo_step(start):
    level = drawn_level("@....H")
    app = start(level)
    app.finish_work()
    app.click("fix.5")
    app.finish_work()
    assert "Design rules 4 of 5 5 of 5" in app.text()
    app.click((1, 0))
    assert app.document.level == level
    app.press("Enter")
    assert app.document.grid.count(Tile.GOBLIN) == 1
    app.press("Ctrl+Z")
    assert app.document.level == level


def test_a_detour_is_a_warning_that_lights_its_route_and_can_be_closed(start, monkeypatch):
    lit = []
    monkeypatch.setattr(marks, "tint", lambda painter, view, cells, *_: lit.append(cells))
    app = start(drawn_level("@gH", ".#.", "..."))
    app.finish_work()
    assert "A detour wins with no kills." in app.text()
    app.hover("rule.detour")
    app.frame()
    assert ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0)) in lit
    app.click("fix.detour")
    app.finish_work()
    app.press("Enter")
    app.finish_work()
    assert "A detour" not in app.text()
    assert editor.prove(app.document.grid.rows())["fewest_kills"] == 1


def test_a_fix_that_finds_nothing_says_why(start):
    level = drawn_level("@@g....H")
    app = start(replace(level, locks=frozenset(level.grid.cells())))
    app.press("Ctrl+F")
    app.finish_work()
    assert "2 players are locked" in app.text()


def test_a_fix_that_must_lower_the_target_score_says_so(start):
    level = drawn_level("@$$$$$H", "#######")
    locks = frozenset((x, 1) for x in range(7))
    app = start(replace(level, targets=Targets(6, 7), locks=locks))
    app.press("Ctrl+F")
    app.finish_work()
    assert "This lowers controlability from 1.000 to" in app.text()


def test_suggestions_wait_for_the_metrics_and_can_be_turned_off(start):
    app = start(drawn_level("@..g...H"))
    app.click("fold.Suggestions")
    app.run_for(1)
    assert not app.app.screen.panels[0]._suggesting._job.running
    app.finish_work()
    app.run_for(0.5)
    app.finish_work()
    app.click("suggestion.More treasure")
    app.click("proposal.accept")
    assert app.document.undo_label == "more treasure"
    app.menu("Level", "level.suggest")
    assert not [name for name in app.controls.spots if name.startswith("suggestion.")]


def test_a_sound_level_is_offered_a_larger_budget_beside_a_change_of_tiles(start):
    level = drawn_level("@....g...H")
    level = replace(level, variant=level.variant.changed(solver=12))
    app = start(level)
    app.press("Ctrl+F")
    app.finish_work()
    assert "passes all five design rules" in app.text()
    assert "Difficulty, estimated 0.00 0.00" in app.text()
    app.click("fix.tiles")
    app.frame()
    assert "The shortest win falls from 9 to" in app.text()
    app.press("Up")
    app.press("Enter")
    assert app.document.grid == level.grid
    assert score_level(level.grid, app.document.level.variant).passes
    app.press("Ctrl+Z")
    assert app.document.level == level


def test_a_larger_budget_is_not_called_a_pass_of_the_levels_own_variant(start):
    level = files.load(ROOT / "levels" / "published-example.json").level
    app = start(level)
    app.press("Ctrl+F")
    proposing = app.app.screen.panels[0].proposing
    found = next(each for each in fixes(level, None) if each.by_budget).by_budget
    proposing.preview(found)
    assert not score_level(found.after.level.grid, level.variant).passes
    verdicts = (
        f"Still fails {level.variant.name} Passes with {found.after.level.variant.solver:,} tries"
    )
    assert f"{verdicts} Design rules" in app.text()
    app.press("F5")
    assert verdicts in app.text()
