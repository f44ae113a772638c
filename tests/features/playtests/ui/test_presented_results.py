"""Results on a projector."""

import pytest

from editor.features.playtests.ui.state import ResultsState
from tests.features.playtests.players import save
from tests.features.playtests.ui.test_results import DEATH, WALK, WASTE, WIN, drop


@pytest.fixture
def app(start):
    app = start(WASTE)
    detour = WIN[0] + {"L": "R", "R": "L", "U": "D", "D": "U"}[WIN[0]] + WIN
    ann = save("a.json", "Ann", (WASTE, WIN), (WALK, "R"))
    drop(app, ann, save("b.json", "Bertil", (WASTE, DEATH), (WASTE, DEATH), (WASTE, detour)))
    app.press("F5")
    app.finish_work()
    return app


def test_moves_stand_beside_par_and_names_are_shown_only_when_asked_for(app):
    text, par = app.text(), len(WIN)
    for words in f"{par} moves Par", f"par Won in {par}", f"par +2 Won in {par + 2}", "(×2)":
        assert words in text
    assert "Ann" not in text and "Bertil" not in text
    app.press("N")
    assert f"{par + 2} · par +2 Bertil" in app.text()


def test_a_remote_goes_through_each_level_s_maps_and_back(app):
    def views(key):
        seen = []
        for _ in range(8):
            seen.append((app.document.grid, app.app.context.shared(ResultsState).map))
            app.press(key)
        return seen

    app.press("H")
    maps = "hidden", "paths", "deaths", "lost"
    expected = [(level.grid, name) for level in (WASTE, WALK) for name in maps]
    assert (views("PageDown"), views("PageUp")) == (expected, expected[::-1])


def test_the_legend_is_whole(app):
    app.press("P")
    assert "attempts that came here, up to 4 a tile" in app.text()
    assert "…" not in app.text()


def test_an_attempt_that_is_presented_in_solve_names_no_player(app):
    app.press("Escape")
    app.click("attempt:0")
    app.finish_work()
    assert app.app.shell.mode == "solve"
    app.press("F5")
    app.finish_work()
    assert "try 1" in app.text() and "Ann" not in app.text()


def test_a_remote_pages_through_a_long_list_before_the_maps(start):
    app, names = start(WALK), [f"Pupil{n:02}" for n in range(60)]
    drop(app, *(save(f"{name}.json", name, (WALK, "RR")) for name in names))
    app.press("F5", "H", "N")
    pages = []
    while app.app.context.shared(ResultsState).map == "hidden" and len(pages) < 20:
        pages.append({name for name in names if name in app.text()})
        app.press("PageDown")
    assert 1 < len(pages) < 20 and set().union(*pages) == set(names)
