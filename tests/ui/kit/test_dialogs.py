from pathlib import Path

import pytest


def run(app, command_id):
    app.app.commands.run(app.app.commands[command_id])
    app.frame()


@pytest.mark.parametrize(
    ("command_id", "title", "dropdown"),
    [
        ("level.generate", "Generate levels", "variant"),
        ("level.generate", "Generate levels", "difficulty"),
        ("level.generate", "Generate levels", "style"),
        ("level.evolve", "Evolve levels", "variant"),
        ("export.png", "Export…", "size"),
        ("export.png", "Export…", "overlay"),
    ],
)
def test_a_dialog_stays_on_screen_under_its_drop_down(start, command_id, title, dropdown):
    app = start()
    run(app, command_id)
    closed = app.text()
    app.click(dropdown)
    assert title in app.text() and len(app.text()) > len(closed)
    app.press("Esc")
    assert app.text() == closed


def test_the_field_being_typed_in_keeps_the_keyboard_after_a_question(start):
    Path("taken.json").write_text("{}")
    app = start()
    app.press("Ctrl+Shift+S")
    app.type("taken")
    app.press("Enter")
    assert "Save the level" in app.text() and "Replace taken.json?" in app.text()
    app.press("Esc")
    app.type("2")
    app.press("Enter")
    assert app.document.path.name == "taken2.json"


@pytest.mark.parametrize("folder", [False, True])
def test_a_null_character_in_a_name_is_refused(start, folder):
    app = start()
    app.press("Ctrl+Shift+S")
    if folder:
        app.click("new folder")
    app.type("a\0b")
    app.press("Enter")
    assert "A name can't hold a null character." in app.text()
