"""Scoring, in turns with the benchmark where it is installed."""

import random
import time
from statistics import mean

import numpy as np

import editor
from editor.benchmark import likeness
from editor.features.design.generate import Order, generate
from editor.game import variants
from tests.benchmarks.figures import Figure, timed
from tests.corpus import LEVELS, PUBLISHED, content_of

VARIANT, FAST = "mdungeons-v0", "mdungeons-fast-v0"


def _peer():
    try:
        import pcg_benchmark
    except ImportError:
        print("pcg_benchmark is not installed: skipping the comparison")
        return None
    return pcg_benchmark


def measure():
    """`info` on the named variants' levels."""
    pcg_benchmark = _peer()
    ours, theirs = {}, {}
    for name, entry in LEVELS.items():
        if entry["variant"]:
            ours[name], _ = timed(editor.make(entry["variant"]).info, content_of(entry))
            if pcg_benchmark:
                problem = pcg_benchmark.make(entry["variant"])._problem
                theirs[name], _ = timed(problem.info, content_of(entry))
    for who, seconds in ("ours", ours), ("pcg_benchmark", theirs):
        if seconds:
            yield Figure(f"info, {len(seconds)} levels, {who}", sum(seconds.values()), "s")
            yield Figure(f"info, published example, {who}", seconds[PUBLISHED["id"]] * 1000, "ms")
    if theirs:
        yield Figure("info, speed-up", sum(theirs.values()) / sum(ours.values()), "×", at_least=40)


def _noise(count):
    return np.random.default_rng(0).integers(8, size=(count, 12, 8)).tolist()


def _batches():
    solved = [e for e in LEVELS.values() if e["variant"] == VARIANT and e["route"]]
    order = Order(variants.lookup(VARIANT), count=100)
    return {
        "noise": _noise(100),
        "solvable": [content_of(entry) for entry in random.Random(0).sample(solved, 100)],
        "quickly solved": [content_of(e) for e in sorted(solved, key=lambda e: e["pops"])[:100]],
        "generated": [each.level.grid.rows() for each in generate(order)],
    }


def _cold(evaluate, *arguments):
    """Processor seconds with nothing remembered from an earlier run, and the result."""
    likeness.forget()
    began = time.process_time()
    result = evaluate(*arguments)
    return time.process_time() - began, result


def _in_turns(peer, *arguments):
    """The machine's speed drifts, so the one stock run pauses every second for a run of ours."""
    runs, due, paused = [], 0, 0

    def pausing(method):
        def call(*given):
            nonlocal due, paused
            if time.monotonic() > due:
                began = time.process_time()
                runs.append(_cold(peer.make(FAST).evaluate, *arguments))
                paused += time.process_time() - began
                due = time.monotonic() + 1
            return method(*given)

        return call

    stock = peer.make(VARIANT)
    for name in "info", "diversity":
        setattr(stock._problem, name, pausing(getattr(stock._problem, name)))
    seconds, result = _cold(stock.evaluate, *arguments)
    return seconds - paused, result, runs


def measure_registered():
    """The benchmark's own `env.evaluate` on 100 levels, with its problem class and with ours."""
    if not (pcg_benchmark := _peer()):
        return
    parameters = variants.lookup(VARIANT).parameters()
    pcg_benchmark.register(FAST, editor.MiniDungeonProblem, parameters)
    control = [{"col_treasures": 5, "solution_length": 30}]
    for kind, levels in _batches().items():
        theirs, expected, runs = _in_turns(pcg_benchmark, levels, control)
        ours, found = mean(seconds for seconds, _ in runs), runs[0][1]
        gap = max(np.abs(found[3][name] - scores).max() for name, scores in expected[3].items())
        yield Figure(f"env.evaluate, 100 {kind}, pcg_benchmark", theirs, "s")
        yield Figure(f"env.evaluate, 100 {kind}, ours", ours * 1000, "ms")
        yield Figure(f"env.evaluate, 100 {kind}, speed-up", theirs / ours, "×", at_least=30)
        yield Figure(f"env.evaluate, 100 {kind}, largest gap in a score", gap, "", at_most=1e-12)


def measure_evaluating():
    """Four times the levels take 16 times as long if it is quadratic, and 64 if cubic."""
    evaluate = editor.make(VARIANT).evaluate
    for kind, levels in ("noise", _noise(4000)), ("equal", _noise(1) * 4000):
        few, many = (_cold(evaluate, levels[:count])[0] for count in (1000, 4000))
        yield Figure(f"evaluate, 1,000 {kind}", few, "s")
        yield Figure(f"evaluate, 4,000 {kind}", many, "s")
        yield Figure(f"evaluate, {kind}, growth", many / few, "×", at_most=20)
