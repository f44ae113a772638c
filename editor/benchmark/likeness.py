"""difflib's ratio, several times faster on short strings of few letters."""

from difflib import SequenceMatcher
from functools import lru_cache

_JUNK_FROM = 200
"""From this length on, difflib ignores the second string's popular letters."""


def likeness(first: str, second: str) -> float:
    """Returns exactly what `SequenceMatcher(None, first, second).ratio()` does."""
    if not first or not second:
        return float(first == second)
    if len(second) >= _JUNK_FROM:
        return _long_ratio(first, second)
    return 2.0 * _matches(first, second) / (len(first) + len(second))


def most_likeness(first: str, second: str) -> float:
    """Returns a quick upper bound on `likeness`: difflib's matches are a common subsequence."""
    if not first or not second:
        return float(first == second)
    return (
        _subsequence_ratio(first, second) if first < second else _subsequence_ratio(second, first)
    )


def forget() -> None:
    """Empties the caches, so that a benchmark can time a first run."""
    for cached in _places, _subsequence_ratio, _long_ratio, _matches:
        cached.cache_clear()


@lru_cache(maxsize=1 << 13)
def _places(text: str) -> dict[str, int]:
    """Maps each letter to a mask of its positions in the text."""
    places: dict[str, int] = {}
    for index, letter in enumerate(text):
        places[letter] = places.get(letter, 0) | 1 << index
    return places


@lru_cache(maxsize=1 << 16)
def _subsequence_ratio(first: str, second: str) -> float:
    """Returns the ratio for the longest common subsequence, found by the bit-parallel method."""
    places = _places(second)
    row = full = (1 << len(second)) - 1
    for letter in first:
        if letter in places:
            matched = row & places[letter]
            row = (row + matched) | (row - matched)
    return 2.0 * (len(second) - (row & full).bit_count()) / (len(first) + len(second))


@lru_cache(maxsize=1 << 12)
def _long_ratio(first: str, second: str) -> float:
    return SequenceMatcher(None, first, second).ratio()


@lru_cache(maxsize=1 << 16)
def _matches(first: str, second: str) -> int:
    """Counts the letters that difflib matches: the longest shared run, then each side likewise."""
    if first in second:
        return len(first)
    if second in first:
        return len(second)
    # A window slides along `first`, and grows whenever `second` holds it.
    start = best = size = 0
    for end in range(1, len(first) + 1):
        if first[start:end] in second:
            best, size = start, end - start
        else:
            start += 1
    if not size:
        return 0
    other = second.find(first[best : best + size])
    total = size
    if best and other:
        total += _matches(first[:best], second[:other])
    if (rest := first[best + size :]) and (other_rest := second[other + size :]):
        total += _matches(rest, other_rest)
    return total
