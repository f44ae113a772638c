"""Score levels without opening the window."""

import argparse
import json
from pathlib import Path
from typing import Any

from editor.analysis.explain import TARGET_TITLES, passing_bands, why_no_route
from editor.analysis.score import Score, score_level
from editor.cli.common import (
    FAILED,
    PASSED,
    Overrides,
    add_target_options,
    add_variant_options,
    complain,
)
from editor.formats import files
from editor.formats.loaded import Loaded
from editor.game.errors import InputError
from editor.game.words import counted, displayable, score_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="level files")
    add_variant_options(parser)
    add_target_options(parser)
    parser.add_argument("--json", action="store_true", help="print one line of JSON a level")
    parser.epilog = "Exit status: 0 all pass, 1 a level fails, 2 a file or argument is unusable."


def run(options: argparse.Namespace) -> int:
    overrides, status = Overrides(options), PASSED
    for name in options.paths:
        try:
            loaded = overrides.apply(files.load(Path(name)))
        except InputError as error:
            status = complain(f"{name}: {error}")
            continue
        score = score_level(loaded.level.grid, loaded.level.variant)
        print(
            json.dumps(_record(name, loaded, score))
            if options.json
            else _report(name, loaded, score)
        )
        status = max(status, PASSED if score.passes else FAILED)
    return status


def _record(name: str, loaded: Loaded, score: Score) -> dict[str, Any]:
    level = loaded.level
    return {
        "file": name,
        "variant": level.variant.name,
        "parameters": level.variant.parameters(),
        "variant_assumed": loaded.variant_assumed,
        "content": level.grid.rows(),
        "info": score.info,
        "quality": score.quality,
        "controlability": score.controlability(level.targets) if level.targets else None,
    }


def _report(name: str, loaded: Loaded, score: Score) -> str:
    level, info = loaded.level, score.info
    assumed = " (assumed; change it with --variant or --enemies)" * loaded.variant_assumed
    lines = [
        f"{name}: {'PASS' if score.passes else 'FAIL'}",
        f"  Variant: {level.variant.described}{assumed}",
        f"  Benchmark quality: {score_text(score.quality)}",
    ]
    for part in score.parts:
        lacks = "; ".join(lack.text for lack in part.lacks)
        lines.append(f"    {part.title:21}{score_text(part.score)}  {lacks}".rstrip())
    if score.route:
        lines.append(
            f"  Solver's route: {counted(len(score.route), 'move')}, "
            f"{counted(info['col_enemies'], 'kill')}, {info['col_treasures']} treasure"
        )
    else:
        lines.append(f"  No route. {why_no_route(score)}")
    if level.targets:
        lines.append(f"  Controlability: {score_text(score.controlability(level.targets))}")
        for key, passing in passing_bands(level.targets, level.variant).items():
            lines.append(f"    {TARGET_TITLES[key]:21}{info.get(key, 0)}; {passing} pass")
    return "\n".join(map(displayable, lines))
