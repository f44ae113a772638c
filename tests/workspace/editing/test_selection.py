from editor.workspace.editing.selection import Selection
from tests.corpus import drawn_level


def test_a_selection_is_not_turned_if_that_would_crop_it():
    level = drawn_level("@.gH", "....")
    assert Selection.of(level, (0, 0), (1, 0)).turned("rotate")
    assert Selection.of(level, (0, 0), (2, 0)).turned("rotate") is None
