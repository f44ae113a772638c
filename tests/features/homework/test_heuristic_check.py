"""Which function counts as the heuristic, and when it is used or too high."""

import pytest

from editor.features.debugger.counterexamples.small_levels import level_from
from editor.features.debugger.running.messages import Observed
from editor.features.homework.heuristic_check import check_heuristic
from editor.features.homework.level_sets import marked_level
from editor.solvers.builtin.heuristics import manhattan
from editor.solvers.game import Game
from editor.solvers.scripts.messages import End

BLIND = Observed(End.RETURNED, effort=200)


def states_of(game):
    states = [game.start]
    for state in states:
        states += [after for _, after in game.successors(state) if after not in states]
    return states


def check(levels=("@..H",), when_silenced=BLIND, subject=lambda state: state, **functions):
    """Checks a search that calls each of the functions on every state."""

    def probe(level, reads_heuristics, silenced=""):
        game = Game(level.grid.rows())
        readings = {
            name: {subject(state): h(game, state) for state in states_of(game)}
            for name, h in functions.items()
        }
        return when_silenced if silenced else Observed(End.RETURNED, effort=100, readings=readings)

    return check_heuristic(probe, [marked_level(level_from(text)) for text in levels])


def constant(game, state):
    return 0


@pytest.mark.parametrize(
    ("functions", "name"),
    [
        ({"h": manhattan, "estimate": constant}, "h"),
        ({"h": manhattan, "heuristic": manhattan}, "heuristic"),
        ({"h": manhattan, "heuristic": constant}, "h"),
        ({"h": manhattan, "estimate": manhattan}, None),
        ({"heuristic": lambda game, state: -manhattan(game, state)}, None),
        ({}, None),
    ],
)
def test_the_heuristic_is_the_one_function_that_falls_or_the_one_so_named(functions, name):
    assert getattr(check(**functions), "name", None) == name


@pytest.mark.parametrize(
    "subject", [lambda state: state.position[::-1], lambda state: (0, 0)], ids=["y, x", "aside"]
)
def test_a_function_of_other_tiles_than_ours_is_not_read(subject):
    assert check(subject=subject, h=manhattan) is None


def test_one_tile_outside_the_room_is_enough_to_leave_a_function_unread():
    def subject(state):
        return (0, 8) if state.position == (8, 0) else state.position

    assert check(subject=subject, h=manhattan) is None


def test_only_the_way_from_the_start_to_the_exit_shows_whether_a_function_falls():
    def low_elsewhere(game, state):
        x, y = state.position
        return manhattan(game, state) if y == 1 and x >= 4 else 0

    def low_at_the_start(game, state):
        return 0 if state == game.start else manhattan(game, state)

    assert check(h=low_elsewhere).name == "h"
    assert check(h=low_at_the_start) is None


def test_thirty_levels_at_most_are_read_and_none_need_be():
    assert check(["@H"] * 60, h=manhattan).states_checked == 30 * 2
    assert check([], h=manhattan).states_checked == 0


@pytest.mark.parametrize(
    ("when_silenced", "is_used"),
    [
        (Observed(End.RETURNED, effort=105), False),
        (Observed(End.RETURNED, effort=106), True),
        (Observed(End.OUT_OF_TIME, effort=1), True),
    ],
)
def test_it_is_used_if_the_search_is_a_twentieth_worse_without_it(when_silenced, is_used):
    assert check(when_silenced=when_silenced, h=manhattan).is_used == is_used


@pytest.mark.parametrize(("excess", "is_over"), [(0, False), (1e-9, False), (1e-3, True)])
def test_only_more_than_rounding_is_an_overestimate(excess, is_over):
    assert bool(check(h=lambda *about: manhattan(*about) + excess).overestimate) == is_over


def test_the_overestimate_is_shown_on_the_smallest_level():
    over = check(("@....H", "@.H"), h=lambda *about: 2 * manhattan(*about)).overestimate
    assert (over.grid, over.route, over.h, over.left) == (level_from("@.H"), "", 4, 2)


def test_states_without_a_win_and_levels_with_too_many_are_passed_over():
    crowded = "/".join(["@H" + "$" * 5, "$" * 7, "$" * 7])

    def probe(level, reads_heuristics, silenced=""):
        assert level.grid != level_from(crowded)
        game = Game(level.grid.rows())
        readings = {"h": {state: manhattan(game, state) for state in states_of(game)}}
        return BLIND if silenced else Observed(End.RETURNED, readings=readings)

    found = check_heuristic(probe, [marked_level(level_from(x)) for x in ("@.#H", crowded, "@.H")])
    assert (found.states_checked, found.overestimate) == (3, None)


@pytest.mark.parametrize(("h_there", "is_over"), [(7, False), (8, True)])
def test_a_tile_stands_for_its_state_that_is_farthest_from_a_win(h_there, is_over):
    """On the goblin's tile, the hero is 3 moves from the exit once healed, and 7 before."""

    def h(game, state):
        is_that_tile = len(game.content) == 1 and state.position == (2, 0)
        return h_there if is_that_tile else manhattan(game, state)

    found = check(("*@gooH",), subject=lambda state: state.position, h=h)
    assert bool(found.overestimate) == is_over
