"""A user's script: what recording costs, scrubbing a long search, and the wait after a save."""

import random
import runpy
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from editor.resources import resource_folder
from tests.benchmarks.figures import Figure, percentile
from tests.benchmarks.window import running
from tests.corpus import PUBLISHED, ROOT, drawn_level, level_of
from tests.solvers.samples import FAULTY, LABELS

EXAMPLES = resource_folder("assets") / "solvers"


def _cpu(function, *arguments):
    began = time.process_time()
    function(*arguments)
    return time.process_time() - began


def measure_recording():
    """The example A* on the published example: on a plain game, and recorded into a trace."""
    from editor.game.pulse import keep_going
    from editor.solvers.answers.logged import run_here
    from editor.solvers.game import Game
    from editor.solvers.solver import Question

    solve, level = runpy.run_path(str(EXAMPLES / "astar.py"))["solve"], level_of(PUBLISHED)
    question, plain, recorded = Question(level.grid, level.variant, 600, traced=True), [], []
    for _ in range(5):
        plain.append(_cpu(solve, Game(level.grid.rows())))
        recorded.append(_cpu(run_here, solve, "", question, keep_going))
    yield Figure("a script's time, plain, best of 5", min(plain), "s")
    yield Figure("the same, recorded", min(recorded) / min(plain), "times", at_most=2)


def _watch(driver, frame, script):
    from editor.solvers.scripts.script import script_solver

    context = driver.app.context
    context.viewing.watch(script_solver(script), context.document, is_script=True)
    driver.press("F2", "S")
    while not driver.app.screen.search.debugger:
        frame()
    return driver.app.screen.search


def measure_scrubbing():
    """The pointer jumps to a random place every frame, under each of the four questions."""
    chance = random.Random(1)
    with running(level_of(PUBLISHED)) as (driver, frame):
        search = _watch(driver, frame, EXAMPLES / "cautious_heuristic.py")
        count, track = search.debugger.timeline.length - 1, driver.controls.spots["timeline"].area
        for key, aspect in enumerate(("why", "effort", "queue", "tree"), 1):
            driver.press(str(key))
            driver.hold("timeline")
            work = []
            for _ in range(300):
                driver.move_pointer((chance.randrange(track.left, track.right), track.centery))
                work.append(frame() * 1000)
            driver.release()
            name = f"frame work, scrubbing {count:,} expansions ({aspect}), p99"
            yield Figure(name, percentile(work, 99), "ms", at_most=16)
        family = [psutil.Process(), *psutil.Process().children(recursive=True)]
        megabytes = sum(each.memory_info().rss for each in family) / 1e6
    yield Figure("memory with workers meanwhile", megabytes, "MB", at_most=300)


def measure_saving():
    """From writing the script to the frame that shows its new search."""
    from editor.formats import files

    level, waits = files.load(ROOT / "levels" / "lesson-3-going-back-to-heal.json").level, []
    with tempfile.TemporaryDirectory() as folder, running(level) as (driver, frame):
        script, text = Path(folder, "mine.py"), (EXAMPLES / "astar.py").read_text()
        script.write_text(text)
        search = _watch(driver, frame, script)
        for count in range(1, 11):
            before, began = search.debugger, time.perf_counter()
            script.write_text(text + "#" * count)
            while search.debugger is before:
                frame()
            waits.append(time.perf_counter() - began)
    yield Figure("save to new search on screen, median of 10", statistics.median(waits), "s")
    yield Figure("the slowest of those", max(waits), "s", at_most=1)


def _read_code(driver, frame, script):
    from editor.solvers.scripts.script import script_solver

    context = driver.app.context
    context.viewing.watch(script_solver(script), context.document, is_script=True)
    driver.press("F2")
    while not driver.app.screen.views["code"].stepper:
        frame()
    return driver.app.screen.views["code"]


def measure_code():
    """The code view, after a save on a counterexample, and under a pointer that jumps about."""
    chance, waits, work = random.Random(1), [], []
    with tempfile.TemporaryDirectory() as folder, running(drawn_level("*@gooH")) as (driver, frame):
        script, text = Path(folder, "mine.py"), (EXAMPLES / "buggy_search.py").read_text()
        script.write_text(text)
        view = _read_code(driver, frame, script)
        for count in range(1, 11):
            before, began = view.stepper, time.perf_counter()
            script.write_text(text + "#" * count)
            while view.stepper is before:
                frame()
            waits.append(time.perf_counter() - began)
    yield Figure("save to new lines on screen, slowest of 10", max(waits), "s", at_most=1)
    with running(level_of(PUBLISHED)) as (driver, frame):
        began = time.perf_counter()
        lines = len(_read_code(driver, frame, EXAMPLES / "astar.py").stepper.lines)
        yield Figure(f"recording {lines:,} lines", time.perf_counter() - began, "s")
        frame()
        track = driver.controls.spots["timeline"].area
        driver.hold("timeline")
        for _ in range(600):
            driver.move_pointer((chance.randrange(track.left, track.right), track.centery))
            work.append(frame() * 1000)
        family = [psutil.Process(), *psutil.Process().children(recursive=True)]
        megabytes = sum(each.memory_info().rss for each in family) / 1e6
    yield Figure("frame work, scrubbing them, p99", percentile(work, 99), "ms", at_most=16)
    yield Figure("memory with workers meanwhile", megabytes, "MB", at_most=300)


def measure_counterexamples():
    """Each labelled script in a process of its own, from the start to the named cause."""
    import editor

    for folder in dict.fromkeys(path.parent for path in FAULTY):
        times, tiles, named = [], [], []
        for path in (path for path in FAULTY if path.parent == folder):
            began, label = time.perf_counter(), LABELS[path]
            result = editor.counterexample(path)
            times.append(time.perf_counter() - began)
            tiles.append(sum(tile != 0 for row in result["content"] for tile in row))
            named += [result["causes"] == [label["cause"]]] if label["cause"] else []
        first = folder.name == "solvers"
        name = f"{len(times)} faulty scripts in {folder.name}"
        yield Figure(f"{name}, median", statistics.median(times), "s")
        yield Figure("the slowest", max(times), "s", at_most=3 if first else None)
        yield Figure("most open tiles", max(tiles), "tiles", at_most=12 if first else None)
        yield Figure(
            f"the right cause, of {len(named)}", 100 * statistics.mean(named), "%", at_least=80
        )
