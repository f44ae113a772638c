"""Copy out a ready homework on A*: handout, starter script and levels."""

import argparse
import os

from editor.cli import common, paths
from editor.cli.output import say
from editor.formats import files
from editor.game.errors import InputError
from editor.resources import resource_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=paths.out_folder, metavar="DIR", help="where to put it")


def run(options: argparse.Namespace) -> int:
    shipped = resource_folder("assets") / "assignment"
    copies = {
        options.folder / path.relative_to(shipped): path
        for path in sorted(shipped.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts  # pip compiles the starter.
    }
    if taken := next(filter(os.path.lexists, copies), None):
        raise InputError(f"{taken}: it exists already; choose another folder")
    for copy, original in copies.items():
        with common.naming(copy):
            files.make_folder(copy.parent)
        common.write_file(copy, original.read_bytes())
    say(f"The assignment is in {options.folder}. Start with its README.md.")
    return common.PASSED
