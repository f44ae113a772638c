"""Each kind of work gets the points that the handout promises."""

import contextlib

import pytest

from editor.game.errors import InputError
from editor.game.rules import replay
from editor.solvers.counterexamples.runners import runner_for
from editor.solvers.marking.examining import examine_with
from editor.solvers.marking.level_sets import fresh_sets as new_sets
from editor.solvers.marking.rubric import Criterion, read_rubric
from editor.solvers.marking.scoring import marks_for
from editor.solvers.marking.similarity import fingerprint, near_identical
from editor.solvers.scripts.script import script_solver
from tests import homework
from tests.brute_force import all_states
from tests.homework import MANHATTAN, RIGHT, STARTER, few_sets, fresh_sets, solution, unnoted

HANDOUT = (homework.SHIPPED / "README.md").read_text()
RUBRIC = read_rubric(HANDOUT)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """One process serves all the scripts, since starting it takes longer than marking."""
    script = tmp_path_factory.mktemp("work") / "solver.py"
    script.touch()
    with contextlib.closing(runner_for(script_solver(script, unattended=True))) as runner:

        def marked(source, rubric=RUBRIC):
            script.write_text(source)
            return marks_for(examine_with(runner, script, few_sets()), few_sets(), rubric)

        yield marked


@pytest.mark.parametrize("style", homework.RIGHT_STYLES)
def test_right_work_gets_full_marks(marked, style):
    assert marked(homework.RIGHT_STYLES[style]).points == 100


@pytest.mark.parametrize("style", homework.NO_SEARCH)
def test_work_that_searches_nothing_gets_at_most_three_tenths(marked, style):
    marks = marked(homework.NO_SEARCH[style])
    assert marks.points <= 30
    assert marks.scores[Criterion.OWN_SEARCH].points == 0
    assert marks.flags


@pytest.mark.parametrize("style", homework.NOTHING)
def test_doing_nothing_gets_nothing(marked, style):
    assert marked(homework.NOTHING[style]).points == 0


def test_the_limit_without_a_search_holds_under_any_weights(marked):
    rubric = dict.fromkeys(Criterion, 0) | {Criterion.ADMISSIBLE: 10}
    assert marked(homework.NO_SEARCH["a lone heuristic"], rubric).points == 3


@pytest.mark.parametrize(
    ("source", "lost"),
    [
        (solution(h="0"), {"admissible", "expansions"}),
        (unnoted(solution(h=f"1.01 * {MANHATTAN}")), {"admissible"}),
        (
            RIGHT.replace("len(route), heuristic(game, state)", "len(route), 0"),
            {"admissible", "expansions"},
        ),
        (solution(key="state.position"), {"shortest", "expansions"}),
    ],
    ids=[
        "breadth-first",
        "inadmissible without note",
        "an unused heuristic",
        "visited by position",
    ],
)
def test_a_mistake_costs_only_its_own_criteria(marked, source, lost):
    scores = marked(source).scores
    assert {name for name, score in scores.items() if score.points < score.out_of} == lost


@pytest.mark.parametrize(
    "ending", ["input('Done')", "print(solve(game))", "1 / 0", "python solver.py", "exit()"]
)
def test_a_stray_last_line_costs_nothing_and_is_flagged(marked, ending):
    marks = marked(f"{RIGHT}\n{ending}\n")
    assert (marks.points, marks.flags) == (100, ("1 stray statement left out",))


def test_the_fresh_levels_answers_agree_with_brute_force():
    for each in fresh_sets(0):
        for level in () if each.measures_effort else each.levels:
            wins = [
                moves for state, moves in all_states(level.grid).items() if state.status == "win"
            ]
            assert len(level.shortest or "") == min(wins, default=0)
            assert not level.shortest or replay(level.grid, level.shortest).won


def test_a_seed_gives_its_own_levels_every_time():
    assert new_sets(0) == fresh_sets(0) != new_sets(1)


def test_a_renamed_copy_is_alike_and_what_the_starter_gave_is_not():
    sources = homework.WITH_LISTS, homework.RENAMED, homework.TEXTBOOK, STARTER, STARTER
    alike = near_identical(list(map(fingerprint, sources)), fingerprint(STARTER))
    assert alike == [[1], [0], [], [], []]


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


def test_a_search_under_another_name_is_flagged_as_that(marked):
    assert marked(RIGHT.replace("def solve", "def a_star")).flags == ("defines no solve(game)",)
