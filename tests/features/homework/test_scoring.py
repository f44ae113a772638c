"""Each condition of the handout's rubric decides its points, given what was seen."""

from dataclasses import replace
from pathlib import Path

import pytest

from editor.features.debugger.counterexamples.runners import Behaviour
from editor.features.debugger.counterexamples.small_levels import level_from
from editor.features.debugger.counterexamples.trials import Puzzle, Trial, failure_of
from editor.features.debugger.running.messages import Observed, Work
from editor.features.homework.examining import LevelRun, Observations
from editor.features.homework.heuristic_check import HeuristicCheck, OverestimatedState
from editor.features.homework.level_sets import MarkingSet, marked_level
from editor.features.homework.rubric import Criterion
from editor.features.homework.scoring import marks_for, no_marks
from editor.solvers.game import Game
from editor.solvers.scripts.messages import End
from tests.features.homework.marked import RUBRIC

LEVEL, UNWINNABLE = marked_level(level_from("@.H")), marked_level(level_from("@#H"))
LIMIT = 3 * LEVEL.reference_expansions
USED, UNUSED = HeuristicCheck("h", True, 9), HeuristicCheck("h", False)
TOO_HIGH = OverestimatedState(LEVEL.grid, "", Game(LEVEL.grid.rows()).start, 3, 2)
ON_THE_EXIT = replace(TOO_HIGH, left=0)


def run(level=LEVEL, **changes):
    seen = replace(Observed(End.RETURNED, route="RR", effort=LIMIT, reached_exit=True), **changes)
    puzzle = Puzzle(level.grid, level.shortest, None)
    return LevelRun(
        level, Trial(puzzle, Behaviour(seen), failure_of(puzzle, Behaviour(seen))), seen
    )


RIGHT, WRONG, SLOW = run(), run(route="R"), run(effort=LIMIT + 1)


def marks(rooms=(RIGHT,) * 2, halls=(RIGHT,) * 4, heuristic=USED, follows=True):
    """Marks the runs on a set of two rooms, and on one of four halls."""
    sets = MarkingSet("Rooms", "", (LEVEL,) * 2), MarkingSet("Halls", "", (LEVEL,) * 4, True)
    seen = Observations(Work(Path(), Path()), [list(rooms), list(halls)], follows, heuristic)
    return marks_for(seen, sets, RUBRIC)


def everywhere(each):
    return {"rooms": [each] * 2, "halls": [each] * 4}


NO_SEARCH, BY_EFFORT = "by no search of its own", "judged by its effort"
CASES = {
    "right": ({}, (40, 20, 25, 15), ""),
    "sets count equally": ({"rooms": [RIGHT, WRONG]}, (30, 20, 25, 15), ""),
    "a level that wasn't tried": ({"halls": [RIGHT] * 3}, (35, 20, 18.75, 15), ""),
    "a win that is too long": ({"rooms": [RIGHT, run(route="RLRR")]}, (30, 20, 25, 15), ""),
    "right only where there is no win": (
        {"rooms": [run(UNWINNABLE, route=None)] * 2, "halls": [WRONG] * 4},
        (0, 20, 25, 15),
        "",
    ),
    "our search, once": ({"rooms": [RIGHT, run(used_our_search=True)]}, (30, 0, 0, 0), NO_SEARCH),
    "no effort, once": ({"rooms": [RIGHT, run(effort=0)]}, (40, 20, 25, 15), ""),
    "no effort ever": (everywhere(run(effort=0)), (30, 0, 0, 0), NO_SEARCH),
    "never at the exit": (everywhere(run(reached_exit=False)), (30, 0, 0, 0), NO_SEARCH),
    "no other way": ({"follows": False}, (30, 0, 0, 0), NO_SEARCH),
    "no search, below its limit": ({"follows": False, "rooms": []}, (20, 0, 0, 0), NO_SEARCH),
    "no search and no win": ({"follows": False, **everywhere(WRONG)}, (0, 0, 0, 0), ""),
    "one expansion too many": ({"halls": [RIGHT] * 3 + [SLOW]}, (40, 20, 18.75, 15), ""),
    "effort outside the halls": ({"rooms": [SLOW] * 2}, (40, 20, 25, 15), ""),
    "a hall's exit not reached": (
        {"halls": [RIGHT] * 3 + [run(reached_exit=False)]},
        (40, 20, 18.75, 15),
        "",
    ),
    "stopped after a hall's exit": (
        {"halls": [RIGHT] * 3 + [run(end=End.OUT_OF_TIME)]},
        (35, 20, 18.75, 15),
        "stopped at the limit",
    ),
    "an overestimate": ({"heuristic": replace(USED, overestimate=TOO_HIGH)}, (40, 0, 25, 15), ""),
    "used, but slow": ({"halls": [SLOW] * 4}, (40, 20, 0, 15), ""),
    "unused, and slow": ({"halls": [SLOW] * 4, "heuristic": UNUSED}, (40, 0, 0, 15), ""),
    "unused, but quick": ({"heuristic": UNUSED}, (40, 20, 25, 15), BY_EFFORT),
    "unread, and quick in half": (
        {"halls": [RIGHT, SLOW] * 2, "heuristic": None},
        (40, 20, 12.5, 15),
        BY_EFFORT,
    ),
    "unread, and quick in fewer": (
        {"halls": [RIGHT] + [SLOW] * 3, "heuristic": None},
        (40, 0, 6.25, 15),
        "",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_points_and_the_flag(case):
    seen, points, flag = CASES[case]
    found = marks(**seen)
    assert tuple(found.scores[name].points for name in Criterion) == points
    assert found.points == sum(points)
    assert [flag in each for each in found.flags] == ([True] if flag else [])


@pytest.mark.parametrize(
    ("seen", "criterion", "reason"),
    [
        ({}, "shortest", "Right on all 6 levels."),
        ({"rooms": [RIGHT, WRONG]}, "shortest", "Right on 5 of 6 levels."),
        ({"heuristic": replace(USED, overestimate=TOO_HIGH)}, "admissible", "with 2 moves left."),
        ({"halls": [SLOW] * 4, "heuristic": UNUSED}, "admissible", "when we make that give 0."),
        ({"halls": [SLOW] * 4, "heuristic": None}, "admissible", "falls towards the exit."),
        ({"heuristic": replace(USED, overestimate=ON_THE_EXIT)}, "admissible", "on the exit."),
        ({}, "expansions", f"the limits add to {4 * LIMIT}."),
        ({"halls": []}, "expansions", "halls. In 4 it was stopped, or never reached the exit."),
    ],
)
def test_the_reason_says_what_was_seen(seen, criterion, reason):
    assert marks(**seen).scores[criterion].reason.endswith(reason)


def test_work_in_doubt_has_no_points_and_a_short_list_of_reasons():
    assert no_marks(RUBRIC, "a").points is None
    assert no_marks(RUBRIC, *"abcd").needs_a_look == "a; b; c; d"
    assert no_marks(RUBRIC, *"abcdef").needs_a_look == "a; b; c; d; and 2 more"
