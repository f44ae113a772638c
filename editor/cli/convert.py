"""Write levels in another format."""

import argparse
from dataclasses import replace
from pathlib import Path

from editor.cli import common, paths
from editor.cli.common import PASSED
from editor.cli.pack import write_pack
from editor.formats import files
from editor.formats.catalogue import FORMATS
from editor.formats.loaded import Pack


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=paths.in_file, metavar="IN")
    parser.add_argument(
        "out", type=paths.out_file, metavar="OUT", help="its suffix picks the format"
    )
    parser.add_argument("--to", choices=FORMATS, help="the format, whatever OUT's suffix")
    common.add_reading_options(parser, single=True)
    common.add_parameter_options(parser)
    common.add_force_option(parser)


def run(options: argparse.Namespace) -> int:
    levels = [found.level for found in common.load_levels(options)]
    if options.to == "pack":
        old = files.load(Path(options.file)).pack or Pack((), options.out.stem)
        write_pack(replace(old, levels=tuple(levels)), options.out, options.force)
    else:
        common.write_levels(levels, options.out, FORMATS.get(options.to), options.force)
    return PASSED
