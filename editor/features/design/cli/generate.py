"""Make levels that pass both verdicts, one file each."""

import argparse
import secrets
from pathlib import Path

from editor.cli import common
from editor.cli.common import FAILED, PASSED, Overrides
from editor.cli.output import say, with_progress
from editor.cli.paths import in_file, out_folder
from editor.cli.writing import Writer
from editor.features.design.difficulties import DIFFICULTIES
from editor.features.design.generate import MOST_LEVELS, Order, generate
from editor.features.design.styles import STYLES
from editor.formats import files, level_file
from editor.game import variants
from editor.game.errors import InputError
from editor.game.level import Level
from editor.game.variants import number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--variant", metavar="NAME", help="default: mdungeons-v0, or that of --around"
    )
    parser.add_argument("--count", type=int, default=1, metavar="N")
    parser.add_argument("--out", type=out_folder, required=True, metavar="DIR")
    common.add_target_options(parser)
    parser.add_argument(
        "--sample-targets",
        action="store_true",
        help="draw each level's targets as the benchmark does",
    )
    parser.add_argument(
        "--difficulty",
        choices=DIFFICULTIES,
        help="default: any level that passes, which is quicker and hits more targets",
    )
    parser.add_argument(
        "--around", type=in_file, metavar="FILE", help="keep this level's locked tiles"
    )
    parser.add_argument("--style", choices=STYLES, help="default: a mix")
    parser.add_argument(
        "--seed", type=int, metavar="N", help="default: a random one, in the files' names"
    )
    common.add_parameter_options(parser)
    common.add_force_option(parser)
    parser.epilog = (
        "Exit status: 0 done, 1 a level misses its targets or difficulty, "
        "2 an argument is unusable."
    )


def run(options: argparse.Namespace) -> int:
    count = int(number("--count", options.count, 1, MOST_LEVELS))
    around = _only_level(options.around) if options.around else None
    variant = Overrides(options).variant(around.variant if around else variants.NAMED[0])
    treasures, length = options.treasures, options.length
    if options.sample_targets and (treasures, length) != (None, None):
        raise InputError("--sample-targets can't be combined with --treasures or --length")
    seed = secrets.randbelow(1_000_000) if options.seed is None else options.seed
    order = Order(
        variant,
        count,
        treasures,
        length,
        options.sample_targets,
        options.style,
        seed,
        options.difficulty,
        around,
    )
    digits = max(3, len(str(count)))
    paths = [options.out / f"level-{seed}-{n:0{digits}}.json" for n in range(1, count + 1)]
    writer = Writer("generate", options)
    for path in paths:
        writer.check(path)
    status = PASSED
    for path, generated in zip(paths, with_progress(generate(order), count), strict=True):
        with common.naming(path):
            files.make_folder(options.out)
        writer.write(path, level_file.write(generated.level))
        line = f"{path}: passes both verdicts."
        if generated.miss:
            line, status = f"{line} MISS. {generated.miss}", FAILED
        if not generated.distinct:
            line += " Too like an earlier level to pass diversity."
        say(line)
    return status


def _only_level(file: str) -> Level:
    with common.naming(file):
        levels = files.load(Path(file)).levels
        if len(levels) > 1:
            raise InputError(f"it holds {len(levels):,} levels, and --around takes one")
    return levels[0]
