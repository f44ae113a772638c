"""Copy out a ready homework on A*: handout, starter script and levels."""

import argparse

from editor.cli import common, paths
from editor.cli.output import say
from editor.cli.writing import Writer
from editor.formats import files
from editor.resources import resource_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=paths.out_folder, metavar="DIR", help="where to put it")
    common.add_force_option(parser)


def run(options: argparse.Namespace) -> int:
    shipped = resource_folder("assets") / "assignment"
    copies = {
        options.folder / path.relative_to(shipped): path.read_bytes()
        for path in sorted(shipped.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts  # pip compiles the starter.
    }
    writer = Writer("assignment", options)
    for copy, data in copies.items():
        writer.check(copy, data)
    for copy, data in copies.items():
        with common.naming(copy):
            files.make_folder(copy.parent)
        writer.write(copy, data)
    say(f"The assignment is in {options.folder}. Start with its README.md.")
    return common.PASSED
