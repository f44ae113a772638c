"""Change few tiles, so that a level passes both verdicts."""

import argparse
from pathlib import Path

from editor.cli import common
from editor.cli.common import FAILED, PASSED
from editor.design.proposal import fixes
from editor.game.words import counted, displayable, score_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="IN")
    parser.add_argument("out", type=Path, metavar="OUT", help="its suffix picks the format")
    common.add_reading_options(parser, single=True)
    common.add_parameter_options(parser)
    common.add_seconds_option(parser, 4)
    common.add_force_option(parser)
    parser.epilog = "Exit status: 0 repaired, 1 no repair found, 2 a file or argument is unusable."


def run(options: argparse.Namespace) -> int:
    level = common.load_one(options).level
    if not (found := list(fixes(level, None, options.seconds))):
        advice = "Allow more --seconds" + ", or lock fewer tiles" * bool(level.locks)
        print(
            displayable(f"{options.file}: no repair was found, and nothing was written. {advice}.")
        )
        return FAILED
    proposal = found[-1]
    repaired = proposal.after.level
    common.write_levels([repaired], options.out, None, options.force)
    qualities = " to ".join(
        score_text(each.score.quality) for each in (proposal.before, proposal.after)
    )
    changed = counted(len(proposal.changes), "tile")
    print(
        displayable(f"{options.out}: passes both verdicts. {changed} changed; quality {qualities}.")
    )
    for x, y in proposal.changes:
        print(f"  {x}, {y}: {level.grid[x, y].label} to {repaired.grid[x, y].label}")
    return PASSED
