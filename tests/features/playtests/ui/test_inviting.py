"""A class joins from the window, on loopback."""

import json
import time
from dataclasses import replace
from pathlib import Path

import pygame
import pytest
import segno

from editor.features.playtests.live.addresses import Adapter
from editor.features.playtests.ui import inviting
from editor.features.playtests.ui.invitation_card import qr_code
from editor.features.playtests.ui.state import ResultsState
from editor.formats import files
from editor.formats.loaded import Pack
from editor.game.level import Step
from editor.ui.kit.clipboard import clipboard
from editor.workspace.editing.session import open_file
from tests.corpus import save_pack
from tests.features.playtests.live.hosting import message, request
from tests.features.playtests.players import save
from tests.features.playtests.ui.test_results import DEATH, WALK, WASTE, WIN, drop


@pytest.fixture(autouse=True)
def _any_port(monkeypatch):
    """On the usual port, a test that runs beside this one could answer for a stopped host."""
    monkeypatch.setattr("editor.features.playtests.live.invitation._USUAL_PORT", 0)


def until(app, condition):
    for _ in range(12_000):
        app.finish_work()
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError(app.text())


def accepted(app):
    app.press("Enter")
    invitation = app.app.context.shared(ResultsState).loader.listening
    until(app, lambda: invitation.url)
    assert invitation.url.startswith("http://127.0.0.1:")
    return invitation.url


def test_a_class_plays_while_the_maps_stay_hidden_and_one_click_stops_it(start):
    save_pack(Pack((WASTE, WALK), "Week 1"), Path("pack.json"))
    app = start()
    drop(app, "pack.json")
    app.menu("File", "invite")
    assert (
        "“Week 1” (2 levels)" in app.text(),
        app.app.context.shared(ResultsState).loader.invitation,
    ) == (True, None)
    url = accepted(app)
    assert (app.document.grid, app.text().count("unplayed")) == (WASTE.grid, 2)
    request(url, message("a", ("1", 0, DEATH, "restart"), ("2", 0, WIN), name="<Ash>"))
    request(url, message("b", name="Birch"))
    until(app, lambda: "1 of 1 player won" in app.text() and "Birch" in app.text())
    assert "JOINED 2 <Ash> Birch" in app.text()
    app.press("Ctrl+C", "H")
    assert clipboard.get() == url
    assert "potion" not in app.text()
    app.press("L")
    assert "1 time The potion at 1, 1" in app.text()
    app.press("R")
    app.finish_work()
    assert app.app.screen.routes.run.moves == WIN
    app.click("Players can join · Stop")
    assert "Players can join" not in app.text()
    app.press("Ctrl+5", "H")
    assert "address" not in app.app.screen.status()
    with pytest.raises(ConnectionError):
        request(url)
    app = start(WASTE)
    app.click("mode.results")
    drop(app)
    assert "1 of 1 player won" in app.text()


def test_a_lessons_invitation_listens_only_once_it_is_accepted(start):
    invites = Step("Your turn.", json.dumps({"mode": "results"}))
    lost = Step("Here.", json.dumps({"mode": "results", "map": "lost"}))
    app = start(replace(WASTE, lesson=(invites, lost)))
    app.finish_work()
    app.press("PageDown")
    assert (app.dialog, app.app.context.shared(ResultsState).loader.invitation) == (None, None)
    app.press("PageDown", "PageUp")
    url = accepted(app)
    request(url, message("a", ("1", 0, DEATH)))
    app.press("F5", "PageDown")
    until(app, lambda: "left no win, up to 1" in app.text())
    assert "Here." in app.text() and "Players can join" in app.text()
    app.press("PageUp")
    assert not app.dialog
    app.app.close()
    with pytest.raises(ConnectionError):
        request(url)


def test_a_step_that_invites_is_written_from_the_window(start):
    app = start(WASTE)
    app.menu("Teach", "step.add")
    app.type("Your turn.")
    app.click("invite")
    app.press("Ctrl+Enter")
    assert app.document.own.lesson[0].options == {"mode": "results"}


