"""Which of a student's solvers is marked, and when none is. The runs are stood in for."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from editor.features.homework import marker
from editor.features.homework.examining import CannotRun, Observations
from editor.features.homework.rubric import Criterion
from editor.features.homework.scoring import Marks, Score
from tests.features.homework.marked import RUBRIC


@pytest.fixture
def mark(monkeypatch):
    def mark(*solvers, problems=(), doubts=()):
        """Each solver is given as its points, or as the error that running it raises."""
        scripts = {Path(f"{number}.py"): each for number, each in enumerate(solvers)}

        def examine(work, sets):
            if isinstance(scripts[work.script], Exception):
                raise scripts[work.script]
            return Observations(work, doubts=dict.fromkeys(doubts))

        def marks_for(seen, sets, rubric):
            return Marks(100, {Criterion.SHORTEST: Score(scripts[seen.work.script], 100, "")})

        monkeypatch.setattr(marker, "examine", examine)
        monkeypatch.setattr(marker, "marks_for", marks_for)
        work = SimpleNamespace(folder=Path(), problems=problems, solvers=lambda: list(scripts))
        return marker.Marker((), RUBRIC).mark(work)

    return mark


def test_the_best_of_three_solvers_is_marked_and_named(mark):
    result = mark(40, 70, 0)
    assert (result.marks.points, result.remarks) == (70, ("of 3 solvers, 1.py was marked",))
    assert mark(70).remarks == ()


def test_full_marks_stand_whatever_else_is_in_doubt(mark):
    result = mark(CannotRun("no"), 50, 100, 0, problems=["damaged"], doubts=["left out"])
    assert result.marks.points == 100
    assert result.remarks == ("damaged", "1 statement left out", "of 4 solvers, 2.py was marked")


@pytest.mark.parametrize(
    ("solvers", "options", "reason"),
    [
        ((), {}, "it holds no Python file or notebook"),
        ((1, 2, 3, 100), {}, "only 3 of its 4 solvers were tried"),
        ((99, CannotRun("a missing module")), {}, "a missing module"),
        ((99,), {"problems": ["damaged"]}, "damaged"),
        ((99, 98), {"doubts": ["left out"]}, "left out"),
        ((KeyError(),), {}, "marking failed (KeyError)"),
    ],
)
def test_anything_less_needs_a_look_if_there_is_a_doubt(mark, solvers, options, reason):
    marks = mark(*solvers, **options).marks
    assert (marks.points, marks.needs_a_look) == (None, reason)


def test_the_students_own_levels_are_left_as_they_are(mark):
    Path("levels").mkdir()
    assert (mark(100).marks.points, list(Path("levels").iterdir())) == (100, [])


def test_the_handouts_levels_are_put_beside_the_solver(mark):
    mark(100)
    assert len(list(Path("levels").glob("*.json"))) == 5
