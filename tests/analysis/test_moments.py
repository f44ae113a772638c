import pickle
from random import Random

from editor.analysis.moments import Prospect, last_stop, moments
from editor.formats import files
from editor.game.rules import MOVES, Status, replay, step
from editor.game.tiles import HEALTH_CHANGE, Tile
from tests.brute_force import moves_to_win
from tests.corpus import DATA, drawn
from tests.mazes import CASES, tiny_mazes

AMPLE = 600


def judged(grid, state=None, seconds=AMPLE):
    *_, moment = moments(grid, state, seconds)
    return moment


def by_brute_force(grid, state):
    choices, walked = {}, [state]
    for here in walked:
        for move in MOVES:
            after, met = step(grid, here, move)
            if met in (*HEALTH_CHANGE, Tile.EXIT):
                choices[after.position] = after
            elif all(after.position != each.position for each in walked):
                walked.append(after)
    return {cell: prospect_of(grid, after) for cell, after in choices.items()}


def prospect_of(grid, state):
    if state.status is Status.LOSE:
        return Prospect.FATAL
    return Prospect.NO_WIN if moves_to_win(grid, state) is None else Prospect.WIN_LEFT


def test_every_choice_is_marked_as_brute_force_says_at_any_point_of_a_random_walk():
    chance, seen = Random(0), set()
    for grid in tiny_mazes(7, 2 * CASES):
        for length in 0, 8, 30:
            run = replay(grid, "".join(chance.choices("LRUD", k=length)))
            choices = judged(grid, last_stop(run)).choices
            assert choices == by_brute_force(grid, run.end)
            seen |= set(choices.values())
    assert seen == set(Prospect) - {Prospect.UNDECIDED}


def test_a_win_can_begin_with_the_goblin_that_a_guesser_loses_by():
    moment = judged(files.load(DATA / "puzzles" / "big-door-first.json").level.grid)
    assert moment.choices[3, 6] is Prospect.WIN_LEFT
    assert pickle.loads(pickle.dumps(moment)) == moment


def test_without_time_a_choice_is_undecided_and_never_guessed():
    moment = judged(drawn("*@oooH"), seconds=0)
    assert (set(moment.choices.values()), moment.final) == ({Prospect.UNDECIDED}, True)


def test_a_level_without_both_ends_has_no_moment():
    assert [list(moments(drawn(row), None, AMPLE)) for row in ("@g.", ".gH")] == [[], []]
