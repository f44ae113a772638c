"""Write levels in another format."""

import argparse
from dataclasses import replace
from pathlib import Path

from editor.cli import common
from editor.cli.common import PASSED
from editor.cli.output import warn
from editor.cli.writing import Writer
from editor.formats import files
from editor.formats.catalogue import FORMATS, pack_format_for
from editor.formats.gathering import play_warnings
from editor.formats.loaded import Pack


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_in_and_out_arguments(parser)
    parser.add_argument("--to", choices=FORMATS, help="the format, whatever OUT's suffix")


def run(options: argparse.Namespace) -> int:
    chosen, own_pack = FORMATS.get(options.to), FORMATS["pack"]
    if not chosen and (by_suffix := pack_format_for(options.out.suffix)) is not own_pack:
        chosen = by_suffix
    writer = Writer("convert", options)
    found = common.load_levels(options)
    if not (chosen and chosen.write_pack):
        levels = [each.level for each in found]
        writer.write_levels(options.out, levels, chosen)
        return PASSED
    old = files.load(Path(options.file)).pack
    is_a_game = chosen is not own_pack
    # A game shows its levels' names, and results are matched by them.
    levels = [each.named_level if is_a_game and not old else each.level for each in found]
    pack = replace(old or Pack((), options.out.stem), levels=tuple(levels))
    writer.write_pack(options.out, pack, chosen)
    for warning in play_warnings(found) if is_a_game else ():
        warn(f"note: {warning}")
    return PASSED
