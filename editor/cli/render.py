"""Draw a level as a PNG, or a route, a search or a race as a GIF."""

import argparse

from editor.cli import common, paths
from editor.cli.common import PASSED
from editor.game.errors import InputError
from editor.game.variants import number
from editor.solvers.race import USUAL_FIELD, check_field
from editor.solvers.table import BY_NAME, solver_named


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from editor.drawing.overlays import OVERLAYS  # No other command needs pygame.

    racers = [name for name, solver in BY_NAME.items() if solver.leaves_trace]
    parser.add_argument("file", type=paths.source, metavar="IN")
    parser.add_argument("out", type=paths.target, metavar="OUT", help="ending in .png or .gif")
    parser.add_argument("--overlay", choices=OVERLAYS, default="none", help="for a PNG")
    common.add_solver_option(parser, None, "shortest, or benchmark with --search")
    parser.add_argument("--search", action="store_true", help="animate the search, not the route")
    parser.add_argument(
        "--race",
        nargs="*",
        choices=racers,
        metavar="NAME",
        help=f"animate two to four of {', '.join(racers)}",
    )
    parser.add_argument("--tile", type=int, metavar="PIXELS", help="the largest size of a tile")
    common.add_reading_options(parser, single=True)
    common.add_seconds_option(parser, 10)


def run(options: argparse.Namespace) -> int:
    kind = options.out.suffix.lower()
    if kind not in (".png", ".gif"):
        raise InputError(f"{options.out}: the name must end in .png or .gif")
    if kind == ".png" and (options.search or options.solver_name or options.race is not None):
        raise InputError("--solver, --search and --race make a GIF; a PNG takes --overlay")
    check_field(racers := tuple(map(solver_named, options.race or ())) or USUAL_FIELD)
    solver = solver_named(options.solver_name or ("benchmark" if options.search else "shortest"))
    if options.tile is not None:
        number("--tile", options.tile, 2, 144)
    level = common.load_one(options).level
    from editor.drawing import export

    shot = export.Shot(level, options.tile, options.seconds)
    with common.naming(options.file):
        if kind == ".png":
            data = export.png(shot, options.overlay)
        elif options.race is not None:
            data = export.race_gif(shot, racers)
        elif options.search:
            data = export.search_gif(shot, solver)
        else:
            data = export.route_gif(shot, solver)
    common.write_file(options.out, data)
    return PASSED
