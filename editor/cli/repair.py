"""Change few tiles, so that a level passes both verdicts."""

import argparse

from editor.cli import common
from editor.cli.common import FAILED, PASSED
from editor.cli.output import say
from editor.design.obstacles import why_impossible, why_none_was_found
from editor.design.proposal import fixes_within
from editor.game.words import counted, score_text
from editor.search.budget import Budget


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_in_and_out_arguments(parser)
    common.add_seconds_option(parser, 4)
    parser.epilog = "Exit status: 0 repaired, 1 no repair found, 2 a file or argument is unusable."


def run(options: argparse.Namespace) -> int:
    level = common.load_one(options).level
    if reason := why_impossible(level):
        return _give_up(options.file, reason)
    budget = Budget(options.seconds)
    if not (found := list(fixes_within(level, None, budget))):
        if budget.seconds_left <= 0:
            return _give_up(options.file, "Time ran out. Allow more --seconds.")
        return _give_up(options.file, why_none_was_found(level, Budget(options.seconds)))
    proposal = found[-1]
    repaired = proposal.after.level
    common.write_levels([repaired], options.out, None, options.force)
    before, after = (score_text(each.score.quality) for each in (proposal.before, proposal.after))
    changed = counted(len(proposal.changes), "tile")
    say(f"{options.out}: passes both verdicts. {changed} changed; quality {before} to {after}.")
    if proposal.caveat:
        say(proposal.caveat)
    for x, y in proposal.changes:
        say(f"  {x}, {y}: {level.grid[x, y].label} to {repaired.grid[x, y].label}")
    return PASSED


def _give_up(file: str, reason: str) -> int:
    say(f"{file}: no repair was found, and nothing was written. {reason}")
    return FAILED
