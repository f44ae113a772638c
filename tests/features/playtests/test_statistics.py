import random
from collections import Counter
from functools import cache

import pytest

from editor.features.playtests import statistics as playtests
from editor.features.playtests.attempts import replayed, route_of
from editor.features.playtests.statistics import summarise_attempts
from editor.game.rules import Status, replay
from tests.brute_force import all_states
from tests.corpus import drawn, random_grid
from tests.features.playtests.players import wander

# Drinking the potion at full health loses the game, three fights before the death.
WASTE = drawn("@.oogH", "#*####")


def test_a_game_is_lost_where_no_win_is_left_not_where_it_ends():
    total = summarise_attempts(WASTE, ["RDURRR", "RD", "RRLDURRRR"])
    assert (total.attempts, total.wins) == (3, 1)
    assert (total.lost, total.died) == ({(1, 1): 2}, {(4, 0): 1})
    assert (total.trodden[1, 0], total.trodden[4, 0], total.trodden[5, 0]) == (3, 2, 1)


def test_undone_deaths_count_and_each_is_a_line():
    log = "RRRR" + "ZR" + "ZZ" + "LDURRRR"
    attempt = replayed(WASTE, log)
    assert (attempt.won, attempt.undos, attempt.deaths) == (True, 3, ((4, 0), (4, 0)))
    assert [route_of(WASTE, log, line) for line in attempt.lines] == ["RRRR", "RRRR", "RRLDURRRR"]
    assert summarise_attempts(WASTE, [log]).lost == {(4, 0): 2}


def test_what_the_game_would_ignore_is_ignored():
    log = "ZUURRRR" + "RRL" + "ZZ" + "LDURRRR" + "ZZLL"
    attempt = replayed(WASTE, log)
    assert (attempt.won, attempt.undos, len(attempt.deaths)) == (True, 2, 1)
    assert route_of(WASTE, log, attempt.lines[-1]) == "RRLDURRRR"


@pytest.mark.parametrize("row", ["@oooH", "@ooo."])
def test_no_move_loses_a_level_without_a_win(row):
    total = summarise_attempts(drawn(row), ["RRR"])
    assert (total.winnable, total.lost, total.undecided, total.died) == (False, {}, 0, {(3, 0): 1})


def test_undecided_is_never_a_guess():
    for total in (
        summarise_attempts(WASTE, ["RDURRR"], seconds=0),
        summarise_attempts(drawn("H@*oooH"), ["RRRR"]),
    ):
        assert (total.lost, total.undecided, total.died.total()) == ({}, 4, 1)


def test_attempts_share_their_searches(monkeypatch):
    asked, search = [], playtests.win_left
    monkeypatch.setattr(playtests, "win_left", lambda *given: asked.append(1) or search(*given))
    assert summarise_attempts(WASTE, ["RL" * n + "RDURRR" for n in range(50)]).lost == {(1, 1): 50}
    assert len(asked) == 2


def test_losing_moves_agree_with_brute_force():
    chance, losses = random.Random(5), 0
    for _ in range(150):
        grid = random_grid(chance, 4, 3, (2, 2, 0, 0, 2, 1, 2, 5))

        @cache
        def can_win(state, grid=grid):
            return any(each.status is Status.WIN for each in all_states(grid, start=state))

        logs, expected = [wander(grid, chance, most=30) for _ in range(4)], Counter()
        for log in logs:
            run = replay(grid)
            for letter in log:
                run = run.until(len(run.moves) - 1) if letter == "Z" else run.then(letter)
                if letter != "Z" and can_win(run.states[-2]) and not can_win(run.end):
                    expected[run.end.position] += 1
        total = summarise_attempts(grid, logs)
        assert (total.lost, total.undecided) == (expected, 0)
        losses += expected.total()
    assert losses > 20
