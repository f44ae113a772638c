from editor.formats import files
from tests.corpus import DATA
from tests.ui.edit.test_depth import settled


def opened(start, name):
    return settled(start(files.load(DATA / "puzzles" / f"{name}.json").level, size=(1440, 1100)))


def test_it_starts_folded_is_labelled_an_estimate_and_names_a_rule_that_wins(start):
    app = opened(start, "cellar")
    assert ("hard, about 0.5" in app.text(), "model player" in app.text()) == (True, False)
    app.click("fold.Difficulty")
    assert "An estimate from 0 to 1" in app.text() and "model player" in app.text()
    text = opened(start, "almost-a-corridor").text()
    assert "medium, about 0.47" in text and "a simple rule wins" in text
