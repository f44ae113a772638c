"""Folders as the benchmark's experiments write them."""

import json
from pathlib import Path

from editor.analysis.benchmark_score import score_level
from editor.game.variants import NAMED


def chromosome(grid, variant=NAMED[0]):
    score = score_level(grid, variant)
    return json.dumps({"content": grid.rows(), "info": score.info, "quality": score.quality})


def write_generation(run, number, texts):
    folder = Path(run, f"iter_{number}")
    folder.mkdir(parents=True, exist_ok=True)
    for place, text in enumerate(texts):
        (folder / f"chromosome_{place}.json").write_text(text)
