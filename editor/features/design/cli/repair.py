"""Change few tiles, so that a level passes both verdicts and keeps its puzzle."""

import argparse

from editor.cli import common
from editor.cli.common import FAILED, PASSED
from editor.cli.output import say
from editor.cli.writing import Writer
from editor.features.design.fixes import DEFAULT_SECONDS, best_fixes
from editor.features.design.proposal import Proposal
from editor.game.words import counted, score_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_in_and_out_arguments(parser)
    purpose = "the most work for the search, in a laptop's seconds; it is counted in steps"
    common.add_seconds_option(parser, DEFAULT_SECONDS, purpose)
    parser.epilog = "Exit status: 0 repaired, 1 no repair found, 2 a file or argument is unusable."


def run(options: argparse.Namespace) -> int:
    level = common.load_one(options).level
    writer = Writer("repair", options)
    writer.check_levels(options.out, [level])
    found = best_fixes(level, options.seconds)
    if proposal := found.by_tiles:
        writer.write_levels(options.out, [proposal.after.level])
        _report(options.out, proposal)
    else:
        reason = found.why_none + (" Allow more --seconds." if found.ran_out else "")
        say(f"{options.file}: no repair was found, and nothing was written. {reason}")
    if advice := found.budget_advice("--solver {}"):
        say(advice)
    return PASSED if proposal else FAILED


def _report(out: object, proposal: Proposal) -> None:
    before, after = (score_text(each.score.quality) for each in (proposal.before, proposal.after))
    changed = counted(len(proposal.changes), "tile")
    say(f"{out}: passes both verdicts. {changed} changed; quality {before} to {after}.")
    old, new = proposal.before.level.grid, proposal.after.level.grid
    for x, y in proposal.changes:
        say(f"  {x}, {y}: {old[x, y].label} to {new[x, y].label}")
    if proposal.changes:
        moves = " to ".join("none" if each is None else str(each) for each in proposal.moves)
        difficulties = proposal.difficulty_before, proposal.difficulty_after
        difficulty = " to ".join("none" if each is None else f"{each:.2f}" for each in difficulties)
        say(f"Moves of the shortest win: {moves}. Estimated difficulty: {difficulty}.")
    for warning in proposal.warnings:
        say(f"Warning: {warning}")
