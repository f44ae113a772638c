"""Write levels in another format."""

import argparse

from editor.cli import common, paths
from editor.cli.common import PASSED
from editor.formats.writing import FORMATS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=paths.source, metavar="IN")
    parser.add_argument("out", type=paths.target, metavar="OUT", help="its suffix picks the format")
    parser.add_argument("--to", choices=FORMATS, help="the format, whatever OUT's suffix")
    common.add_reading_options(parser, single=True)
    common.add_parameter_options(parser)
    common.add_force_option(parser)


def run(options: argparse.Namespace) -> int:
    levels = [found.level for found in common.load_levels(options)]
    common.write_levels(levels, options.out, FORMATS.get(options.to), options.force)
    return PASSED
