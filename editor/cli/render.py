"""Draw a level as a PNG, or a route, a search or a race as a GIF."""

import argparse

from editor.analysis.race import RACERS, USUAL_RACERS
from editor.analysis.solvers import BENCHMARK
from editor.cli import common, paths
from editor.cli.common import PASSED
from editor.drawing.overlays import OVERLAYS
from editor.game.errors import InputError
from editor.game.variants import number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=paths.source, metavar="IN")
    parser.add_argument("out", type=paths.target, metavar="OUT", help="ending in .png or .gif")
    parser.add_argument("--overlay", choices=OVERLAYS, default="none", help="for a PNG")
    common.add_method_option(parser, None, "shortest, or benchmark with --search")
    parser.add_argument("--search", action="store_true", help="animate the search, not the route")
    parser.add_argument(
        "--race",
        nargs="*",
        choices=RACERS,
        metavar="NAME",
        help=f"animate two to four of {', '.join(RACERS)}",
    )
    parser.add_argument("--tile", type=int, metavar="PIXELS", help="the largest size of a tile")
    common.add_reading_options(parser, single=True)
    common.add_seconds_option(parser, 10)


def run(options: argparse.Namespace) -> int:
    kind = options.out.suffix.lower()
    if kind not in (".png", ".gif"):
        raise InputError(f"{options.out}: the name must end in .png or .gif")
    if kind == ".png" and (options.search or options.method or options.race is not None):
        raise InputError("--solver, --search and --race make a GIF; a PNG takes --overlay")
    if options.race and not 2 <= len(options.race) <= 4:
        raise InputError("--race takes two to four names")
    if options.tile is not None:
        number("--tile", options.tile, 2, 144)
    level = common.load_one(options).level
    from editor.drawing import export

    shot = export.Shot(level, options.tile, options.seconds)
    with common.naming(options.file):
        if kind == ".png":
            data = export.png(shot, options.overlay)
        elif options.race is not None:
            data = export.race_gif(shot, tuple(options.race) or USUAL_RACERS)
        elif options.search:
            data = export.search_gif(shot, options.method or BENCHMARK)
        else:
            data = export.solver_gif(shot, options.method or "shortest")
    common.write_file(options.out, data)
    return PASSED
