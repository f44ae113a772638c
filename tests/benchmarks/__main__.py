"""python -m tests.benchmarks [NAME ...]: prints each figure beside its aim."""

import argparse
import os
import platform
import tempfile

from tests.benchmarks import (
    analysing,
    debugging,
    designing,
    evolving,
    hosting,
    largest,
    marking,
    playtests,
    proving,
    scoring,
    window,
)

BENCHMARKS = {
    "scoring": scoring.measure,
    "registered": scoring.measure_registered,
    "evaluating": scoring.measure_evaluating,
    "proving": proving.measure,
    "deep-puzzles": proving.measure_deep_puzzles,
    "what-if": analysing.measure_what_if,
    "difficulty": analysing.measure_difficulty,
    "generating": designing.measure_generating,
    "puzzles": designing.measure_puzzles,
    "repairing": designing.measure_repairing,
    "largest": largest.measure_analyses,
    "generating-large": largest.measure_generating,
    "evolving": evolving.measure_evolving,
    "run": evolving.measure_run,
    "gallery": window.measure_gallery,
    "results": playtests.measure,
    "hosting": hosting.measure,
    "scrubbing": debugging.measure_scrubbing,
    "recording": debugging.measure_recording,
    "counterexamples": debugging.measure_counterexamples,
    "saving": debugging.measure_saving,
    "code": debugging.measure_code,
    "marking": marking.measure,
    "latency": window.measure_latency,
    "intentions": window.measure_intentions,
    "busy": window.measure_busy,
    "frames": window.measure_frames,
    "rest": window.measure_rest,
    "launch": window.measure_launch,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed editor has its bytecode.
    os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    if platform.system() == "Linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as home:
        os.environ["MINIDUNGEONS_HOME"] = home
        figures = []
        for name in names:
            for figure in BENCHMARKS[name]():
                print(figure, flush=True)
                figures.append(figure)
    raise SystemExit(any(figure.missed for figure in figures))
