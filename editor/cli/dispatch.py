"""Chooses between the window and a subcommand, and runs it."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from editor import feature_table
from editor.cli import output, paths
from editor.cli.common import FAILED, Parser, complain
from editor.game.errors import InputError
from editor.version import VERSION
from editor.workspace.storage.folders import settings_file
from editor.workspace.storage.settings import Settings

# Each is a module with `add_arguments`, `run`, and its help as the docstring.
_SUBCOMMANDS = {
    **{name: f"editor.cli.{name}" for name in ("check", "solve", "convert", "pack", "render")},
    **feature_table.added("subcommands"),
}


class _WindowParser(Parser):
    def format_help(self) -> str:
        """Adds the subcommands, which are imported only now so that the window opens sooner."""
        summaries = {name: import_module(each).__doc__ for name, each in _SUBCOMMANDS.items()}
        listed = "\n".join(f"  {name:16}{summary}" for name, summary in summaries.items())
        return f"{super().format_help()}\ncommands (each has its own --help):\n{listed}\n"


def dispatch(arguments: Sequence[str] | None) -> int:
    arguments = paths.rejoined(sys.argv[1:] if arguments is None else arguments)
    output.escape_what_cannot_be_encoded()
    name = arguments.pop(0) if arguments and arguments[0] in _SUBCOMMANDS else "window"
    command = import_module(_SUBCOMMANDS.get(name, "editor.cli.window"))
    parser = Parser(f"minidungeons {name}", description=command.__doc__)
    if name == "window":
        parser = _WindowParser("minidungeons", command.USAGE, command.DESCRIPTION)
    else:
        gc.enable()  # The window does this itself, once it has imported its parts.
    parser.add_argument("--version", action="version", version=f"minidungeons {VERSION}")
    command.add_arguments(parser)
    parser.set_defaults(settings=Settings(settings_file()))  # This registers custom variants too.
    try:
        status: int = command.run(parser.parse_intermixed_args(arguments))
    except (InputError, ImportError) as error:
        return complain(str(error))
    except output.PipeClosed:
        return FAILED
    return status
