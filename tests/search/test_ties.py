from editor.game.rules import replay
from editor.game.tiles import Tile
from editor.search import styles
from editor.search.budget import Budget
from editor.search.dungeon import Dungeon
from editor.search.quickest import Quota, quicker_wins
from tests.analysis.test_choices import TWO_ROUTES
from tests.brute_force import moves_to_win, wins
from tests.corpus import answer_of, drawn
from tests.mazes import CASES, tiny_mazes
from tests.search.test_proofs import tiny_levels


def test_ties_go_to_the_fewest_moves_of_brute_force():
    for grid in (*tiny_mazes(61, CASES // 2), *tiny_levels(62, CASES // 4)):
        if not (found := wins(grid)):
            continue

        def best(name, grid=grid):
            answer = answer_of(name, grid, None, 600)
            assert answer.proven_best
            assert answer.remark.endswith("then fewest moves.")
            run = replay(grid, answer.route)
            assert run.won
            return run, len(run.moves)

        run, moves = best("fewest-kills")
        assert (run.kills, moves) == min((k, m) for m, k, _ in found), grid
        run, moves = best("monster-killer")
        assert (-run.kills, moves) == min((-k, m) for m, k, _ in found), grid
        run, moves = best("treasure-collector")
        assert (-run.treasures, moves) == min((-t, m) for m, _, t in found), grid
        run, moves = best("survivalist")
        assert moves == moves_to_win(grid, None, run.lowest_health), grid


def test_all_four_chests_of_two_routes_in_139_moves():
    quota = Quota(frozenset({Tile.TREASURE}), at_least=4)
    found = quicker_wins(Budget(steps=1_000_000), TWO_ROUTES, quota, 309)
    run = replay(TWO_ROUTES, next(route for route in found if len(route) <= 139))
    assert (run.won, run.treasures) == (True, 4)


def test_unproven_moves_are_not_called_the_best():
    known = replay(TWO_ROUTES, answer_of("shortest", TWO_ROUTES, None).route)
    *_, last = styles.best_wins(
        styles.most_treasure, Budget(steps=30_000), Dungeon(TWO_ROUTES), known
    )
    assert (last.proven, last.remark) == (True, "Proven: the most treasure. Fewer moves may exist.")
    assert answer_of("shortest", drawn("@H"), None).remark == "Proven the best."
