"""Score levels without opening the window."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

from editor.analysis.assessment import Assessment, assess
from editor.cli.common import (
    FAILED,
    PASSED,
    Overrides,
    add_seconds_option,
    add_target_options,
    add_variant_options,
    complain,
)
from editor.cli.reports import Checked
from editor.formats import files
from editor.game.errors import InputError

_VERDICTS: dict[str, Callable[[Assessment], bool]] = {
    "benchmark": lambda assessment: assessment.score.passes,
    "rules": lambda assessment: assessment.review.passes is True,
    "both": lambda assessment: assessment.passes,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="level files")
    add_variant_options(parser)
    add_target_options(parser)
    add_seconds_option(parser, 2)
    parser.add_argument(
        "--require", choices=_VERDICTS, default="both", help="the verdict that a level must pass"
    )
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
        assessment = assess(loaded.level, options.seconds)
        checked = Checked(
            name, loaded.variant_assumed, assessment, _VERDICTS[options.require](assessment)
        )
        print(json.dumps(checked.record()) if options.json else checked.text())
        status = max(status, PASSED if checked.passed else FAILED)
    return status
