"""Each kind of work gets the points that the handout promises."""

import pytest

from editor.features.homework.level_sets import fresh_sets as new_sets
from editor.features.homework.rubric import Criterion, read_rubric
from editor.game.errors import InputError
from editor.game.rules import replay
from tests.brute_force import all_states
from tests.features.homework import samples
from tests.features.homework.marked import HANDOUT, RUBRIC, marked, marked_case
from tests.features.homework.samples import MANHATTAN, RIGHT, fresh_sets, solution, unnoted


def lost(work):
    scores = marked(work).marks.scores
    return {name for name, score in scores.items() if score.points < score.out_of}


@pytest.mark.parametrize("style", samples.RIGHT_STYLES)
def test_right_work_gets_full_marks(style):
    assert marked(samples.RIGHT_STYLES[style]).marks.points == 100


@pytest.mark.parametrize("style", samples.NO_SEARCH)
def test_work_that_searches_nothing_gets_at_most_three_tenths(style):
    marks = marked(samples.NO_SEARCH[style]).marks
    assert marks.points <= 30
    assert marks.scores[Criterion.OWN_SEARCH].points == 0
    assert marks.flags


@pytest.mark.parametrize("style", samples.NOTHING)
def test_doing_nothing_gets_nothing(style):
    assert marked(samples.NOTHING[style]).marks.points == 0


def test_the_limit_without_a_search_holds_under_any_weights():
    rubric = dict.fromkeys(Criterion, 0) | {Criterion.SHORTEST: 10}
    assert marked(samples.NO_SEARCH["a model of its own"], rubric).marks.points == 3


MISTAKES = {
    "breadth-first": (solution(h="0"), {"admissible", "expansions"}),
    "inadmissible without note": (unnoted(solution(h=f"1.01 * {MANHATTAN}")), {"admissible"}),
    "a discarded call": (RIGHT.replace("(g + h, h,", "(g, 0,"), {"admissible", "expansions"}),
    "visited by position": (solution(key="state.position"), {"shortest"}),
    "a backward route": (
        RIGHT.replace("return route", "return route[::-1]"),
        {"shortest"},
    ),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_costs_only_its_own_criteria(mistake):
    source, criteria = MISTAKES[mistake]
    assert lost(source) == criteria


def _search(call):
    return RIGHT[RIGHT.index("def key") :].replace("heuristic(game, state)", call)


_TOO_HIGH = f"1.01 * {MANHATTAN}"
_IMPORTS = "from heapq import heappop, heappush\n"
PLACES = {
    "a helper": {
        "solver.py": _IMPORTS + "import util\n" + _search("util.heuristic(game, state)"),
        "util.py": f"def heuristic(game, state): return {_TOO_HIGH}",
    },
    "inside solve": _IMPORTS
    + _search("heuristic(state)").replace(
        "    frontier = []", f"    heuristic = lambda state: {_TOO_HIGH}\n    frontier = []"
    ),
    "a class": _IMPORTS
    + f"class A:\n    def heuristic(self, state, game): return {_TOO_HIGH}\n"
    + _search("A().heuristic(state, game)"),
    "an alias with a cache": _IMPORTS
    + f"import functools\n@functools.cache\ndef far(game, state): return {_TOO_HIGH}\n"
    + "heuristic = far\n"
    + _search("heuristic(game, state) + 0 * len(heuristic.cache_info())"),
    "a function of two tiles": samples.TEXTBOOK.replace("return abs(x1", "return 1.01 * abs(x1"),
}


@pytest.mark.parametrize("place", PLACES)
def test_a_heuristic_is_read_wherever_it_is_defined(place):
    assert lost(PLACES[place]) == {"admissible"}


def test_a_function_that_gives_g_plus_h_is_not_accused_of_overestimating():
    source = RIGHT.replace("heuristic(game, state):", "heuristic(game, state, g):")
    source = source.replace(f"return {MANHATTAN}", f"return g + {MANHATTAN}").replace(
        "heuristic(game, state)\n", "heuristic(game, state, len(route)) - len(route)\n"
    )
    assert lost(source) == set()


def test_moving_the_heuristic_into_a_helper_changes_no_mark():
    scores = [marked_case(name).marks.scores for name in ("first-way", "first-way-with-helper")]
    assert scores[0] == scores[1]
    assert scores[0][Criterion.ADMISSIBLE].points == 20


def test_effort_counts_on_a_private_game_too():
    blind = marked_case("breadth-first-calls-h").marks.points
    assert marked_case("searches-a-private-game").marks.points <= blind == 55
    copied = RIGHT.replace("    frontier = []", "    game = Game(game.content)\n    frontier = []")
    assert marked(f"from editor import Game\n{copied}").marks.points == 100


def test_one_bad_term_earns_more_than_a_blind_search_whatever_the_seed():
    points = [marked_case("inadmissible", sets=fresh_sets(seed)).marks.points for seed in (0, 1)]
    assert min(points) > 55
    assert max(points) - min(points) <= 5


def test_the_fresh_levels_answers_agree_with_brute_force():
    for each in fresh_sets(0):
        for level in () if each.measures_effort else each.levels:
            wins = [
                moves for state, moves in all_states(level.grid).items() if state.status == "win"
            ]
            assert len(level.shortest or "") == min(wins, default=0)
            assert not level.shortest or replay(level.grid, level.shortest).won


def test_a_seed_gives_its_own_levels_every_time():
    assert new_sets(0) == fresh_sets(0) != fresh_sets(1)


def test_the_rubric_is_the_handouts_table():
    assert list(RUBRIC.values()) == [40, 20, 25, 15]
    edited = HANDOUT.replace("| Shortest | 40 |", "| **shortest** | 7,5 |")
    assert read_rubric(edited)[Criterion.SHORTEST] == 7.5


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("| Shortest | many |", "needs 0 to 9999 points"),
        ("| Style | 40 |", "is no criterion"),
        ("| Admissible | 40 |", "has two rows"),
        ("| Total | 40 |", "Shortest has no row"),
    ],
)
def test_a_broken_rubric_is_refused_with_its_cause(row, cause):
    with pytest.raises(InputError, match=cause):
        read_rubric(HANDOUT.replace("| Shortest | 40 |", row))
