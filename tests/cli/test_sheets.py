import json
from pathlib import Path

from PIL import Image

from editor.cli import main

ROWS = [[2, 6, 1, 3]]


def size(name):
    with Image.open(name) as image:
        return image.size


def test_a_file_of_several_levels_makes_a_sheet(capsys):
    Path("set.json").write_text(json.dumps([ROWS, ROWS * 2, ROWS, ROWS]))
    assert main(["render", "set.json", "one.png", "--index", "0", "--tile", "32"]) == 0
    assert main(["render", "set.json", "all.png", "--tile", "32"]) == 0
    assert main(["render", "set.json", "marked.png", "--tile", "32", "--overlay", "routes"]) == 0
    assert size("all.png")[0] > 2 * size("one.png")[0]
    assert size("marked.png")[1] > size("all.png")[1]  # The legend.
    for refused in ["x.gif"], ["x.png", "--solver", "shortest"]:
        assert main(["render", "set.json", *refused]) == 2
        assert "pick one with --index" in capsys.readouterr().err


def test_a_bad_file_in_a_folder_is_named_and_the_rest_drawn(capsys):
    Path("set").mkdir()
    Path("set/bad.json").write_text("[[2,")
    assert (main(["render", "set", "sheet.png"]), Path("sheet.png").exists()) == (2, False)
    Path("set/good.json").write_text(json.dumps(ROWS))
    assert (main(["render", "set", "sheet.png"]), Path("sheet.png").exists()) == (2, True)
    assert capsys.readouterr().err.count("bad.json") == 2
