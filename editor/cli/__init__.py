"""The minidungeons command. Kept light: every worker process imports it."""

from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    from editor.cli.dispatch import dispatch

    return dispatch(arguments)
