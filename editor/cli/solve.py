"""Print a route through a level, and its outcome."""

import argparse
import json

from editor.cli import common, paths
from editor.cli.common import FAILED, PASSED
from editor.cli.output import say
from editor.game.rules import replay
from editor.game.words import counted, displayable
from editor.search.budget import NoWin
from editor.solvers.solver import Question, best_answer
from editor.solvers.table import solver_named

_OUTCOMES = {NoWin.IMPOSSIBLE: "impossible", NoWin.UNDECIDED: "undecided"}
_FIGURES = ("moves", "kills", "treasures", "potions", "health", "lowest_health")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=paths.source, metavar="FILE")
    common.add_solver_option(parser, "shortest")
    common.add_reading_options(parser, single=True)
    common.add_seconds_option(parser, 10)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.epilog = "Exit status: 0 a win, 1 no win found, 2 a file or argument is unusable."


def run(options: argparse.Namespace) -> int:
    level = common.load_one(options).level
    solver = solver_named(options.solver_name)
    answer = best_answer(solver, Question(level.grid, level.variant, options.seconds))
    walk = replay(level.grid, answer.route) if answer.route else None
    if options.json:
        figures = dict.fromkeys(_FIGURES)
        if walk:
            taken = walk.kills, walk.treasures, walk.potions
            values = len(walk.moves), *taken, walk.end.health, walk.lowest_health
            figures = dict(zip(_FIGURES, values, strict=True))
        record = {
            "file": str(options.file),
            "solver": options.solver_name,
            "outcome": _OUTCOMES[answer.outcome] if isinstance(answer.outcome, NoWin) else "win",
            "route": answer.route,
            **figures,
            "proven_best": answer.proven_best,
            "remark": answer.remark,
        }
        say(json.dumps(record))
        return PASSED if walk else FAILED
    say(displayable(f"{options.file}: {solver.title}"))
    if walk:
        say(walk.moves)
        say(
            f"Wins in {counted(len(walk.moves), 'move')} with {counted(walk.kills, 'kill')}, "
            f"{walk.treasures} treasure and {counted(walk.potions, 'potion')}; "
            f"lowest health {walk.lowest_health}."
        )
    say(answer.remark)
    return PASSED if walk else FAILED
