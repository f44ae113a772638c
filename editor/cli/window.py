"""Open the editor's window."""

import argparse
from collections.abc import Mapping
from pathlib import Path

from editor.cli.common import PASSED, Parser, complain
from editor.game.errors import InputError


def parser(subcommands: Mapping[str, str]) -> Parser:
    listed = "\n".join(f"  {name:10}{summary}" for name, summary in subcommands.items())
    return Parser(
        prog="minidungeons",
        usage="minidungeons [FILE ...]\n       minidungeons COMMAND ...",
        description="A level editor and playtester for PCG Benchmark's MiniDungeons problem.",
        epilog=f"commands (each has its own --help):\n{listed}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="open in the window")


def run(options: argparse.Namespace) -> int:
    from editor.workspace.session import Session, open_document, starter_document

    documents = []
    for path in options.files:
        try:
            documents.append(open_document(path))
        except InputError as error:
            return complain(f"{path}: {error}")
    session = Session(documents[0] if documents else starter_document())
    for document in documents[1:]:
        session.add(document)
    try:
        from editor.ui import window
    except ImportError as error:
        return complain(str(error))
    window.run(session)
    return PASSED
