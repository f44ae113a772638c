"""Drives real Chromium as a phone, by touch."""

import os
import shutil
import time
from urllib.parse import urlsplit

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --mute-audio --disable-site-isolation-trials "
    # A page loads in half the time without the browser's own bars, and in a process that it has.
    "--kiosk --disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,"
    "SpareRendererForSitePerProcess,BackForwardCache,RenderDocument"
)
_SWIPES = {"L": (-40, 0), "R": (40, 0), "U": (0, -40), "D": (0, 40)}
# The page's waits are five times as short. What takes four seconds or more, a toast's life or a
# request's timeout, ends only when a test says so, however slow the machine is.
_CLOCK = """{
  const [later, every, now] = [setTimeout, setInterval, performance.now.bind(performance)];
  const [clear, deadlines] = [clearTimeout, new Map()];
  performance.now = () => 5 * now();
  window.setInterval = (action, delay) => every(action, delay / 5);
  window.setTimeout = (action, delay = 0) => {
    if (delay < 4000 || delay > 10000) return later(action, delay < 4000 ? delay / 5 : delay);
    const id = later(() => {});
    deadlines.set(id, action);
    return id;
  };
  window.clearTimeout = (id) => deadlines.delete(id) || clear(id);
  window.passDeadlines = () => {
    for (const [id, action] of [...deadlines]) if (deadlines.delete(id)) action();
  };
}"""


class Phone:
    def __init__(self):
        from selenium import webdriver

        options = webdriver.ChromeOptions()
        options.binary_location = CHROMIUM
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        for flag in [*_FLAGS.split(), *(["--no-sandbox"] if as_root else [])]:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(DRIVER))
        self.run = self.driver.execute_script
        self.command("Emulation.setTouchEmulationEnabled", enabled=True)
        self.command("Page.addScriptToEvaluateOnNewDocument", source=_CLOCK)
        self.resize(360, 640)
        self._clock, self._origins = 0, set()
        self._tab = self.driver.current_window_handle

    def reset(self):
        """Leaves the page before it clears the storage, or the page could write there again."""
        self.driver.switch_to.window(self._tab)
        self.driver.get("about:blank")
        while self._origins:
            origin = self._origins.pop()
            self.command("Storage.clearDataForOrigin", origin=origin, storageTypes="local_storage")
        self.set_offline(False)
        self.resize(360, 640)

    def command(self, name, **arguments):
        return self.driver.execute_cdp_cmd(name, arguments)

    def resize(self, width, height, density=2):
        sizes = {"width": width, "height": height, "deviceScaleFactor": density}
        self.command("Emulation.setDeviceMetricsOverride", mobile=True, **sizes)

    def set_offline(self, offline):
        self.command("Network.enable")
        speeds = {"latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
        self.command("Network.emulateNetworkConditions", offline=offline, **speeds)

    def open(self, url):
        self._origins.add("{}://{}".format(*urlsplit(url)))
        self.driver.get(url)
        self.wait_for_paint()

    def reload(self):
        self.driver.refresh()
        self.wait_for_paint()

    def wait_for_paint(self):
        """A touch is aimed by the last painted frame, so one before the first is lost."""
        self.run(
            "await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame)"
        )

    def text(self, selector):
        """Returns what the player can read in the element."""
        return self.run(
            "const found = document.querySelector(arguments[0]);"
            "return found.checkVisibility() ? found.value || found.innerText : ''",
            selector,
        )

    def until(self, condition):
        deadline = time.monotonic() + 120
        while not (found := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)
        return found

    def shows(self, status):
        self.until(lambda: self.text("#live-status") == status)

    def touch(self, first, *rest, hasty=False):
        """Stamps the touch a second or more after the last, or 0.2 s after it if it is hasty."""
        # A page gives one and the same time to all touches that are stamped before it loaded.
        self._clock = self._clock + 0.2 if hasty else max(self._clock + 1, time.time())
        for kind, points in [("Start", [first]), *(("Move", [each]) for each in rest), ("End", [])]:
            touched = [{"x": x, "y": y} for x, y in points]
            event = {"type": f"touch{kind}", "touchPoints": touched, "timestamp": self._clock}
            self.command("Input.dispatchTouchEvent", **event)

    def centre(self, selector):
        """Returns the element's middle, once nothing is sliding into place."""
        return self.run(
            "for (const each of document.getAnimations()) each.cancel();"
            "const found = document.querySelector(arguments[0]);"
            "found.scrollIntoView({block: 'nearest'});"
            "const box = found.getBoundingClientRect();"
            "return [box.x + box.width / 2, box.y + box.height / 2]",
            selector,
        )

    def tap(self, selector):
        """Waits for the click, which the browser makes a little after the touch."""
        self.run("window.clicked = false; onclick = () => { window.clicked = true; }")
        self.touch(self.centre(selector))
        self.until(lambda: self.run("return window.clicked !== false"))

    def tap_cell(self, x, y):
        point = self.run(
            "game.board.draw(performance.now());"
            "const {left, top, tile} = game.board.view, box = board.getBoundingClientRect();"
            "return [box.x + (left + (arguments[0] + 0.5) * tile) / devicePixelRatio,"
            "        box.y + (top + (arguments[1] + 0.5) * tile) / devicePixelRatio]",
            x,
            y,
        )
        self.touch(point)
        self.until(lambda: self.run("return !game.board.target"))

    def swipe(self, moves):
        x, y = self.centre("#board")
        for dx, dy in map(_SWIPES.get, moves):
            self.touch((x, y), (x + dx, y + dy))

    def type(self, keys):
        """Sends each key to whatever has the focus then, as a keyboard does."""
        from selenium.webdriver import ActionChains

        ActionChains(self.driver).send_keys(keys).perform()

    def code(self):
        self.tap("#send-results")
        return self.until(lambda: self.text("#results-code"))

    def errors(self):
        logged = self.driver.get_log("browser")
        return [each["message"] for each in logged if each["source"] != "network"]
