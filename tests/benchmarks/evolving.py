"""How soon evolution passes the benchmark, and how the window bears a long run."""

import statistics
import tempfile
import time
from functools import cache
from pathlib import Path

from editor.features.generations.evolution import MOST_GENERATIONS, Recipe, next_generation
from editor.features.generations.ui.plugin import Generations
from tests.benchmarks.figures import Figure, percentile
from tests.benchmarks.window import running
from tests.corpus import LEVELS, level_of
from tests.features.generations.runs import chromosome, write_generation

SEEDS = 20


def first_pass(recipe):
    """Processor seconds, the generation, and the level."""
    began, population = time.process_time(), ()
    for generation in range(MOST_GENERATIONS):
        population = next_generation(recipe, generation, population)
        if population[0].grade.passes_benchmark:
            return time.process_time() - began, generation, population[0]
    raise AssertionError(f"no level passed: {recipe}")


def measure_evolving():
    seconds, generations, firsts = zip(*(first_pass(Recipe(s)) for s in range(SEEDS)), strict=True)
    title = f"first benchmark pass, {SEEDS} seeds"
    yield Figure(f"{title}: median", statistics.median(seconds), "s")
    yield Figure(f"{title}: slowest", max(seconds), "s", at_most=60)
    yield Figure(f"{title}: median generation", statistics.median(generations), "")
    yield Figure(f"{title}: latest generation", max(generations), "")
    passing = sum(each.grade.passes_rules is True for each in firsts)
    yield Figure(f"{title}: also pass the design rules", passing, "")


def write_long_run(folder):
    text_of, population = cache(chromosome), ()
    for number in range(200):
        population = next_generation(Recipe(2, population=100), number, population)
        write_generation(folder, number, [text_of(each.grid) for each in population])


def watch(folder):
    """The slider moves every frame while the run is read and scored."""
    with running(level_of(LEVELS["published-example-000"])) as (driver, frame):
        driver.app.open_soon(folder)
        work, began = [frame()], time.perf_counter()
        run = driver.app.context.shared(Generations).lineage
        while not run.complete:
            run.seek(len(work) % (run.playback.length + 1))
            work.append(frame() * 1000)
        seconds = time.perf_counter() - began
    title = "a run of 200 generations of 100"
    yield Figure(f"{title}: different levels", run.tally.levels, "")
    yield Figure(f"{title}: read and scored in", seconds, "s")
    yield Figure(f"{title}: frame work, median", statistics.median(work), "ms")
    yield Figure(f"{title}: frame work, p99", percentile(work, 99), "ms", at_most=16)


def measure_run():
    with tempfile.TemporaryDirectory() as folder:
        write_long_run(folder)
        yield from watch(Path(folder))
