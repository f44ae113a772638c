"""The real app, with real workers, at 60 frames a second."""

import random
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial

import psutil
from pygame import MOUSEWHEEL

from editor.analysis.design_rules import Verdict
from editor.game.level import Level
from editor.game.transforms import turned
from editor.game.variants import Variant
from tests.benchmarks.figures import Figure, percentile, timed
from tests.corpus import DATA, LEVELS, ROOT, level_of, random_grid

SIZE = (1440, 900)

# This runs the real entry point, and prints a line once its first frame has been shown. It imports
# nothing of ours beforehand, as `main` prepares for its imports.
_LAUNCH = """
import os
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import pygame
class Window(pygame.Window):
    def flip(self):
        super().flip()
        del Window.flip
        print(flush=True)
pygame.Window = Window
from editor.cli import main
main([])
"""

_RESTING = """
import sys, pygame
from editor.cli import main
from editor.ui.window.app import App
frame, keys = App.frame, [pygame.K_F2, pygame.K_s] if sys.argv[1:] else []
def scripted(app, *arguments):
    frame(app, *arguments)
    if keys:
        key = pygame.Event(pygame.KEYDOWN, key=keys.pop(0), mod=0, scancode=0, unicode="")
        pygame.event.post(key)
    elif app.screen.animating:
        App.frame = frame  # Each event draws a frame, so it must be sent only once.
        pygame.event.post(pygame.Event(pygame.WINDOWMINIMIZED))
App.frame = scripted
main(["levels/12-the-deep-mine.json"])
"""


@contextmanager
def running(level):
    """Gives the driver, and a function that runs one paced frame and returns its work time."""
    from editor.ui.window.display import open_window
    from editor.ui.window.loop import Pacer
    from editor.workspace.editing.document import Document
    from editor.workspace.editing.session import Session
    from editor.workspace.jobs.worker import ProcessWorker
    from tests.driver import Driver

    window = open_window(SIZE)
    driver = Driver(Session(Document(level)), SIZE, ProcessWorker)
    driver.surface = window.get_surface()
    pacer = Pacer(driver.app)

    def frame(edit=lambda: None):
        elapsed = pacer.wait()
        edit()
        work, _ = timed(driver.frame, elapsed)
        window.flip()
        return work

    try:
        while not driver.app.context.verdicts.score.fresh:
            frame()
        yield driver, frame
    finally:
        driver.app.close()
        window.destroy()


def measure_latency():
    """Each corpus level is committed as an edit; the clock stops when its score is on screen."""
    edited_at = []

    def edit(driver, level):
        edited_at.append(time.perf_counter())
        driver.document.commit(level, "edit")

    for size, aim in ((8, 12), 50), ((16, 24), 150):
        levels = [level_of(entry) for entry in LEVELS.values() if entry["variant"]]
        levels = [level for level in levels if level.grid.size == size]
        waits = []
        with running(levels[-1]) as (driver, frame):
            for level in levels:
                frame(partial(edit, driver, level))
                while not driver.app.context.verdicts.score.fresh:
                    frame()
                waits.append((time.perf_counter() - edited_at[-1]) * 1000)
        name = f"edit to fresh score, {size[0]}×{size[1]}, p95 of {len(waits)}"
        yield Figure(name, percentile(waits, 95), "ms", at_most=aim)


def measure_intentions():
    """Times ten random strokes on each level of the pack, until its traps are on screen."""
    from editor.formats import files
    from editor.game.tiles import UNIQUE, Tile
    from editor.workspace.editing.gestures import repainted

    chance, waits = random.Random(0), []
    tiles = [tile for tile in Tile if tile not in UNIQUE]
    for path in sorted((ROOT / "levels").glob("[0-9]*.json")):
        level = files.load(path).level
        with running(level) as (driver, frame):
            job = driver.app.screen.intending.job
            for _ in range(10):
                for _ in range(20):  # The slower searches of the last stroke are under way by then.
                    frame()
                tile = chance.choice(tiles)
                cell = chance.choice(level.grid.find(*set(tiles) - {tile}))
                began = time.perf_counter()
                frame(partial(driver.document.commit, repainted(level, {cell: tile}), "edit"))
                while not job.fresh:
                    frame()
                waits.append((time.perf_counter() - began) * 1000)
    name = "stroke to fresh traps and intentions"
    yield Figure(f"{name}, median of {len(waits)}", statistics.median(waits), "ms")
    yield Figure(f"{name}, p95", percentile(waits, 95), "ms", at_most=100)


def is_decided(check):
    return all(finding.verdict is not Verdict.UNDECIDED for finding in check.findings)


