"""A classroom's accidents with the host, in real Chromium and on loopback."""

import psutil
import pytest

from tests.features.playtests.live.hosting import hosting
from tests.features.playtests.page.browser import CHROMIUM, DRIVER, Phone
from tests.features.playtests.page.test_in_chromium import PACK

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
