"""A claim of no win is believed only where exact search proves it."""

import pytest

from editor.game.pulse import keep_going
from editor.search.budget import NoWin
from editor.solvers.answers import verification
from editor.solvers.solver import Failed
from tests.corpus import drawn


@pytest.mark.parametrize(
    ("row", "seconds", "outcome", "remark"),
    [
        ("@*ooo.H", 2, NoWin.IMPOSSIBLE, "It finds no route, and rightly: no win is possible."),
        (
            "@*ooo.H",
            0,
            NoWin.UNDECIDED,
            "It finds no route. Time ran out before we knew if one exists.",
        ),
        ("@oo*oH", 2, Failed(None), "It finds no route, but the level can be won."),
    ],
)
def test_a_claim_of_no_win(monkeypatch, row, seconds, outcome, remark):
    monkeypatch.setattr(verification, "_SECONDS_TO_CHECK", seconds)
    answer = verification.verify_answer(drawn(row), None, keep_going)
    assert (answer.outcome, answer.remark) == (outcome, remark)
