"""Runs the minidungeons command. It imports little, so that Ctrl+C is handled from the start."""

from collections.abc import Sequence

from editor.cli.interrupts import until_interrupted


def main(arguments: Sequence[str] | None = None) -> int:
    def run() -> int:
        from editor.cli.dispatch import dispatch

        return dispatch(arguments)

    return until_interrupted(run)
