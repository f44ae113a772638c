import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from editor.features.playtests.formats import results
from editor.features.playtests.formats.results import Attempt, Results
from editor.formats import files
from editor.formats.reading import read_bytes
from editor.game.errors import InputError
from tests.corpus import ROOT, drawn, drawn_level

SAMPLE = Results("", (Attempt(drawn("@.g..H"), "Corridor", "RRZRRRR", 4.2, "win"),))
DATA = results.write(SAMPLE)


def test_the_manual_shows_what_is_written():
    (attempt,) = results.read(DATA).attempts
    whole = Results("", (replace(attempt, id="5f0c2a9be471"),), (attempt.grid, attempt.name))
    whole = replace(whole, player_id="d8c48c7010550bda65a6042a")
    assert results.read(data := results.write(whole)) == whole
    assert data.decode() in (ROOT / "docs" / "playtesting.md").read_text("utf-8")


@pytest.mark.parametrize("written", [SAMPLE, Results(""), replace(SAMPLE, player='é "\ud800\n')])
def test_it_reads_back(written):
    assert results.read(results.write(written)) == written


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_it_survives_being_saved_by_another_program(encoding):
    stored = json.loads(DATA)
    stored["attempts"] *= 20
    data = json.dumps(stored, sort_keys=True, indent=4).replace("\n", "\r\n").encode(encoding)
    with pytest.raises(InputError, match="a playtest's results"):
        read_bytes(data)
    assert results.read(data).attempts == SAMPLE.attempts * 20


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"win"}\n  ]\n}\n', '"wi', "it is damaged: Unterminated string"),
        ('version": 1', 'version": 2', "update the editor"),
        ('"level": 0', '"level": -1', "at level -1, which the file doesn't list"),
        ("RRZ", "RRX", "is not a string of moves"),
        ('"moves"', '"move"', '"moves" is missing'),
        ("4.2", "NaN", "seconds must be a number"),
        ("216113", "116113", "a level has no player"),
        ("216113", "21611x", "is not a row of tiles"),
        ("216113", "216119", "is not a tile"),
        ('"Corridor"', "[]", "name must be text"),
        ('"attempts": [', '"attempts": 3, "x": [', "attempts must be a list"),
        ('"attempts": [', '"attempts": [null,', '"level" is missing'),
        ("minidungeons-results", "other", "it is not a results file"),
    ],
)
def test_damage_is_named(old, new, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        results.read(DATA.decode().replace(old, new).encode())


def test_it_is_no_level_and_a_level_is_not_it():
    Path("whole.json").write_bytes(DATA)
    Path("cut.json").write_bytes(DATA[:90])
    level = replace(drawn_level("@gH"), name=results.KIND, notes=DATA.decode())
    files.save(level, Path("level.json"))
    assert files.level_files(Path()) == [Path("level.json")]
    assert files.load(Path("level.json")).level == level
    for name in "whole.json", "cut.json":
        with pytest.raises(InputError, match="a playtest's results, not a level"):
            files.load(Path(name))


def test_a_name_in_a_code_page_is_refused_with_its_line():
    data = json.dumps(json.loads(DATA) | {"player": "Zoë"}, ensure_ascii=False).encode("cp1252")
    with pytest.raises(InputError, match=r"line 1 .* not UTF-8 \(0xEB\)"):
        results.read(data)
