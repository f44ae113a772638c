"""`info` on the named variants' levels, in turns with the benchmark where it is installed."""

import editor
from tests.benchmarks.figures import Figure, timed
from tests.corpus import LEVELS, PUBLISHED, content_of


def measure():
    try:
        import pcg_benchmark
    except ImportError:
        pcg_benchmark = None
        print("pcg_benchmark is not installed: skipping the comparison")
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
