from functools import partial

import pytest

import editor
from editor.analysis.both_verdicts import assess
from editor.analysis.difficulty import estimate_difficulty, range_of
from editor.analysis.requirements import straight_walk_wins, unobtainable_treasure
from editor.features.design.generate import Order, generate
from editor.features.design.purpose import Purpose, purposes, without_useless_items
from editor.features.design.puzzles import PuzzleBuilder
from editor.game.rules import MOVES, neighbour
from editor.game.tiles import ENEMIES, Tile
from editor.game.variants import NAMED, Variant
from editor.search.budget import Budget
from tests.careful import careful_games
from tests.corpus import drawn


@pytest.mark.parametrize(
    ("variant", "difficulty", "count"),
    [(NAMED[0], "easy", 2), (NAMED[0], "medium", 2), (NAMED[0], "hard", 3), (NAMED[1], "hard", 1)],
)
def test_a_batch_is_as_hard_as_ordered_and_holds_nothing_pointless(variant, difficulty, count):
    batch = list(generate(Order(variant, count, difficulty=difficulty, seed=1)))
    contents = [each.level.grid.rows() for each in batch]
    assert editor.make(variant.name).evaluate(contents)[:2] == (1, 1)
    for each in batch:
        grid, result = each.level.grid, assess(each.level, 60)
        assert result.passes
        assert not each.miss
        assert result.rule_check.proof.fewest_kills >= variant.enemies
        assert straight_walk_wins(grid) == (difficulty == "easy")
        assert difficulty != "hard" or not any(careful_games(grid))
        assert unobtainable_treasure(grid, Budget()) == ()
        assert all(purposes(grid, Budget()).values())


def test_a_puzzle_hits_targets_that_leave_it_room():
    (made,) = generate(Order(NAMED[0], 1, 6, 36, difficulty="medium"))
    assert (made.miss, assess(made.level).controlability) == ("", 1)


def test_a_difficulty_that_does_not_fit_is_marked_as_a_miss():
    (made,) = generate(Order(Variant(6, 1, 1), difficulty="hard"))
    assert "no hard level was found" in made.miss
    assert assess(made.level).passes


@pytest.mark.parametrize(
    ("rows", "cell", "purpose"),
    [
        (["@oo*gH"], (3, 0), Purpose.NEED),
        (["@*gH"], (1, 0), None),
        (["$g@.H"], (1, 0), Purpose.CHOICE),
        (["$oo@gH", "###*##"], (3, 1), Purpose.CHOICE),
        (["@gH", "..."], (1, 0), Purpose.CHOICE),
        (["$ooo@.H"], (2, 0), None),
        (["*o@.H"], (0, 0), Purpose.LURE),
        (["*o@.H"], (1, 0), Purpose.LURE),
        (["@oooH", ".###.", "....."], (2, 0), Purpose.LURE),
        (["*.@gH"], (0, 0), None),
        (["@..H", "..o."], (2, 1), None),
        ([".g@.H"], (1, 0), None),
    ],
)
def test_what_an_enemy_or_a_potion_is_for(rows, cell, purpose):
    assert purposes(drawn(*rows), Budget())[cell] is purpose


def test_sweeping_leaves_one_of_two_spare_potions_and_whatever_is_locked():
    grid = drawn("g@oogH", "#*####", "#*####")
    assert without_useless_items(grid, {(0, 0)}, Budget()) == drawn("g@oogH", "#*####", "#.####")


def test_a_medium_level_gives_the_hero_room_and_a_first_choice():
    for each in generate(Order(NAMED[0], 6, difficulty="medium", seed=2)):
        grid = each.level.grid
        room = walkable_without_fights(grid)
        doors = {near for cell in room for near in map(partial(neighbour, cell), MOVES)}
        assert len(room) >= 4
        assert sum(grid[cell] in ENEMIES for cell in doors) > 1, grid


def walkable_without_fights(grid):
    room = list(grid.find(Tile.PLAYER))
    for cell in room:
        beside = {neighbour(cell, move) for move in MOVES} - set(room)
        room += [near for near in beside if grid[near] not in {Tile.SOLID, *ENEMIES}]
    return room


def test_a_decoy_makes_a_level_hard_that_a_simple_rule_won(monkeypatch):
    baited, tried = PuzzleBuilder._baited, []

    def watched(builder, grid, reached):
        tried.append((grid, made := baited(builder, grid, reached)))
        return made

    monkeypatch.setattr(PuzzleBuilder, "_baited", watched)
    list(generate(Order(NAMED[0], 4, difficulty="hard")))
    rescued = [made for grid, made in tried if made and estimate_difficulty(grid).rule]
    assert rescued
    for estimate in map(estimate_difficulty, rescued):
        assert (range_of(estimate.difficulty), estimate.rule) == ("hard", None)
