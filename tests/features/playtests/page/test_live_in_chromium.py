"""A classroom's accidents with the host, in real Chromium and on loopback."""

from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from editor.features.playtests.results_files import read_all
from tests.features.playtests.live.hosting import hosting
from tests.features.playtests.page.browser import CHROMIUM, DRIVER, Phone
from tests.features.playtests.page.test_in_chromium import PACK, summary

pytestmark = pytest.mark.skipif(
    not (CHROMIUM and DRIVER), reason="Chromium and its driver are not installed"
)
_HURRIED_TIMERS = """for (const name of ["setTimeout", "setInterval"]) {
  const real = window[name];
  window[name] = (action, delay) => real(action, delay / 5);
}"""


@pytest.fixture(scope="module")
def _browser():
    phone = Phone()
    phone.command("Page.addScriptToEvaluateOnNewDocument", source=_HURRIED_TIMERS)
    yield phone
    phone.driver.quit()


@pytest.fixture
def phone(_browser):
    yield _browser
    _browser.run("localStorage.clear(); sessionStorage.clear()")
    _browser.open("about:blank")
    assert _browser.errors() == []


def shows(phone, status):
    phone.until(lambda: phone.text("#live-status") == status)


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
            shows(phone, "Offline")
            phone.until(lambda: "Paste this code" in phone.text("#results-text"))
        finally:
            server.resume()
        shows(phone, "Live")
    shows(phone, "Offline")


def on_disk():
    found, problems = read_all([Path("class")])
    assert not problems
    return [summary(each.results) for each in found]


def test_an_open_page_catches_up_with_a_restarted_host_that_lost_its_last_write(phone):
    with hosting(PACK) as first:
        phone.open(first.url)
        shows(phone, "Live")
        before = Path("class/player 1.json").read_bytes()
        phone.swipe("RRRR")
        phone.until(lambda: on_disk() == [[("Hall", "RRRR", "win")]])
    Path("class/player 1.json").write_bytes(before)
    shows(phone, "Offline")
    phone.run("showSheet(null); game.goTo(1)")
    phone.type("d")
    with hosting(PACK, port=None):
        shows(phone, "Live")
        phone.until(lambda: on_disk() == [[("Hall", "RRRR", "win"), ("Ogres", "R", "playing")]])


def test_an_open_page_is_not_counted_with_a_new_class_on_the_same_port(phone):
    with hosting(PACK) as first:
        phone.open(first.url)
        shows(phone, "Live")
    with hosting(PACK, "next class", urlsplit(first.url).port):
        shows(phone, "Not sent")
    assert list(Path("next class").glob("*.json")) == []


def test_an_attempt_stays_with_its_level_when_the_host_resumes_with_them_reordered(phone):
    with hosting(PACK) as first:
        phone.open(first.url)
        shows(phone, "Live")
    phone.swipe("RRRR")
    with hosting(replace(PACK, levels=PACK.levels[::-1]), port=None):
        shows(phone, "Not sent")
        assert on_disk() == [[]]
        phone.driver.refresh()
        phone.until(lambda: on_disk() == [[("Hall", "RRRR", "win")]])
