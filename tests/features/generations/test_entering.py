def test_coming_from_the_gallery_opens_no_tab(start):
    app = start()
    app.menu("Research", "level.evolve")
    app.press("Enter", "F4", "Right")
    app.click("mode.generations")
    assert (app.app.shell.mode, len(app.app.context.session.documents)) == ("generations", 1)
