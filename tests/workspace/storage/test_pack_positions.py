import pytest

from editor.workspace.storage.pack_positions import Fingerprint, find, follow


def fingerprints(text):
    """Each word is a name, or '-' for none, and then the tiles."""
    return [Fingerprint(word[0].strip("-"), word[1], word) for word in text.split()]


@pytest.mark.parametrize(
    ("before", "after", "new_indices"),
    [
        ("a1 b2 c3", "c3 a1", {0: 1, 2: 0}),
        ("a1 b2", "b2 a9", {0: 1, 1: 0}),
        ("a1 b2", "b2 z1", {0: 1, 1: 0}),
        ("a1 b2", "z9 b2", {1: 1}),
        ("a1 a1", "a9 a1", {0: 0, 1: 1}),
        ("a1 a1", "b2 a1 a1", {0: 1, 1: 2}),
        ("a1 b2 a1", "b2 a1 a1", {0: 1, 1: 0, 2: 2}),
        ("b2 a1 a1", "a1 a1 b2", {0: 2, 1: 0, 2: 1}),
        ("a1 a1", "a1", {0: 0}),
        ("a1 a1", "b2 a1", {1: 1}),
        ("b2 a1 a1", "a1 b2", {0: 1}),
        ("a1", "a1 a1", {0: 0}),
        ("b2 a1", "a1 a1", {1: 1}),
        ("a1 a2", "a8 a9", {}),
        ("-1 -2", "-9 -2", {0: 0, 1: 1}),
        ("-1 -2", "-2 -9", {1: 0}),
    ],
)
def test_a_level_is_followed_only_where_there_is_no_doubt(before, after, new_indices):
    assert follow(fingerprints(before), fingerprints(after)) == new_indices


@pytest.mark.parametrize(("index", "found"), [(0, 0), (2, 2), (1, 0), (9, 0)])
def test_of_equal_levels_the_one_at_the_old_index_is_found(index, found):
    pack = fingerprints("a1 b2 a1")
    assert find(pack[0], index, pack) == found
