import json
import os
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import editor
from editor.analysis.both_verdicts import assess
from editor.analysis.rule_check import Rule, Verdict, check_rules
from editor.cli import main
from editor.design.generate import Order, generate
from editor.design.repair import changed_cells, repairs
from editor.design.styles import STYLES
from editor.design.suggest import suggestions
from editor.formats import files
from editor.game.errors import InputError
from editor.game.level import Targets
from editor.game.tiles import Tile
from editor.game.variants import NAMED, Variant
from editor.search.budget import Budget
from editor.workspace.session import shipped_document
from tests.corpus import LEVELS, PUBLISHED, ROOT, content_of, drawn_level, level_of


@pytest.mark.parametrize(
    ("variant", "count"), [(NAMED[0], 10), (NAMED[1], 4), (NAMED[2], 1), (Variant(6, 5, 2), 2)]
)
def test_a_generated_batch_passes_is_diverse_and_says_truly_whether_it_hits(variant, count):
    batch = list(generate(Order(variant, count, sample_targets=True, seed=1)))
    contents = [each.level.grid.rows() for each in batch]
    controls = [each.level.targets.as_control() for each in batch]
    quality, diversity, _, scores, _ = editor.MiniDungeonProblem(**variant.parameters()).evaluate(
        contents, controls
    )
    assert (quality, diversity) == (1, 1)
    assert [hit >= 1 for hit in scores["controlability"]] == [not each.miss for each in batch]
    assert all(editor.prove(each, 60)["shortest_kills"] >= variant.enemies for each in contents)


@pytest.mark.parametrize("style", STYLES)
def test_no_style_makes_a_mere_corridor(style):
    for each in generate(Order(NAMED[0], 3, style=style)):
        grid = each.level.grid
        moves = editor.prove(grid.rows(), 60)["shortest_moves"]
        assert len(grid.tiles) - grid.count(Tile.SOLID) > 1.3 * moves


def test_a_seed_gives_the_same_levels_in_another_process():
    command = [
        sys.executable,
        ROOT / "main.py",
        "generate",
        "--count",
        "3",
        "--seed",
        "7",
        "--out",
        "out",
    ]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "123"})
    written = [files.load(path).level for path in sorted(Path("out").iterdir())]
    assert written == [each.level for each in generate(Order(NAMED[0], 3, seed=7))]


def test_generate_overwrites_nothing_unasked(capsys):
    arguments = ["generate", "--seed", "1", "--out", "."]
    Path("level-1-001.json").write_text("mine")
    assert (main(arguments), Path("level-1-001.json").read_text()) == (2, "mine")
    assert main([*arguments, "--force"]) == 0


@pytest.mark.parametrize(
    ("treasures", "length", "reason"),
    [(19, 16, "need a length of 27"), (60, 70, "room for 36"), (0, 500, "No nearer")],
)
def test_impossible_targets_give_a_passing_level_marked_as_a_miss(treasures, length, reason):
    (generated,) = generate(Order(NAMED[0], 1, treasures, length))
    assert reason in generated.miss
    assert generated.level.notes.startswith("Misses its targets")
    assert assess(generated.level, 60).passes


def test_an_impossible_variant_gets_the_reason():
    with pytest.raises(InputError, match="half of the tiles must stay plain"):
        list(generate(Order(Variant(4, 4, 9))))
    with pytest.raises(InputError, match="budget may be too small"):
        list(generate(Order(Variant(6, 6, 3, solver=2))))


SAMPLE = [
    e for e in LEVELS.values() if e["variant"] == "mdungeons-v0" and not e["id"].startswith("edge")
][::24]


@pytest.mark.parametrize("entry", SAMPLE, ids=lambda entry: entry["id"])
def test_a_repair_passes_both_verdicts_and_leaves_locks_alone(entry):
    level = level_of(entry)
    level = replace(level, locks=frozenset(random.Random(1).sample(list(level.grid.cells()), 8)))
    repaired = next(repairs(level, None, Budget()))
    assert assess(replace(level, grid=repaired), 60).passes
    assert level.locks.isdisjoint(changed_cells(level.grid, repaired))


@pytest.mark.parametrize(
    ("rows", "rule"),
    [
        (["@g.#.H"], Rule.REGION),
        (["@g.@.H"], Rule.ENDS),
        (["@g...."], Rule.ENDS),
        (["@g$..H"], Rule.PLAIN),
        (["@.ooo.H..."], Rule.WINNABLE),
        (["@....H"], Rule.KILLS),
    ],
)
def test_each_rule_is_fixed_by_one_tile_where_one_is_enough(rows, rule):
    level = drawn_level(*rows)
    *_, fixed = repairs(level, rule, Budget(), rounds=2)
    assert check_rules(fixed, 1, 60)[rule].verdict is Verdict.PASSED
    assert len(changed_cells(level.grid, fixed)) == 1


def test_repair_on_the_command_line(capsys):
    Path("in.json").write_text(json.dumps(content_of(PUBLISHED)))
    assert main(["repair", "in.json", "out.json", "--seconds", "2"]) == 0
    assert main(["check", "out.json"]) == 0
    level = level_of(PUBLISHED)
    files.save(replace(level, locks=frozenset(level.grid.cells())), Path("locked.json"))
    assert main(["repair", "locked.json", "never.json", "--seconds", "0.2"]) == 1
    assert not Path("never.json").exists()


def test_suggestions_do_what_they_say_keep_the_level_passing_and_leave_locks_alone(monkeypatch):
    for limit in "_SECONDS_A_KIND", "_SECONDS_A_TRY":  # So that a slow machine finds the same.
        monkeypatch.setattr(f"editor.design.suggest.{limit}", 60)
    level = next(generate(Order(NAMED[0], seed=3))).level
    level = replace(level, targets=Targets(12, 30), locks=frozenset((x, 5) for x in range(8)))
    *_, offers = suggestions(level)
    by_title = {offer.title: offer for offer in offers}
    assert {"Harder", "Easier", "More treasure", "Nearer targets"} <= by_title.keys()
    assert all(offer.after.passes and level.locks.isdisjoint(offer.changes) for offer in offers)
    easier = by_title["Easier"]
    runs = [each.rule_check.proof.shortest_run for each in (easier.before, easier.after)]
    before, after = ((run.lowest_health, -run.kills - run.events.count(Tile.OGRE)) for run in runs)
    assert after > before
    richer, nearer = by_title["More treasure"], by_title["Nearer targets"]
    assert richer.after.score.info["treasures"] > richer.before.score.info["treasures"]
    assert nearer.after.controlability > nearer.before.controlability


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


def test_suggestions_wait_for_the_metrics_and_can_be_turned_off(start):
    app = start(shipped_document())
    app.run_for(1)
    assert not app.app.screen._suggesting._job.running
    app.finish_work()
    app.run_for(0.5)
    app.finish_work()
    app.click("suggestion.More treasure")
    app.click("proposal.accept")
    assert app.document.undo_label == "more treasure"
    app.menu("View", "view.suggestions")
    assert "SUGGESTIONS" not in app.text()


def test_generating_in_the_window_and_saving_the_batch(start):
    app = start()
    app.press("Ctrl+G")
    app.fill("count", "3")
    app.press("Enter")
    app.finish_work()
    assert app.app.context.gallery.scores.shares["design rules"] == 1
    app.press("Ctrl+Q")
    assert "Discard 3 generated levels?" in app.text()
    app.press("Enter")
    for _ in range(2):
        app.click("gallery.save")
        app.type("batch")
        app.press("Enter")
    assert len(list(Path("batch").iterdir())) == 6
