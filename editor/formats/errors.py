"""Complaints about a whole file, which fit pasted text as well."""

from editor.game.errors import InputError


class SourceError(InputError):
    """Made from what follows the subject, as in SourceError("is empty")."""

    def about(self, subject: str) -> str:
        return f"{subject} {self.args[0]}"

    def __str__(self) -> str:
        return self.about("the file")
