import random
from itertools import combinations

import pytest

import editor
from editor.analysis.advice import advise
from editor.analysis.connect_regions import walls_to_open
from editor.game.rules import replay
from editor.game.terrain import regions
from editor.game.tiles import Tile
from editor.search import budget
from editor.search.budget import NoWin
from tests.brute_force import moves_to_win, wins, wins_and_ground
from tests.corpus import LEVELS, PUBLISHED, content_of, drawn, grid_of, random_grid
from tests.search.agreement import (
    AMPLE,
    CASES,
    check_play_styles,
    check_proof,
    check_reach,
    tiny_levels,
)


def test_the_recorded_proofs():
    for entry in LEVELS.values():
        proof = editor.prove(content_of(entry), AMPLE)
        if entry["proof"] is None:
            assert set(proof.values()) == {None}
            continue
        for key, known in entry["proof"].items():
            if key != "route" and known is not None:
                assert proof[key] == known, (entry["id"], key)
        if proof["winnable"]:
            run = replay(grid_of(entry), proof["route"])
            assert run.won
            assert (len(run.moves), run.kills) == (proof["shortest_moves"], proof["shortest_kills"])


def test_proofs_and_reachable_ground_agree_with_brute_force():
    for grid in tiny_levels(1, 3 * CASES):
        found, ground = wins_and_ground(grid)
        check_proof(grid, found)
        check_reach(grid, ground)


def test_play_styles_agree_with_brute_force():
    for grid in tiny_levels(2):
        check_play_styles(grid, wins(grid))


def test_advice_agrees_with_brute_force():
    chance = random.Random(4)
    for grid in tiny_levels(4, CASES // 2):
        run = replay(grid, "".join(chance.choices("LRRUD", k=8)))
        if run.won:
            continue
        left = [moves_to_win(grid, state) is not None for state in run.states]
        advice = advise(grid, run.moves, AMPLE)
        if left[-1]:
            assert run.then(advice.outlook.route).won
        else:
            assert advice.outlook is NoWin.IMPOSSIBLE
            assert advice.last_chance == max((i for i, w in enumerate(left) if w), default=None)


def test_the_walls_to_open_join_everything_and_for_one_region_no_fewer_would():
    def joins(grid, walls):
        return len(regions(grid.painted(dict.fromkeys(walls, Tile.EMPTY)))) == 1

    chance = random.Random(5)
    for _ in range(150):
        grid = random_grid(chance, 5, 4, (chance.choice([3, 20]), 2, 0, 0, 0, 0, 0, 0))
        walls = walls_to_open(grid)
        assert joins(grid, walls)
        if len(regions(grid)) == 2 and len(walls) < 5:
            fewer = combinations(grid.find(Tile.SOLID), len(walls) - 1)
            assert not any(joins(grid, others) for others in fewer)


def test_a_potion_helps_only_after_a_fight():
    assert editor.prove(drawn("*@ooo.H").rows())["route"] == "RLLRRRRRR"
    assert editor.prove(drawn("@*ooo.H").rows())["winnable"] is False


def test_without_time_or_memory_nothing_is_guessed(monkeypatch):
    assert set(editor.prove(content_of(PUBLISHED), 0).values()) == {None}
    monkeypatch.setattr(budget, "_MEMORY_BYTES", 2000)
    assert set(editor.prove(content_of(PUBLISHED), AMPLE).values()) == {None}
    with pytest.raises(ValueError, match="seconds must be"):
        editor.prove(content_of(PUBLISHED), -1)


def test_a_search_that_has_forgotten_a_site_has_not_shown_that_there_is_no_win():
    grid = drawn("oHogo.@og**o")
    check_proof(grid, wins(grid))
