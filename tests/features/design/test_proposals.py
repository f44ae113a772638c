from dataclasses import replace

import pytest

from editor.analysis.design_rules import Rule
from editor.analysis.difficulty import difficulty
from editor.features.design.fixes import fixes
from editor.features.design.repairing.goals import Extra
from editor.features.design.suggest import suggestions
from editor.game.level import Targets
from tests.corpus import drawn_level

LINEAR = drawn_level(
    "##.@.o.o", "#######*", "#######.", "H..g.o.*", "########", "########", enemies=4
)


def fixed(level, goal=None):
    *_, found = fixes(level, goal)
    return found.by_tiles


def offers(level):
    *_, found = suggestions(level)
    assert all(offer.after.passes and level.locks.isdisjoint(offer.changes) for offer in found)
    return {offer.title: offer for offer in found}


def test_harder_and_easier_are_so_by_the_estimate():
    found = offers(replace(LINEAR, locks=frozenset((x, 5) for x in range(8))))
    assert "Easier" not in found
    harder = found["Harder"].after.level
    easier = offers(harder)["Easier"].after.level
    assert difficulty(LINEAR.grid) < difficulty(harder.grid) > difficulty(easier.grid)
    assert found["More treasure"].after.score.info["treasures"] > 0


def test_longer_leaves_the_exit_where_it_is():
    longer = offers(LINEAR)["Longer"]
    before, after = (each.rule_check.proof.shortest_run for each in (longer.before, longer.after))
    assert len(after.moves) > len(before.moves)
    assert after.path[-1] == before.path[-1]


@pytest.mark.parametrize(
    ("targets", "missed", "hit"),
    [
        (Targets(1, 20), "solution_length", "treasures"),
        (Targets(1, 10), "solution_length", "treasures"),
        (Targets(5, 15), "col_treasures", "solution_length"),
    ],
)
def test_nearer_targets_changes_only_the_figure_that_misses(targets, missed, hit):
    nearer = offers(replace(LINEAR, targets=targets))["Nearer targets"]
    before, after = nearer.before.score.info, nearer.after.score.info
    wanted = targets.as_control()[missed]
    assert abs(after[missed] - wanted) < abs(before[missed] - wanted)
    assert after[hit] == before[hit]


def test_a_level_that_no_small_change_makes_pass_gets_no_suggestions():
    assert offers(drawn_level("@......H", "........", enemies=4)) == {}


def test_fix_all_spends_a_tile_to_keep_the_target_score():
    level = drawn_level("@$$$H###", "########")
    free = fixed(level)
    kept = fixed(replace(level, targets=Targets(5, 6)))
    assert free.after.score.controlability(Targets(5, 6)) < 1
    assert (kept.before.controlability, kept.after.controlability, kept.warnings) == (1, 1, [])
    assert kept.after.passes


def test_closing_a_detour_keeps_the_shortest_win():
    level = drawn_level("@.g.g.H", ".#.#.#.", ".......", enemies=2)
    closed = fixed(level, Extra.DETOUR)
    before, after = closed.before.rule_check.proof, closed.after.rule_check.proof
    assert (before.fewest_kills, after.fewest_kills) == (0, 2)
    assert after.shortest == before.shortest
    assert closed.after.rule_check.passes


@pytest.mark.parametrize(
    ("rows", "goal", "seconds", "cause"),
    [
        (["@.g#...H"], Rule.REGION, 60, "separate regions"),
        (["@ooo...H"], Rule.WINNABLE, 60, "lets the hero win and keeps the 8 locked tiles"),
        (["@gH", "..."], Extra.DETOUR, 60, "closes the detour"),
        (["@g.....H"], Rule.REGION, 60, "nothing to fix"),
        (["@......."], None, 0, "reached its limit"),
    ],
)
def test_a_fix_that_finds_nothing_gives_the_cause(rows, goal, seconds, cause):
    level = drawn_level(*rows)
    *_, found = fixes(replace(level, locks=frozenset(level.grid.cells())), goal, seconds)
    assert cause in found.why_none
    assert not found.proposals
