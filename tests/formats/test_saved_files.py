import json

import pytest

from editor.formats import files
from editor.game.errors import InputError
from tests.corpus import DATA

EXPECTED = {
    f"{folder}/{name}": expected
    for folder in ("files", "faults")
    for name, expected in json.loads((DATA / folder / "expected.json").read_text()).items()
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_as_people_save_it(name):
    expected = EXPECTED[name]
    if "error" in expected:
        with pytest.raises(InputError) as refusal:
            files.load(DATA / name)
        assert expected["error"] in str(refusal.value)
    else:
        levels = files.load(DATA / name).levels
        found = [["".join(map(str, row)) for row in level.grid.rows()] for level in levels]
        assert found == expected["levels"]
