"""Drives real Chromium as a phone, by touch."""

import os
import shutil
import time

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --mute-audio"
)
_SWIPES = {"L": (-40, 0), "R": (40, 0), "U": (0, -40), "D": (0, 40)}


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
        self.resize(360, 640)
        self._clock = time.time()

    def command(self, name, **arguments):
        return self.driver.execute_cdp_cmd(name, arguments)

    def resize(self, width, height, density=2):
        sizes = {"width": width, "height": height, "deviceScaleFactor": density}
        self.command("Emulation.setDeviceMetricsOverride", mobile=True, **sizes)

    def prefer(self, scheme, motion):
        wishes = {"prefers-color-scheme": scheme, "prefers-reduced-motion": motion}
        features = [{"name": name, "value": value} for name, value in wishes.items()]
        self.command("Emulation.setEmulatedMedia", features=features)

    def set_offline(self, offline):
        self.command("Network.enable")
        speeds = {"latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
        self.command("Network.emulateNetworkConditions", offline=offline, **speeds)

    def open(self, url):
        self.driver.get(url)

    def text(self, selector):
        """Returns what the player can read in the element."""
        return self.run(
            "const found = document.querySelector(arguments[0]);"
            "return found.checkVisibility() ? found.value || found.innerText : ''",
            selector,
        )

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not (found := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)
        return found

    def touch(self, first, *rest, after=1):
        """Stamps the touch `after` seconds later than the last, however fast the test runs."""
        self._clock += after
        for kind, points in [("Start", [first]), *(("Move", [each]) for each in rest), ("End", [])]:
            touched = [{"x": x, "y": y} for x, y in points]
            event = {"type": f"touch{kind}", "touchPoints": touched, "timestamp": self._clock}
            self.command("Input.dispatchTouchEvent", **event)

    def centre(self, selector):
        return self.run(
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
        self.driver.switch_to.active_element.send_keys(keys)

    def code(self):
        self.tap("#send-results")
        return self.until(lambda: self.text("#results-code"))

    def errors(self):
        logged = self.driver.get_log("browser")
        return [each["message"] for each in logged if each["source"] != "network"]
