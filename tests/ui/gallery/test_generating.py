from pathlib import Path


def test_generating_in_the_window_and_saving_the_batch(start):
    app = start()
    app.press("Ctrl+G")
    app.fill("count", "3")
    app.press("Enter")
    app.finish_work()
    assert app.app.context.gallery.scores.shares["design rules"] == 1
    app.press("Ctrl+Q")
    assert "Discard 3 generated levels?" in app.text()
    app.press("Enter")
    for _ in range(2):
        app.click("gallery.save")
        app.type("batch")
        app.press("Enter")
    assert len(list(Path("batch").iterdir())) == 6
