"""Thinning a set until no level is too like the rest, in quadratic time.

The benchmark sums every row afresh each round, and numpy's rounding decides which of two tied
rows goes first. Here running sums narrow the choice to the rows that could be the largest, and
only those are summed as the benchmark sums them.
"""

from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from editor.game.pulse import Pulse, keep_going


def removals(similarity: NDArray[np.float64], pulse: Pulse = keep_going) -> list[tuple[int, float]]:
    """Returns each level that is too like the rest, with its score, in the order of removal."""
    count = len(similarity)
    running = similarity.sum(axis=1)
    # More than all the roundings of a running sum and of a fresh one can come to.
    slack = 8 * count**2 * np.finfo(float).eps * max(similarity.max(), -similarity.min())
    kinds = _first_equal_rows(similarity)
    settled = np.full(count, np.nan)  # The sums that no order of adding could change.
    left = np.arange(count)
    removed: list[tuple[int, float]] = []
    while len(left):
        pulse()
        rivals = left[running[left] >= running[left].max() - slack]
        rivals = rivals[np.sort(np.unique(kinds[rivals], return_index=True)[1])]
        sums = settled[rivals]
        unknown = np.isnan(sums)
        rows = similarity.take(rivals[unknown], axis=0).take(left, axis=1)
        sums[unknown] = rows.sum(axis=1)
        if (largest := sums.max()) <= 1:
            break
        settled[rivals[unknown]] = np.where(_sum_in_any_order(rows), sums[unknown], np.nan)
        level = int(rivals[sums.argmax()])
        value = 1 - (largest - 1) / np.count_nonzero(similarity[level, left] > 0)
        removed.append((level, float(min(max(value, 0), 1))))
        left = left[left != level]
        column = similarity[:, level].copy()
        running -= column
        settled[column != 0] = np.nan
    return removed


def _first_equal_rows(matrix: NDArray[np.float64]) -> NDArray[np.intp]:
    """Maps each row to the first row equal to it. Equal rows tie, so only one need be summed."""
    first: dict[bytes, int] = {}
    digests = (blake2b(row.tobytes()).digest() for row in matrix)
    return np.array([first.setdefault(digest, index) for index, digest in enumerate(digests)])


def _sum_in_any_order(rows: NDArray[np.float64]) -> NDArray[np.bool_]:
    terms = (rows != 0).sum(axis=1)
    return np.asarray((terms <= 2) | (terms == (rows == 1).sum(axis=1)))


def set_diversity(similarity: NDArray[np.float64]) -> list[float]:
    """Returns the diversity scores in the benchmark's order, which isn't always the levels'."""
    removed = removals(similarity)
    scores = [1.0] * (len(similarity) - len(removed))
    for index, score in reversed(removed):
        scores.insert(index, score)
    return scores
