"""A classroom's accidents with the host, in real Chromium and on loopback."""

from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from editor.features.playtests.results_files import read_all
from tests.corpus import drawn_level
from tests.features.playtests.live.hosting import hosting
from tests.features.playtests.page.test_in_chromium import PACK, decoded, summary


def test_live_ends_without_a_move_when_the_host_falls_silent_or_stops(phone):
    with hosting(PACK) as invitation:
        phone.open(invitation.url)
        assert phone.run("return CHECK_IN_MS + UNDER_WAY_GAP_MS + TIMEOUT_MS") < 10_000
        phone.swipe("R")
        phone.code()
        phone.until(lambda: "needn't send" in phone.text("#results-text"))
        server = psutil.Process(invitation._server.process.pid)
        server.suspend()  # A laptop whose lid is closed neither answers nor refuses.
        try:
            phone.until(lambda: phone.run("passDeadlines(); return game.connection") == "offline")
            assert phone.text("#live-status") == "Offline"
            assert "Paste this code" in phone.text("#results-text")
        finally:
            server.resume()
        phone.shows("Live")
    phone.shows("Offline")


def on_disk():
    found, problems = read_all([Path("class")])
    assert not problems
    return [summary(each.results) for each in found]


def test_an_open_page_catches_up_with_a_restarted_host_that_lost_its_last_write(phone):
    with hosting(PACK) as first:
        phone.open(first.url)
        phone.shows("Live")
        before = Path("class/player 1.json").read_bytes()
        phone.swipe("RRRR")
        phone.until(lambda: on_disk() == [[("Hall", "RRRR", "win")]])
    Path("class/player 1.json").write_bytes(before)
    phone.shows("Offline")
    phone.run("showSheet(null); game.goTo(1)")
    phone.type("d")
    with hosting(PACK, port=None):
        phone.shows("Live")
        phone.until(lambda: on_disk() == [[("Hall", "RRRR", "win"), ("Ogres", "R", "playing")]])


def test_an_open_page_is_not_counted_with_a_new_class_on_the_same_port(phone):
    with hosting(PACK) as first:
        phone.open(first.url)
        phone.shows("Live")
    with hosting(PACK, "next class", urlsplit(first.url).port):
        phone.shows("Not sent")
    assert list(Path("next class").glob("*.json")) == []


def test_an_attempt_stays_with_its_level_when_the_host_resumes_with_them_reordered(phone):
    with hosting(PACK) as first:
        phone.open(first.url)
        phone.shows("Live")
    phone.swipe("RRRR")
    with hosting(replace(PACK, levels=PACK.levels[::-1]), port=None):
        phone.shows("Not sent")
        assert on_disk() == [[]]
        phone.reload()
        phone.until(lambda: on_disk() == [[("Hall", "RRRR", "win")]])


def test_a_code_is_asked_for_when_the_host_resumes_without_the_level_of_an_attempt(phone):
    with hosting(PACK) as first:
        phone.open(first.url)
        phone.shows("Live")
    phone.swipe("RRRR")
    redrawn = replace(drawn_level("@gH"), name="Hall")
    with hosting(replace(PACK, levels=(redrawn,)), port=None):
        phone.reload()
        phone.shows("Live")
        assert summary(decoded(phone.code())) == [("Hall", "RRRR", "win")]
        assert (on_disk(), "send this code too" in phone.text("#results-text")) == ([[]], True)
