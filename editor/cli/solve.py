"""Find or check a route through a level, with our solvers or yours."""

import argparse
import json

from editor.cli import common, paths
from editor.cli.common import FAILED, PASSED
from editor.cli.output import relay, say
from editor.cli.solver_options import add_solver_options, given_solver, question_for
from editor.game.errors import InputError
from editor.game.words import counted, displayable
from editor.search.budget import Won
from editor.solvers.answers.verification import WINS
from editor.solvers.builtin.exact import SHORTEST
from editor.solvers.diagnosis.examination import Examination, examine_fully, public_fields
from editor.solvers.solver import NOT_RECORDED, Broken, Failed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=paths.in_file, metavar="FILE")
    add_solver_options(parser, SHORTEST.name)
    common.add_reading_options(parser, single=True)
    common.add_seconds_option(parser, 10)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.epilog = "Exit status: 0 a win, 1 no win, 2 a file, script or argument is unusable."


def run(options: argparse.Namespace) -> int:
    level = common.load_one(options).level
    solver = given_solver(options, level) or SHORTEST
    question = question_for(options, level, solver)
    examination = examine_fully(solver, question)
    answer = examination.answer
    if isinstance(answer.outcome, Broken):
        raise InputError(answer.remark)
    relay(answer.printed)
    if options.json:
        name = options.solver_name or options.script or solver.name
        fields = public_fields(examination, question)
        say(json.dumps({"file": str(options.file), "solver": name, **fields}))
    else:
        for line in f"{options.file}: {solver.title}", *_lines(examination):
            say(displayable(line))
        review = examination.review
        if options.script and (
            isinstance(answer.outcome, Failed) or (review and review.first_wasted)
        ):
            say("To find out why, run `minidungeons counterexample` with the same --script.")
    return PASSED if isinstance(answer.outcome, Won) else FAILED


def _lines(examination: Examination) -> list[str]:
    answer, review, lines = examination.answer, examination.review, []
    if review:
        run = review.run
        lines += [
            run.moves,
            f"{'Wins' if run.won else 'Fails'} in {counted(run.moves_played, 'move')} with "
            f"{counted(run.kills, 'kill')}, {run.treasures} treasure and "
            f"{counted(run.potions, 'potion')}; lowest health {run.lowest_health}.",
        ]
    lines.append(answer.remark.removeprefix(WINS).strip())
    if answer.proven_best:
        return list(filter(None, lines))
    if review:
        lines += [review.sentence(slip) for slip in review.slips.values() if slip]
        lines += review.remarks
    for diagnosis in examination.diagnoses[-1:]:
        lines += [diagnosis.sequel, *(each.text for each in diagnosis.observations.values())]
    lines += [NOT_RECORDED] if answer.is_unrecorded else []
    return list(dict.fromkeys(filter(None, lines)))
