"""Write levels in another format."""

import argparse
from dataclasses import replace
from pathlib import Path

from editor.cli import common
from editor.cli.common import PASSED
from editor.cli.pack import write_pack
from editor.formats import files
from editor.formats.catalogue import FORMATS
from editor.formats.loaded import Pack


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_in_and_out_arguments(parser)
    parser.add_argument("--to", choices=FORMATS, help="the format, whatever OUT's suffix")


def run(options: argparse.Namespace) -> int:
    levels = [found.level for found in common.load_levels(options)]
    if options.to == "pack":
        old = files.load(Path(options.file)).pack or Pack((), options.out.stem)
        write_pack(replace(old, levels=tuple(levels)), options.out, options.force)
    else:
        common.write_levels(levels, options.out, FORMATS.get(options.to), options.force)
    return PASSED