def measure_busy():
    """The editor, its workers and `check` all share one core with a busy loop."""
    from editor.formats import files

    path, cores = DATA / "faults" / "slow-verdict.json", psutil.Process().cpu_affinity()
    check = [sys.executable, "main.py", "check", path, "--seconds", "10"]
    commands, windows = [], []
    psutil.Process().cpu_affinity(cores[:1])
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            for _ in range(3):
                run = partial(subprocess.run, cwd=ROOT, capture_output=True)
                commands.append(timed(run, check)[0])
                with running(files.load(DATA / "starter.json").level) as (driver, frame):
                    rules, began = driver.app.context.verdicts.rule_check, time.perf_counter()
                    frame(partial(driver.document.commit, files.load(path).level, "edit"))
                    while not rules.value or not is_decided(rules.value):
                        assert rules.running, "the window left the rules undecided"
                        frame()
                    windows.append(time.perf_counter() - began)
        finally:
            busy.kill()
            psutil.Process().cpu_affinity(cores)
    command, window = map(statistics.median, (commands, windows))
    yield Figure("check, beside a busy loop, median of 3", command, "s")
    yield Figure("the window's design rules, likewise", window, "s")
    yield Figure("the window's time over that of check", window / command, "×", at_most=3)


def paint_frames(level, count):
    """The work of each frame, in ms, while a stroke enters a new tile every frame."""
    import pygame

    chance, work = random.Random(1), []
    with running(level) as (driver, frame):
        while len(work) < count:
            driver.press(chance.choice("01146"))
            x, y = chance.randrange(level.grid.width - 12), chance.randrange(level.grid.height)
            for step in range(12):
                point = driver.point_of((x + step, y))
                driver.move_pointer(point)
                if step in (0, 11):
                    kind = pygame.MOUSEBUTTONUP if step else pygame.MOUSEBUTTONDOWN
                    driver.post(kind, pos=point, button=1)
                work.append(frame() * 1000)
            driver.press("Ctrl+Z")
    return work


def measure_frames():
    work = paint_frames(level_of(LEVELS["extreme-518"]), 900)
    yield Figure("frame work, painting 24×36, median", statistics.median(work), "ms")
    yield Figure("frame work, painting 24×36, p99", percentile(work, 99), "ms", at_most=8)
    crowded = random_grid(random.Random(1), 128, 128, (3, 10, 0, 0, 1, 1, 1, 1))
    work = paint_frames(Level(crowded, Variant(128, 128, 40, 1_000_000)), 200)
    yield Figure("frame work, painting 128×128, p99", percentile(work, 99), "ms")


def measure_gallery():
    """The wheel turns a notch every frame through 1,000 levels, while they are being scored."""
    from editor.formats.gathering import SourcedLevel

    levels = [level_of(entry) for entry in LEVELS.values() if entry["variant"] == "mdungeons-v0"]
    turns = ["flip across", "flip down", "rotate"]
    levels += [turned(level, turn) for turn in turns for level in levels]
    with running(levels[0]) as (driver, frame):
        driver.app.context.navigator.show_levels(
            "Many", [SourcedLevel(level) for level in levels[:1000]]
        )
        frame()
        driver.hover("gallery.grid")
        work = []
        for _ in range(500):
            driver.post(MOUSEWHEEL, x=0, y=-1, precise_x=0.0, precise_y=-1.0)
            work.append(frame() * 1000)
    yield Figure("frame work, scrolling 1,000 levels, p99", percentile(work, 99), "ms", at_most=16)


def measure_launch():
    seconds, megabytes = [], []
    for _ in range(5):
        began = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-c", _LAUNCH], cwd=ROOT, stdout=subprocess.PIPE
        ) as app:
            app.stdout.readline()
            seconds.append(time.perf_counter() - began)
            time.sleep(3)
            family = [psutil.Process(app.pid), *psutil.Process(app.pid).children(recursive=True)]
            megabytes.append(sum(each.memory_info().rss for each in family) / 1e6)
            app.kill()
    yield Figure("launch to first frame, median of 5", statistics.median(seconds), "s", at_most=1)
    yield Figure("memory with workers, largest of 5", max(megabytes), "MB", at_most=200)


def measure_rest():
    """The real loop, left alone, and then minimised while a search is being replayed."""
    for name, arguments in ("idle", []), ("minimised replay", ["replay"]):
        with subprocess.Popen([sys.executable, "-c", _RESTING, *arguments], cwd=ROOT) as app:
            time.sleep(8)
            share = psutil.Process(app.pid).cpu_percent(10)
            app.kill()
        yield Figure(f"share of a core, {name}", share, "%", at_most=2)
