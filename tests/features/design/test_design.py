import random
from dataclasses import replace

import pytest

import editor
from editor.analysis.both_verdicts import assess
from editor.analysis.design_rules import Rule, Verdict
from editor.analysis.rule_check import check_rules
from editor.features.design.fixes import fixes
from editor.features.design.generate import Order, generate
from editor.features.design.repairing.ranking import changed_cells
from editor.features.design.styles import STYLES
from editor.game.errors import InputError
from editor.game.tiles import Tile
from editor.game.variants import NAMED, Variant
from tests.corpus import LEVELS, drawn_level, level_of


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
    with pytest.raises(InputError, match="half of the tiles must stay solid or empty"):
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
    repaired = next(
        each.by_tiles for each in fixes(level, None, 2) if each.by_tiles
    ).after.level.grid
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
    *_, found = fixes(level, rule)
    fixed = found.by_tiles.after.level.grid
    assert check_rules(fixed, 1, 60)[rule].verdict is Verdict.PASSED
    assert len(changed_cells(level.grid, fixed)) == 1
