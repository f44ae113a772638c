"""Words the errors about a file so that they fit pasted text and one level of a set as well."""

from collections.abc import Iterator
from contextlib import contextmanager

from editor.game.errors import InputError


class SourceError(InputError):
    """Holds a message without its subject, as in SourceError("is empty")."""

    def about(self, subject: str) -> str:
        return f"{subject} {self.args[0]}"

    def __str__(self) -> str:
        return self.about("the file")


@contextmanager
def numbering_errors(number: int, count: int) -> Iterator[None]:
    """Puts the level's number before any InputError's message, unless it is the only level."""
    try:
        yield
    except InputError as error:
        if count == 1:
            raise
        cause = error.about("it") if isinstance(error, SourceError) else error
        raise InputError(f"level {number}: {cause}") from None
