"""Choosing between the window and a subcommand."""

import sys
from collections.abc import Sequence

from editor.cli import (
    assignment,
    check,
    compare,
    convert,
    generate,
    output,
    pack,
    paths,
    play,
    render,
    repair,
    results,
    solve,
    window,
)
from editor.cli.common import FAILED, Parser, complain
from editor.game.errors import InputError
from editor.version import VERSION
from editor.workspace.storage.folders import settings_file
from editor.workspace.storage.settings import Settings

_SUBCOMMANDS = {
    "check": check,
    "solve": solve,
    "compare": compare,
    "assignment": assignment,
    "convert": convert,
    "pack": pack,
    "render": render,
    "generate": generate,
    "repair": repair,
    "play": play,
    "results": results,
}


def dispatch(arguments: Sequence[str] | None) -> int:
    arguments = paths.rejoined(sys.argv[1:] if arguments is None else arguments)
    output.escape_what_cannot_be_encoded()
    if arguments and arguments[0] in _SUBCOMMANDS:
        name = arguments.pop(0)
        command = _SUBCOMMANDS[name]
        parser = Parser(prog=f"minidungeons {name}", description=command.__doc__)
    else:
        command, parser = (
            window,
            window.parser({k: v.__doc__ or "" for k, v in _SUBCOMMANDS.items()}),
        )
    parser.add_argument("--version", action="version", version=f"minidungeons {VERSION}")
    command.add_arguments(parser)
    parser.set_defaults(settings=Settings(settings_file()))  # Also names the custom variants.
    try:
        status: int = command.run(parser.parse_intermixed_args(arguments))
    except (InputError, ImportError) as error:
        return complain(str(error))
    except output.ReaderLeft:
        return FAILED
    return status
