"""A thousand attempts at one level, from being dropped to being looked through."""

import random
import tempfile
import time

from pygame import DROPFILE, KEYDOWN, KEYUP, MOUSEWHEEL

from editor.features.playtests.statistics import summarise_attempts
from editor.features.playtests.ui.state import ResultsState
from editor.formats import files
from tests.benchmarks.figures import Figure, percentile
from tests.benchmarks.window import running
from tests.corpus import ROOT
from tests.features.playtests.players import simulate


def measure():
    level = files.load(next((ROOT / "levels").glob("*-two-roads.json"))).level
    name = f"1,000 attempts, {level.grid.width}×{level.grid.height}"
    with tempfile.TemporaryDirectory() as folder, running(level) as (driver, frame):
        for path in simulate(folder, [level], 25, 40, random.Random(1)):
            driver.post(DROPFILE, file=str(path))
        loader = driver.app.context.shared(ResultsState).loader
        frame()
        while loader.waiting:
            frame()
        frame()
        driver.hover("attempt:0")
        work = []
        for count in range(600):
            driver.post(MOUSEWHEEL, x=0, y=-1, precise_x=0.0, precise_y=-1.0)
            if count % 20 == 0:
                for kind in KEYDOWN, KEYUP:
                    driver.key_event(kind, "PDL"[count // 20 % 3])
            work.append(frame() * 1000)
        logs = loader.loaded.levels[level.grid].logs
    assert len(logs) == 1000
    yield Figure(f"frame work, {name}, p99", percentile(work, 99), "ms", at_most=16)
    began = time.process_time()
    total = summarise_attempts(level.grid, logs)
    yield Figure(f"replaying and searching {name}", time.process_time() - began, "s")
    yield Figure("moves left undecided", total.undecided, "", at_most=0)
