"""The quick ways to diversity give exactly what the plain ways give."""

import random
from difflib import SequenceMatcher

import numpy as np
import pytest

from editor.benchmark.diversity import Signature, pair_diversity, similarities
from editor.benchmark.likeness import likeness, most_likeness
from editor.benchmark.removal import removals


def word(chance, longest):
    letters = chance.choice(["1p", "111p$", "12p$"])
    return "".join(chance.choices(letters, k=chance.randint(0, longest)))


@pytest.mark.parametrize(("longest", "cases"), [(4, 500), (25, 3000), (260, 60)])
def test_likeness_is_difflibs_ratio(longest, cases):
    chance = random.Random(longest)
    for _ in range(cases):
        first, second = word(chance, longest), word(chance, longest)
        for pair in (first, second), (first, first):
            assert most_likeness(*pair) >= likeness(*pair) == SequenceMatcher(None, *pair).ratio()


def plain_removals(similarity):
    left, removed = list(range(len(similarity))), []
    while left and (sums := similarity.sum(axis=1)).max() > 1:
        row = sums.argmax()
        value = 1 - (sums[row] - 1) / np.count_nonzero(similarity[row] > 0)
        removed.append((left.pop(row), float(np.clip(value, 0, 1))))
        similarity = np.delete(np.delete(similarity, row, axis=0), row, axis=1)
    return removed


@pytest.mark.parametrize("seed", range(40))
def test_a_set_full_of_twins_and_ties(seed):
    chance = random.Random(seed)
    events = [word(chance, 6) for _ in range(chance.choice([1, 3, 30]))]
    area, threshold = chance.choice([3, 7, 96]), chance.choice([0, 0.05, 0.4, 0.4, 1])
    pool = [
        Signature(bytes(chance.choices(range(2), k=area)), chance.choice(events))
        for _ in range(chance.choice([1, 10, 100]))
    ]
    signatures = chance.choices(pool, k=chance.choice([1, 9, 40, 140]))
    plain = [[1 - pair_diversity(a, b, threshold) for b in signatures] for a in signatures]
    similarity = similarities(signatures, threshold)
    assert similarity.tolist() == plain
    assert removals(similarity) == plain_removals(np.array(plain))


@pytest.mark.parametrize("seed", range(30))
def test_rows_that_differ_only_in_the_order_of_adding(seed):
    chance = np.random.default_rng(seed)
    values = [0, 0.1, 0.7, 1 / 3, 1, -0.3][: 2 + seed % 5]
    first = chance.choice(values, 150) * chance.choice([0, 1], 150, p=[0.97, 0.03][:: (-1) ** seed])
    first[0] = 1
    similarity = np.array([np.roll(first, shift) for shift in range(150)])
    np.fill_diagonal(similarity, 1)
    assert removals(similarity) == plain_removals(similarity)
