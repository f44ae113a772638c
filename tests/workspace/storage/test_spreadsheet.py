from pathlib import Path

import pytest

from editor.features.generations import charts
from editor.features.generations.followed_run import FollowedRun
from editor.formats import files
from editor.workspace.storage.spreadsheet import as_text

CONVERTED = (
    "=1+1|+a|-b.py|@home| =A1|007|1e5|1,5|50%|$5|(5)|1 1/2|1-2|3/4/25|2024-01-02|12:30|3 pm"
    "|2024-01-02T10:00|March 3|3-Mar|SEPT2|1 May 2024|TRUE|#N/A|#DIV/0!"
)
LEFT_ALONE = (
    "01-three-doors.json|20231234/astar.py|2 ogres|1_2|3d|../a.json|./b|(draft) cave|Marble 3"
    "|May|Decoy 2|#1 cave|关卡|2024-01-02/run.json|1.json|"
)


@pytest.mark.parametrize("text", CONVERTED.split("|"))
def test_what_a_spreadsheet_would_convert_is_guarded(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", LEFT_ALONE.split("|"))
def test_other_text_is_written_as_it_is(text):
    assert as_text(text) == text


def test_the_table_of_curves_is_not_listed_as_a_level():
    Path("out").mkdir()
    Path("out/curves.csv").write_bytes(charts.curves_table(FollowedRun(Path("run"))))
    Path("out/level.csv").write_text("2,1,3")
    assert files.level_files(Path("out")) == [Path("out/level.csv")]
