"""Write levels in another format."""

import argparse
from dataclasses import replace
from pathlib import Path

from editor.cli import common
from editor.cli.common import PASSED
from editor.cli.output import warn
from editor.cli.pack import is_page
from editor.cli.writing import Writer
from editor.formats import files
from editor.formats.catalogue import FORMATS
from editor.formats.loaded import Pack
from editor.workspace.playtests.campaign import play_warnings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_in_and_out_arguments(parser)
    parser.add_argument("--to", choices=FORMATS, help="the format, whatever OUT's suffix")


def run(options: argparse.Namespace) -> int:
    name = options.to or ("html" if is_page(options.out) else "")
    writer = Writer("convert", options)
    found = common.load_levels(options)
    if name not in ("pack", "html"):
        levels = [each.level for each in found]
        writer.write_levels(options.out, levels, FORMATS.get(name))
        return PASSED
    old = files.load(Path(options.file)).pack
    # A page shows its levels' names, and results are matched by them.
    levels = [each.named_level if name == "html" and not old else each.level for each in found]
    pack = replace(old or Pack((), options.out.stem), levels=tuple(levels))
    writer.write_pack(options.out, pack, FORMATS[name])
    for warning in play_warnings(found) if name == "html" else ():
        warn(f"note: {warning}")
    return PASSED
