"""Intentions in a level's file, through edits, and in `check`."""

import json
from dataclasses import replace

import pytest

from editor.analysis.intentions import check_intentions
from editor.formats import level_file
from editor.game import transforms, variants
from editor.game.errors import InputError
from editor.game.intentions import Claim, Intention
from editor.game.level import Level, Step
from editor.game.rules import Status, replay
from editor.game.tiles import Tile
from editor.resources import resource_folder
from editor.search.budget import Budget
from editor.workspace.editing.document import Document
from editor.workspace.editing.gestures import Drag
from editor.workspace.editing.layers import Layer
from editor.workspace.editing.selection import Selection
from editor.workspace.editing.toolbox import Toolbox
from tests.corpus import DATA, drawn

GRID = drawn("*@o..", "##g..", "##..H")
PINNED = (Intention(Claim.BEFORE, ((2, 0), (0, 0))), Intention(Claim.NEEDED, ((2, 1),)))
LEVEL = Level(GRID, variants.assume(5, 3), intentions=PINNED)


def pinned_tiles(level):
    return [level.grid[cell] for each in level.intentions for cell in each.cells]


def read(**keys):
    return level_file.from_data(level_file.to_data(replace(LEVEL, intentions=())) | keys)


def test_they_are_saved_a_line_each_and_read_back():
    text = level_file.write(LEVEL).decode()
    assert '{"before": [[2, 0], [0, 0]]},\n' in text
    assert level_file.from_data(json.loads(text)).level == LEVEL


def test_they_follow_their_items_through_every_edit():
    selection = Selection.of(LEVEL, (2, 0), (3, 1))
    edited = [
        *(transforms.turned(LEVEL, turn) for turn in transforms.TURNS),
        transforms.with_variant(LEVEL, variants.assume(9, 7), (1, 2)),
        selection.moved_to((3, 0)).level,
        *(selection.turned(turn).turned("rotate").level for turn in transforms.TURNS),
        Drag("move", LEVEL, (2, 1)).reach((4, 0)),
    ]
    for level in edited:
        assert pinned_tiles(level) == [Tile.OGRE, Tile.POTION, Tile.GOBLIN]
    assert sum(level.intentions != PINNED for level in edited) >= 8


def test_one_whose_item_is_cropped_away_goes_with_it():
    cropped = transforms.with_variant(LEVEL, variants.assume(4, 3), (2, 0))
    assert cropped.intentions == (Intention(Claim.NEEDED, ((1, 1),)),)


@pytest.mark.parametrize(
    ("stated", "cause"),
    [
        ({"needed": [2]}, "an intention must be"),
        ({"before": [2, 0]}, "an intention must be"),
        ({"needed": [2, 0], "trap": [0, 0]}, "an intention must be"),
        ({"trap": [5, 0]}, "5, 0, which is outside the 5×3 level"),
    ],
)
def test_a_mistyped_one_is_refused_with_its_cause(stated, cause):
    with pytest.raises(InputError, match=cause):
        read(intentions=[stated])


def test_another_programs_key_of_that_name_is_kept_also_once_we_have_our_own():
    loaded = read(intentions="to teach patience")
    assert "kept but not checked" in loaded.remark
    assert json.loads(level_file.write(loaded.level))["intentions"] == "to teach patience"
    both = json.loads(level_file.write(replace(loaded.level, intentions=PINNED)))
    assert (both["other_intentions"], len(both["intentions"])) == ("to teach patience", 2)


def test_check_fails_a_level_whose_intention_is_broken_and_gives_the_win(cli, tmp_path):
    data = json.loads((DATA / "puzzles" / "not-thirsty-yet.json").read_text())
    path, idea = tmp_path / "level.json", [[3, 4], [3, 1]]
    path.write_text(json.dumps(data | {"intentions": [{"before": idea}]}))
    status, out, _ = cli("check", str(path), "--json", "--require", "rules")
    assert status == 0
    assert json.loads(out)["intentions"] == [{"before": idea, "holds": True, "route": None}]

    path.write_text(json.dumps(data | {"intentions": [{"before": idea[::-1]}]}))
    status, out, _ = cli("check", str(path), "--json", "--require", "rules")
    (checked,) = json.loads(out)["intentions"]
    assert (status, checked["holds"]) == (1, False)
    assert replay(level_file.from_data(data).level.grid, checked["route"]).end.status is Status.WIN
    _, text, _ = cli("check", str(path), "--require", "rules")
    assert text.splitlines()[0].endswith("FAIL")
    assert "Potion at 3, 1 before goblin at 3, 4: a win takes" in text


def test_every_level_of_our_pack_has_intentions_that_hold():
    paths = sorted(resource_folder("levels").glob("[0-9]*.json"))
    levels = [level_file.from_data(json.loads(path.read_bytes())).level for path in paths]
    verdicts = [{x.holds for x in check_intentions(n.grid, n.intentions, Budget())} for n in levels]
    assert verdicts == [{True}] * 15


def test_an_item_moved_onto_another_leaves_no_repeat_and_no_order_with_itself():
    needed = [Intention(Claim.NEEDED, (cell,)) for cell in PINNED[0].cells]
    level = replace(LEVEL, intentions=(PINNED[0], *needed))
    assert Drag("move", level, (2, 0)).reach((0, 0)).intentions == (needed[1],)


def test_moving_an_item_in_a_lesson_s_step_leaves_the_level_s_pins_on_its_own_items():
    document, toolbox = Document(replace(LEVEL, lesson=(Step("Look."),))), Toolbox()
    document.show_step(0, Layer.STEP)
    moved = Selection.of(document.level, (2, 1), (2, 1)).moved_to((4, 0))
    document.commit(toolbox.select(moved), "move")
    assert (document.grid[4, 0], toolbox.selection(document)) == (Tile.GOBLIN, moved)
    assert (document.own.grid, document.own.intentions) == (GRID, PINNED)