def test_the_qr_code_is_drawn_module_for_module_with_its_quiet_zone(start):
    url = "http://192.168.1.20:8642/abcdefghjk"
    picture, rows = qr_code(url, 400), list(segno.make_qr(url).matrix_iter(border=4))
    size = picture.width // len(rows)
    assert 350 < picture.width <= 400
    for y, row in enumerate(rows):
        drawn = [
            picture.get_at((x * size, y * size)) == pygame.Color("black") for x in range(len(row))
        ]
        assert drawn == list(map(bool, row))


@pytest.mark.parametrize("played", [WASTE, WALK])
def test_remembered_results_neither_leave_a_lesson_nor_show_its_answer(start, played):
    drop(start(WASTE), save("old.json", "Old", (played, DEATH)))
    app = start(replace(WASTE, lesson=(Step("Your turn.", '{"mode": "results"}'),)))
    drop(app)
    app.press("Esc")
    drop(app)
    assert (app.app.context.shared(ResultsState).map, "Your turn." in app.text()) == (
        "invitation",
        True,
    )


def test_a_new_class_can_start_afresh_and_its_level_is_edited_in_the_pack_served(start):
    files.save(WASTE, Path("loose.json"))
    save_pack(Pack((WASTE, WALK)), Path("pack.json"))
    app = start(open_file(Path("loose.json")))
    drop(app, save("old.json", "Old", (WASTE, WIN)))
    drop(app, "pack.json")
    app.menu("File", "invite")
    app.click("keep")
    accepted(app)
    assert (app.text().count("unplayed"), app.session.tab.path.name) == (2, "pack.json")


def test_namesakes_stay_two_players_when_one_also_sends_a_file(start):
    app = start(WASTE)
    app.menu("File", "invite")
    url = accepted(app)
    request(url, message("a", ("1", 0, WIN), name="Sam"))
    request(url, message("b", ("2", 0, DEATH), name="Sam"))
    until(app, lambda: "1 of 2 players won" in app.text())
    second = app.app.context.shared(ResultsState).loader.invitation.folder / "player 2.json"
    Path("sent.json").write_text(second.read_text().replace("Sam (2)", "Sam"))
    drop(app, "sent.json")
    assert "1 of 2 players won" in app.text()


def test_the_last_invitation_is_resumed_after_a_restart_with_its_own_levels(start):
    app = start(WASTE)
    app.menu("File", "invite")
    assert "Resume" not in app.text()
    url = accepted(app)
    request(url, message("a", ("1", 0, DEATH), name="Ash"))
    until(app, lambda: "Ash" in app.text())
    app.app.close()
    app = start(WALK)
    app.menu("File", "invite")
    app.click("Resume the last")
    loader = app.app.context.shared(ResultsState).loader
    until(app, lambda: loader.invitation.url or loader.invitation.problem)
    assert loader.invitation.url == url
    request(url, message("a", ("2", 0, WIN), name="Ash"))
    until(app, lambda: "1 of 1 player won" in app.text())
    assert (app.document.grid, loader.loaded.tallies[WASTE.grid].attempts) == (WASTE.grid, 2)
    app.menu("File", "invite")
    assert accepted(app).rsplit("/")[-1] != url.rsplit("/")[-1]


def test_among_several_adapters_nothing_listens_until_one_is_chosen(start, monkeypatch):
    app = start(WASTE)
    adapters = [Adapter("Ethernet 2", "127.0.0.2"), Adapter("Wi-Fi", "127.0.0.3")]
    monkeypatch.setattr(inviting, "own_adapters", lambda: adapters)
    app.menu("File", "invite")
    assert "127.0.0.2 Ethernet 2 127.0.0.3 Wi-Fi" in app.text()
    app.press("Enter")
    assert app.app.context.shared(ResultsState).loader.invitation is None
    app.click("127.0.0.1")
    accepted(app)
    assert "For players on this computer" in app.text()
