"""The last four features can be taken out in turn, and the editor still works without them."""

import subprocess
import sys

import pytest

from editor.feature_table import FEATURES
from tests.corpus import ROOT

_WITHOUT = """
import sys
from editor import feature_table

kept = int(sys.argv[1])
sys.modules.update(dict.fromkeys(feature_table.FEATURES[kept:]))  # Importing one now raises.
feature_table.FEATURES = feature_table.FEATURES[:kept]

import editor
from editor.cli import main
from editor.ui.window.display import open_window
from editor.ui.window.menus import MENUS
from editor.workspace.editing.document import Document
from editor.workspace.editing.session import Session
from tests.corpus import drawn_level
from tests.driver import Driver

assert editor.solve([[2, 1, 3]])["route"] == "RR"
assert main(["check", "levels/lesson-1-the-rules.json", "--json"]) in (0, 1)
open_window((1024, 640))
app = Driver(Session(Document(drawn_level("@..H"))), first_start=True)
for title in MENUS:
    app.click(f"menu.{title}")
    app.press("Esc")
app.press("6")
app.drag((1, 0))
assert app.document.grid.rows() == [[2, 6, 1, 3]]
app.press("F2")
app.finish_work()
assert app.app.screen.routes.run.moves == "RRR"
app.press("F3", "Right", "Right", "Right")
assert app.app.screen.playtest.run.won
app.press("F4")
app.app.close()
"""


@pytest.mark.parametrize("kept", range(len(FEATURES) - 4, len(FEATURES)))
def test_the_editor_starts_paints_solves_and_plays(kept):
    command = [sys.executable, "-c", _WITHOUT, str(kept)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
