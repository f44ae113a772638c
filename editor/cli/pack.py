"""Put levels in order into one file."""

import argparse
from collections import Counter
from pathlib import Path

from editor.cli import common, paths
from editor.cli.common import PASSED, Overrides
from editor.cli.output import say, warn
from editor.cli.writing import Writer
from editor.formats import files
from editor.formats.catalogue import pack_format_for
from editor.formats.gathering import SourcedLevel, Unusable, gather, play_warnings
from editor.formats.loaded import Pack
from editor.game.errors import InputError
from editor.game.words import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "out", type=paths.out_file, metavar="OUT", help="the pack: .json, or .html for a web page"
    )
    parser.add_argument(
        "levels", nargs="+", metavar="LEVEL", help="level files, folders and patterns, in order"
    )
    parser.add_argument("--name", help="the pack's name (default: OUT without its suffix)")
    common.add_reading_options(parser)
    common.add_force_option(parser)


def run(options: argparse.Namespace) -> int:
    overrides = Overrides(options)
    items = [item for typed in options.levels for item in _gathered(typed, options.out)]
    levels, status = common.usable_levels(items)
    if status != PASSED:
        return status
    entries = list(map(overrides.apply, levels))
    if not entries:
        raise InputError(f"{options.out}: there is no level to pack but its own")
    name = options.out.stem if options.name is None else options.name
    pack = Pack(tuple(found.named_level for found in entries), name)
    file_format = pack_format_for(options.out.suffix)
    Writer("pack", options).write_pack(options.out, pack, file_format)
    for file, remark in dict.fromkeys((e.file, e.remark) for e in entries if e.remark):
        warn(f"{file}: note: {remark}")
    for warning in play_warnings(entries):
        warn(f"note: {warning}")
    say(f"{options.out}: a pack of {counted(len(entries), 'level')}.")
    assumed = Counter(found.level.variant.name for found in entries if found.variant_assumed)
    for variant, count in assumed.items():
        say(f"Assumed {variant} for {counted(count, 'level')}; --variant chooses another.")
    return PASSED


def _gathered(typed: str, out: Path) -> list[SourcedLevel | Unusable]:
    """Returns the levels at a path. It leaves out an earlier OUT, unless OUT itself is named."""
    names = paths.matching(typed)
    is_named = names == [paths.cleaned(typed)] and files.is_same(names[0], out)
    return [
        item
        for item in gather(names)
        if is_named or isinstance(item, InputError) or not files.is_same(item.file, out)
    ]
