"""The one kind of error that is the user's to fix."""

import reprlib


class InputError(ValueError):
    """A level, file or argument that can't be used. The message names the cause."""


def quoted(value: object) -> str:
    """Returns a value as an error message shows it: short, and on one line."""
    plain = value.item() if getattr(value, "shape", None) == () else value  # type: ignore[attr-defined]
    return " ".join(reprlib.repr(plain).split())
