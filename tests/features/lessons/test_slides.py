"""A slide shows its whole caption, or the export says what is missing."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from editor.cli import main
from editor.drawing.painter import Painter
from editor.features.lessons.ui.presentation import Presentation
from editor.features.lessons.ui.teaching import Teaching
from editor.formats import files
from editor.game.level import Step
from editor.workspace.editing.session import open_file
from tests.corpus import drawn_level
from tests.ui.kit.test_dialogs import run

WIDE, TALL = drawn_level("@g.H"), drawn_level("@.", "g.", ".H")
CAPTIONS = [
    *(" ".join(f"word{n}" for n in range(count)) for count in (70, 300)),
    "\n".join(f"line{n}" for n in range(30)),
    "关" * 900,
]


@pytest.mark.parametrize("level", [WIDE, TALL])
@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
def test_a_long_caption_is_presented_whole(start, monkeypatch, level, size):
    app = start(replace(level, lesson=tuple(map(Step, CAPTIONS))), size=size)
    app.app.shell.presenting, seen, draw = True, [], Painter.text

    def watch(painter, text, *arguments, **options):
        area = draw(painter, text, *arguments, **options)
        if painter.visible(area).contains(area.inflate(-2, -2)):
            seen.append(text)
        return area

    monkeypatch.setattr(Painter, "text", watch)
    for index, caption in enumerate(CAPTIONS):
        app.app.context.shared(Teaching).go(index)
        seen.clear()
        app.frame()
        assert "".join(caption.split()) in "".join(seen).replace(" ", "")
        assert app.app.context.shared(Presentation).cut_off == []


def test_what_cannot_be_drawn_or_fitted_is_named_by_step(start, capsys):
    steps = (
        Step("שלום, 地牢 → السلام"),
        Step("Well done 😀"),
        Step("line\n" * 60, json.dumps({"figures": False})),
        Step(CAPTIONS[0], json.dumps({"mode": "play"})),
    )
    files.save(replace(WIDE, name="ก", lesson=steps), Path("mine.json"))
    flaws = [
        "the title shows boxes, as no font has thai character ko kai",
        "step 2: the caption shows boxes, as no font has grinning face",
        "step 3: the caption doesn't fit, and is cut",
    ]
    assert main(["render", "mine.json", "slides.pdf"]) == 0
    assert capsys.readouterr().err.splitlines() == [f"minidungeons: slides.pdf: {f}" for f in flaws]
    app = start(open_file(Path("mine.json")))
    run(app, "export.slides")
    app.type("window")
    app.press("Enter")
    app.finish_work()
    assert app.dialog.text.lower().splitlines() == [f"{flaw}." for flaw in flaws]
    assert Path("window.pdf").read_bytes().startswith(b"%PDF")
