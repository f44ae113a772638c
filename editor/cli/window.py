"""Open the editor's window."""

import argparse
import os
from dataclasses import replace
from pathlib import Path

from editor.cli.common import add_reading_options, load_one, naming
from editor.cli.paths import matching
from editor.cli.solver_options import add_solver_options, given_solver, question_for
from editor.formats import files
from editor.formats.loaded import Loaded
from editor.game.errors import InputError
from editor.workspace.editing.document import Document
from editor.workspace.editing.session import AnyTab, Session, last_session, open_file
from editor.workspace.viewing.viewing import Viewing

USAGE = "minidungeons [FILE ...] [--script FILE.py]\n       minidungeons COMMAND ..."
DESCRIPTION = "A level editor and playtester for PCG Benchmark's MiniDungeons problem."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(seconds=0)
    parser.add_argument("files", nargs="*", metavar="FILE", help="open in the window")
    add_solver_options(parser, "none; any of these opens Solve")
    add_reading_options(parser, single=True)


def run(options: argparse.Namespace) -> int:
    from editor.ui.window import loop

    documents, later = [], []
    adjusted = options.variant is not None or options.swap_01 or options.index is not None
    if adjusted and not options.files:
        raise InputError("--variant, --swap-01 and --index need a file to open")
    for path in [Path(name) for typed in options.files for name in matching(typed)]:
        if not path.suffix and not os.path.lexists(path):
            raise InputError(
                f"{path}: it is neither a file nor a command (see minidungeons --help)"
            )
        if document := _adjusted(path, options) if adjusted else _as_a_tab(path):
            documents.append(document)
            options.settings.note_opened(path.absolute())
        else:
            later.append(path)
    session = Session(documents[0]) if documents else last_session(options.settings)
    for document in documents[1:]:
        session.add(document)
    viewing = Viewing(heuristic=options.heuristic or Viewing().heuristic)
    if solver := given_solver(options, level := session.document.level):
        viewing.weight = question_for(options, level, solver).weight
        viewing.watch(solver, session.document, is_script=bool(options.script))
    return loop.run(session, options.settings, later, viewing if solver else None)


def _as_a_tab(path: Path) -> AnyTab | None:
    """Opens the path as a document, if it holds one level or a pack.

    Returns None for a folder, a set or results, which the window opens once it is up.
    """
    with naming(path):
        opened = None if os.path.isdir(path) or files.is_for_a_feature(path) else open_file(path)
    return None if isinstance(opened, Loaded) else opened


def _adjusted(path: Path, options: argparse.Namespace) -> Document:
    """Opens the level as a copy, since saving the overrides in place would change the file."""
    found = load_one(argparse.Namespace(**vars(options), file=str(path)))
    level = replace(found.level, name=found.title)
    document = Document(level, None, path.absolute(), found.variant_assumed, remark=found.remark)
    document.index = found.index
    return document
