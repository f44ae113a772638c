import random
from dataclasses import replace
from pathlib import Path

import pytest

from editor.analysis.design_rules import Rule
from editor.analysis.intentions import check_intentions
from editor.features.design.fixes import best_fixes, fixes
from editor.features.design.generate import Order, generate
from editor.features.design.intentions import IntentionGuard
from editor.features.design.steps import StepBudget
from editor.features.design.suggest import suggestions
from editor.formats import files, level_file
from editor.game.errors import InputError
from editor.game.intentions import Claim, Intention
from editor.game.tiles import HEALTH_CHANGE, UNIQUE, Tile
from editor.search.budget import Budget
from tests.corpus import drawn_level
from tests.features.design.test_fixes import puzzle

PACK = sorted((Path(__file__).parents[3] / "levels").glob("[01]*.json"))


def pinned(level, claim, *cells):
    return replace(level, intentions=(*level.intentions, Intention(claim, cells)))


def holding(level):
    checked = check_intentions(level.grid, level.intentions, Budget())
    return {each.intention for each in checked if each.holds}


def assert_kept(before, after):
    assert (after.intentions, after.locks) == (before.intentions, before.locks)
    assert holding(before) <= holding(after)
    for cell in (cell for each in before.intentions for cell in each.cells):
        assert before.grid[cell] not in HEALTH_CHANGE or after.grid[cell] is before.grid[cell]


def test_no_fix_or_suggestion_loses_an_intention_and_each_names_those_that_fail():
    chance, changed = random.Random(1), 0
    for path in PACK[1:11]:
        level = files.load(path).levels[0]
        cells = [cell for cell in level.grid.cells() if level.grid[cell] not in UNIQUE]
        faults = {c: chance.choice([Tile.EMPTY, Tile.POTION]) for c in chance.sample(cells, 2)}
        level = replace(level, grid=level.grid.painted(faults))
        level = replace(level, variant=level.variant.changed(enemies=level.variant.enemies + 1))
        goal = chance.choice([None, Rule.KILLS])
        offers = [offer for found in fixes(level, goal, 0.4) for offer in found.proposals]
        if chance.random() < 0.3:
            sound = files.load(path).levels[0]
            offers += list(suggestions(sound))[-1]
        for offer in offers:
            after = offer.after.level
            assert_kept(offer.before.level, after)
            assert {each.intention for each in offer.unmet} == {*after.intentions} - holding(after)
            changed += bool(offer.changes)
    assert changed >= 10


def test_a_fix_is_preferred_that_makes_a_broken_one_hold():
    level = drawn_level("@.#.H", "#g#.#", "#.#.#", "#g#.#", "#####")
    kept = best_fixes(level := pinned(level, Claim.NEEDED, (1, 3)), 1).by_tiles
    assert kept.after.passes and not kept.unmet
    assert_kept(level, kept.after.level)


def test_a_level_that_passes_is_still_mended_where_one_stroke_broke_an_intention():
    level = drawn_level(".g....H", "######o", "...og..", "..#####", "@..g..*")
    level = pinned(replace(level, variant=level.variant.changed(enemies=3)), Claim.NEEDED, (6, 4))
    assert not best_fixes(level, 2).proposals
    broken = replace(level, grid=level.grid.painted({(0, 2): Tile.POTION}))
    (proposal,) = best_fixes(broken, 2).proposals
    assert proposal.before.passes and not holding(broken)
    assert (len(proposal.changes), holding(proposal.after.level)) == (1, {*level.intentions})
    assert not any(found.proposals for found in fixes(broken, Rule.REGION, 2))


def test_a_pinned_item_that_was_painted_over_is_put_back_beside_another_slip():
    level = files.load(PACK[7]).levels[0]
    slips = level.grid.painted({(1, 5): Tile.EMPTY, (2, 1): Tile.EMPTY})
    proposal = best_fixes(replace(level, grid=slips), 10).by_tiles
    assert (len(proposal.changes), holding(proposal.after.level)) == (2, {*level.intentions})


def test_trimming_for_the_solver_leaves_a_pinned_trap_and_the_route():
    level = puzzle("cellar")
    traps = (pinned(level, Claim.TRAP, cell) for cell in level.grid.find(*HEALTH_CHANGE))
    level = next(filter(holding, traps))
    proposal = best_fixes(level, 5).by_tiles
    assert proposal.moves == (53, 53)
    assert_kept(level, proposal.after.level)


def test_the_intentions_are_blamed_only_where_a_fix_would_do_without_them():
    level = pinned(drawn_level("@..ooo..H", "#########"), Claim.NEEDED, (3, 0))
    level = pinned(pinned(level, Claim.NEEDED, (4, 0)), Claim.NEEDED, (5, 0))
    others = frozenset(level.grid.cells()) - {(3, 0), (4, 0), (5, 0)}
    found = best_fixes(replace(level, locks=others), 1)
    assert not found.proposals
    assert "keeps the intentions. Changing 1 tile would do, but it breaks “Ogre" in found.why_none
    found = best_fixes(replace(level, locks=frozenset(level.grid.cells())), 1)
    assert not found.proposals and "intention" not in found.why_none


def test_undecided_does_not_count_as_kept():
    level = files.load(PACK[7]).levels[0]
    guard = IntentionGuard(level)
    guard.checked(level.grid, StepBudget(10**6))
    richer = level.grid.painted({level.grid.find(Tile.EMPTY)[0]: Tile.TREASURE})
    assert "couldn't be proven" in guard.objection(guard.lost(richer, StepBudget(0)))
    assert not guard.lost(richer, StepBudget(10**6))


def test_repair_writes_them_and_says_which_still_fail(cli):
    level = pinned(drawn_level("@.g#H", "#####"), Claim.NEEDED, (2, 0))
    level = pinned(level, Claim.TRAP, (2, 0))
    Path("in.json").write_bytes(level_file.write(level))
    status, out, _ = cli("repair", "in.json", "out.json", "--seconds", "0.5")
    assert_kept(level, after := files.load(Path("out.json")).levels[0])
    assert (status, holding(after)) == (0, {level.intentions[0]})
    assert "“Goblin at 2, 0 is a trap” still doesn't hold" in out


def test_generating_around_a_level_keeps_them():
    level = files.load(PACK[3]).levels[0]
    level = replace(level, locks=frozenset(cell for cell in level.grid.cells() if cell[1] < 3))
    (made,) = generate(Order(level.variant, around=level))
    assert holding(level)
    assert_kept(level, made.level)


def test_generating_keeps_the_levels_own_route_where_no_new_one_keeps_them(monkeypatch):
    monkeypatch.setattr("editor.features.design.locked_tiles._MOST_OBJECTIONS", 1)
    level = replace(files.load(PACK[7]).levels[0], locks=frozenset({(0, 0)}))
    for made in generate(Order(level.variant, 2, around=level)):
        assert_kept(level, made.level)
        assert made.level.grid != level.grid and "own route" in made.miss


def test_generating_says_so_where_the_intentions_rule_out_every_level(monkeypatch):
    monkeypatch.setattr("editor.features.design.locked_tiles._MOST_OBJECTIONS", 1)
    level = replace(files.load(PACK[7]).levels[0], locks=frozenset({(0, 0)}))
    with pytest.raises(InputError, match=r"keeps the intentions.* breaks “"):
        list(generate(Order(level.variant.changed(enemies=9), around=level)))
