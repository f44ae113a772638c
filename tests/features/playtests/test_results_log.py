from pathlib import Path

import pytest

from editor.features.playtests.results_log import ResultsLog
from editor.game.errors import InputError
from tests.corpus import drawn_level
from tests.features.playtests.players import save


def test_another_players_file_is_refused():
    save("r.json", "A", (drawn_level("@.H"), "R"))
    with pytest.raises(InputError, match="holds the results of A"):
        ResultsLog(Path("r.json"), "B")
