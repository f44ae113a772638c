"""What the subcommands share: exit statuses, error lines and the variant and target options."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from editor.formats import files
from editor.formats.loaded import Loaded
from editor.game import variants
from editor.game.errors import InputError
from editor.game.level import MAX_TARGET, Targets
from editor.game.variants import number
from editor.game.words import displayable
from editor.search.budget import MAX_SECONDS

PASSED, FAILED, UNUSABLE = 0, 1, 2


def complain(message: str) -> int:
    print(f"minidungeons: {displayable(message)}", file=sys.stderr)
    return UNUSABLE


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, like every other complaint."""
        raise SystemExit(complain(f"{message} (see {self.prog} --help)"))


def add_variant_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--variant", metavar="NAME", help="use this variant, not the file's")
    parser.add_argument("--enemies", type=int, metavar="N", help="kills that a level must force")
    parser.add_argument("--solver", type=int, metavar="N", help="pops that each stage may take")


def add_target_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--treasures", type=int, metavar="N", help="target: treasure collected")
    parser.add_argument("--length", type=int, metavar="N", help="target: solution length")


def add_seconds_option(parser: argparse.ArgumentParser, default: float) -> None:
    def seconds(text: str) -> float:
        try:
            return number("seconds", float(text), 0, MAX_SECONDS)
        except InputError as error:
            raise argparse.ArgumentTypeError(error) from None

    meaning = f"time for exact search, a level (default: {default})"
    parser.add_argument("--seconds", type=seconds, default=default, metavar="S", help=meaning)


class Overrides:
    """The options that replace what a file says. Making it checks them, before any file."""

    def __init__(self, options: argparse.Namespace) -> None:
        given = {key: value for key, value in vars(options).items() if value is not None}
        self._variant = variants.lookup(given["variant"]) if "variant" in given else None
        self._parameters = {key: given[key] for key in ("enemies", "solver") if key in given}
        variants.NAMED[0].changed(**self._parameters)
        self._targets = {
            key: number(key, given[key], 0, MAX_TARGET, whole=True)
            for key in ("treasures", "length")
            if key in given
        }

    def apply(self, loaded: Loaded) -> Loaded:
        level = loaded.level
        variant = (self._variant or level.variant).changed(**self._parameters)
        if level.targets:
            targets: Targets | None = replace(level.targets, **self._targets)
        elif len(self._targets) == 1:
            raise InputError("the file has no targets, so give both --treasures and --length")
        else:
            targets = Targets(**self._targets) if self._targets else None
        return replace(
            loaded,
            level=replace(level, variant=variant, targets=targets),
            variant_assumed=loaded.variant_assumed and not self._variant,
        )


def load_one(path: Path, overrides: Overrides) -> Loaded:
    """Any InputError names the file."""
    try:
        return overrides.apply(files.load(path))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
