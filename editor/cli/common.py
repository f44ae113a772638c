"""Holds what the subcommands share: exit statuses, options, and reading and writing levels."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from editor.cli import paths
from editor.cli.output import say, warn
from editor.formats import files
from editor.formats.gathering import SourcedLevel, Unusable, gather, sourced_levels
from editor.game import variants
from editor.game.errors import InputError
from editor.game.level import MAX_TARGET, Targets
from editor.game.transforms import swapped
from editor.game.variants import Variant, number
from editor.search.budget import MAX_SECONDS

PASSED, FAILED, UNUSABLE = 0, 1, 2


def complain(message: str) -> int:
    warn(message)
    return UNUSABLE


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Reports a bad argument on one line, like every other error."""
        raise SystemExit(complain(f"{message} (see {self.prog} --help)"))

    def _print_message(self, message: str, file: Any = None) -> None:
        """Prints help or the version. Unlike argparse's own method, it reports a failure."""
        say(*message.splitlines())


@contextmanager
def naming(file: object) -> Iterator[None]:
    """Puts the file's name before the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def add_reading_options(parser: argparse.ArgumentParser, single: bool = False) -> None:
    parser.add_argument("--variant", metavar="NAME", help="use this variant, not the file's")
    parser.add_argument("--swap-01", action="store_true", help="exchange 0 and 1, for gym-pcgrl")
    if single:
        parser.add_argument("--index", type=int, metavar="N", help="the level of a set, from 0")


def add_parameter_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--enemies", type=int, metavar="N", help="kills that a level must force")
    parser.add_argument(
        "--solver",
        type=int,
        metavar="N",
        help="tries that each stage of the benchmark's solver gets, repeats and deaths included",
    )


def add_force_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace files, whatever they hold")


def add_in_and_out_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds the arguments of a command that reads one level file and writes another."""
    parser.add_argument("file", type=paths.in_file, metavar="IN")
    meaning = "its suffix picks the format"
    parser.add_argument("out", type=paths.out_file, metavar="OUT", help=meaning)
    add_reading_options(parser, single=True)
    add_parameter_options(parser)
    add_force_option(parser)


def add_target_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--treasures", type=int, metavar="N", help="target: treasure collected")
    parser.add_argument("--length", type=int, metavar="N", help="target: solution length")


def add_seconds_option(
    parser: argparse.ArgumentParser, default: float, purpose: str = "time for a search, a level"
) -> None:
    def seconds(text: str) -> float:
        try:
            return number("seconds", float(text), 0, MAX_SECONDS)
        except InputError as error:
            raise argparse.ArgumentTypeError(error) from None

    meaning = f"{purpose} (default: {default})"
    parser.add_argument("--seconds", type=seconds, default=default, metavar="S", help=meaning)


class Overrides:
    """Applies the options that replace what a file says. Its constructor checks them."""

    def __init__(self, options: argparse.Namespace) -> None:
        given = {key: value for key, value in vars(options).items() if value is not None}
        self._variant = variants.lookup(given["variant"]) if "variant" in given else None
        self._swap = given.get("swap_01", False)
        self._parameters = {key: given[key] for key in ("enemies", "solver") if key in given}
        variants.NAMED[0].changed(**self._parameters)  # This raises for a value out of range.
        self._targets = {
            key: number(key, given[key], 0, MAX_TARGET, whole=True)
            for key in ("treasures", "length")
            if key in given
        }

    def apply(self, found: SourcedLevel) -> SourcedLevel:
        level = swapped(found.level) if self._swap else found.level
        try:
            variant, targets = self.variant(level.variant), self.targets(level.targets)
            level = replace(level, variant=variant, targets=targets)
        except InputError as error:
            raise Unusable(found.file, str(error), found.index) from None
        assumed = found.variant_assumed and not self._variant
        return replace(found, level=level, variant_assumed=assumed)

    def variant(self, stored: Variant) -> Variant:
        return (self._variant or stored).changed(**self._parameters)

    def targets(self, stored: Targets | None) -> Targets | None:
        if stored:
            return replace(stored, **self._targets)
        if len(self._targets) == 1:
            raise InputError("the file has no targets, so give both --treasures and --length")
        return Targets(**self._targets) if self._targets else None


def gathered(
    given: Sequence[str], overrides: Overrides, every_file: bool = False
) -> Iterator[SourcedLevel | Unusable]:
    """Yields the levels of files, folders and patterns, and an error for each unusable one."""
    names: list[str | Unusable] = []
    for typed in given:
        try:
            names += paths.matching(typed)
        except Unusable as error:
            names.append(error)
    # They are gathered together, since a shell passes `run/iter_*` as many paths of one run.
    for item in gather(names, every_file):
        try:
            yield item if isinstance(item, Unusable) else overrides.apply(item)
        except Unusable as error:
            yield error


def usable_levels(items: Iterable[SourcedLevel | Unusable]) -> tuple[list[SourcedLevel], int]:
    """Prints the errors among the items. Returns the levels, and the exit status so far."""
    levels, status = [], PASSED
    for item in items:
        if isinstance(item, Unusable):
            status = complain(str(item))
        else:
            levels.append(item)
    return levels, status


def load_levels(options: argparse.Namespace) -> list[SourcedLevel]:
    """Returns the levels of `options.file`, or only the one at `options.index`."""
    overrides = Overrides(options)
    with naming(options.file):
        levels = sourced_levels(files.load(Path(options.file)), options.file)
        if options.index is not None:
            levels = [levels[int(number("--index", options.index, 0, len(levels) - 1))]]
    if levels[0].remark:
        warn(f"{options.file}: note: {levels[0].remark}")
    return list(map(overrides.apply, levels))


def load_one(options: argparse.Namespace) -> SourcedLevel:
    levels = load_levels(options)
    if len(levels) > 1:
        raise InputError(f"{options.file}: it holds {len(levels):,} levels; pick one with --index")
    return levels[0]
