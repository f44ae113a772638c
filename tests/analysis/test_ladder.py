import pickle

from editor.analysis.ladder import PLAYERS, difficulty, ladder, with_losses
from editor.game.rules import Status, replay
from editor.search.budget import Budget
from tests.brute_force import all_states, wins
from tests.corpus import LEVELS, PUBLISHED, drawn, grid_of
from tests.mazes import tiny_mazes


def test_each_rung_has_a_level_that_it_is_the_first_to_win():
    linear = drawn("@gg*o*gH")
    going_back = drawn("*@oooH")
    guarded_potions = drawn("**g@oogH")
    assert [difficulty(grid) for grid in (linear, going_back, guarded_potions)] == [0, 0.2, 0.4]


def test_the_published_example_is_far_above_a_belt():
    played = ladder(grid_of(PUBLISHED))
    assert played.difficulty > 0.4
    assert [rung.wins for rung in played.rungs[:2]] == [0, 0]
    assert played.rungs[-1].wins > 0.5
    assert pickle.loads(pickle.dumps(played)) == played


def test_there_is_no_difficulty_without_a_win():
    for grid in drawn("@oooH"), drawn("@#H"), drawn("@..."):
        assert difficulty(grid) is None
        assert ladder(grid) is None


def test_every_winnable_corpus_level_has_one_difficulty():
    for entry in list(LEVELS.values())[::8]:
        if entry["proof"] and entry["proof"]["winnable"]:
            grid = grid_of(entry)
            assert 0 <= difficulty(grid) == ladder(grid).difficulty <= 1, entry["id"]


def test_games_end_as_told_and_are_lost_where_brute_force_says():
    losses = 0
    for grid in tiny_mazes(31):
        played = ladder(grid)
        if played is None:
            assert not wins(grid, all_states(grid))
            continue
        assert tuple(rung.player for rung in played.rungs) == PLAYERS
        for rung in with_losses(played, Budget()).rungs:
            run = replay(grid, rung.route)
            assert run.states[-2].status is Status.RUNNING
            assert run.won == (rung.wins > 0.5) == (rung.died_at is None)
            if not run.won:
                losses += 1
                before, after = run.states[rung.losing_move : rung.losing_move + 2]
                assert (run.end.status, run.end.position) == (Status.LOSE, rung.died_at)
                assert wins(grid, all_states(grid, start=before))
                assert not wins(grid, all_states(grid, start=after))
                assert rung.lost_at == after.position
    assert losses > 10
