"""These attempts have no ids, as in the files of the first release."""

from dataclasses import replace
from pathlib import Path

import pytest

from editor.features.playtests.attempt_merging import ResultsFile, is_fork, without_repeats
from editor.features.playtests.formats.results import Attempt, Results
from tests.corpus import drawn

UNFINISHED = Attempt(drawn("@..H"), "Walk", "RL", 2.0, "playing")
FINISHED = replace(UNFINISHED, moves="RLRRR", seconds=5.0, outcome="win")


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("difference", "count"),
    [
        ({}, 1),
        ({"moves": "RR"}, 2),
        ({"seconds": 9.0}, 2),
        ({"grid": drawn("@.$H")}, 2),
        ({"outcome": "restart"}, 2),
    ],
)
def test_an_attempt_is_a_copy_only_if_it_is_the_unfinished_start_of_another(
    difference, count, order
):
    early = ResultsFile(Path("early.json"), Results("A", (replace(UNFINISHED, **difference),)))
    late = ResultsFile(Path("late.json"), Results("A", (FINISHED,)))
    kept, _ = without_repeats([early, late][::order])
    attempts = [attempt for file in kept for attempt in file.results.attempts]
    assert len(attempts) == count
    assert FINISHED in attempts


def test_a_numbered_name_is_a_fork_only_in_the_same_folder():
    assert is_fork(Path("a/r-2.json"), Path("a/r.json"))
    assert not is_fork(Path("b/r-2.json"), Path("a/r.json"))
