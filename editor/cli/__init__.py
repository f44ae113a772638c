"""Runs the minidungeons command. It imports little, so that Ctrl+C is handled from the start."""

import gc
from collections.abc import Sequence

from editor.cli.interrupts import until_interrupted


def main(arguments: Sequence[str] | None = None) -> int:
    def run() -> int:
        gc.disable()  # Imports leave little garbage, and collecting takes a tenth of their time.
        try:
            from editor.cli.dispatch import dispatch

            return dispatch(arguments)
        finally:
            gc.enable()

    return until_interrupted(run)
