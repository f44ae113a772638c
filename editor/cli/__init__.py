"""The minidungeons command. Kept light: every worker process imports it."""

from collections.abc import Sequence

from editor.cli.interrupts import until_interrupted


def main(arguments: Sequence[str] | None = None) -> int:
    def run() -> int:
        from editor.cli.dispatch import dispatch

        return dispatch(arguments)

    return until_interrupted(run)
