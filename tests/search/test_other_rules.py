"""The rules stand once: with other numbers the searches are still right, or refuse to load."""

import subprocess
import sys

import pytest

from tests.corpus import ROOT


def checked_with(*numbers):
    command = [sys.executable, "-m", "tests.search.other_rules", *map(str, numbers)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("health", "potion", "goblin", "ogre"), [(9, 5, 2, 5), (6, 3, 2, 2), (4, 1, 1, 3)]
)
def test_the_searches_agree_with_brute_force(health, potion, goblin, ogre):
    result = checked_with(health, potion, goblin, ogre)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("numbers", "reason"),
    [
        ((5, 0, 1, 2), "a potion must heal"),
        ((5, 2, 0, 2), "every enemy must hurt"),
        ((5, 2, 3, 2), "a goblin must not hurt more than an ogre"),
    ],
)
def test_numbers_that_a_pruning_rule_cannot_bear_are_refused(numbers, reason):
    assert checked_with(*numbers).stderr.splitlines()[-1] == f"AssertionError: {reason}"
