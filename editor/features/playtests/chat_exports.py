"""Takes the texts out of a chat that was exported as a zip, or a mail that was saved."""

import email
import email.policy
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from email.message import EmailMessage
from pathlib import Path, PurePosixPath
from typing import IO

from editor.formats import files
from editor.formats.atomic import cause
from editor.formats.source import MAX_FILE_BYTES
from editor.game.errors import InputError

_MAILS = (".eml", ".mbox")
_TEXTS = (".txt", ".json", ".html", ".htm", ".csv", ".md")
SUFFIXES = (".zip", ".msg", *_MAILS)
ADVICE = "open it, copy the messages with the codes, and paste them into the editor or a text file"
_MOST_DEPTH = 4
_MOST_PARTS = 5_000
_NEXT_MAIL = re.compile(rb"^From .*\n", re.MULTILINE)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
Text = tuple[str, bytes]
"""This is a part's name and its contents."""


def is_export(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def texts_in(path: Path) -> list[Text]:
    """Reads in memory and within one limit, and leaves pictures alone. Raises InputError."""
    reader = _Reader()
    try:
        if path.suffix.lower() == ".zip":  # Photos can make it far larger than its texts.
            with path.open("rb") as file:
                return list(reader.zipped(file, 0))
        return list(reader.part(path.name, files.raw_bytes(path), 0))
    except OSError as error:
        raise InputError(cause(error)) from None
    except (InputError, RecursionError) as error:
        reason = error if isinstance(error, InputError) else "it is nested too deeply"
        raise InputError(f"{reason}; {ADVICE}") from None


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


class _Reader:
    def __init__(self) -> None:
        self._bytes_left, self._parts_left = MAX_FILE_BYTES, _MOST_PARTS

    def part(self, name: str, data: bytes, depth: int) -> Iterator[Text]:
        self._bytes_left -= len(data)
        self._parts_left -= 1
        if self._bytes_left < 0 or self._parts_left < 0 or depth > _MOST_DEPTH:
            raise InputError("it holds too much to read (32 MB, 5,000 texts or four layers)")
        if (suffix := _suffix(name)) == ".zip":
            yield from self.zipped(io.BytesIO(data), depth)
        elif suffix == ".msg":
            raise InputError("Outlook's own format can't be read")
        elif suffix in _MAILS:
            for each in _NEXT_MAIL.split(data) if suffix == ".mbox" else [data]:
                yield from self._mail(
                    email.message_from_bytes(each, policy=email.policy.default), depth
                )
        else:
            yield name, data

    def zipped(self, file: IO[bytes], depth: int) -> Iterator[Text]:
        try:
            with zipfile.ZipFile(file) as archive:
                for info in archive.infolist():
                    is_hidden = PurePosixPath(info.filename).name.startswith(".")
                    if _suffix(info.filename) in (*_TEXTS, *SUFFIXES) and not is_hidden:
                        yield from self.part(
                            info.filename, self._unpacked(archive, info), depth + 1
                        )
        except InputError:
            raise
        except _ZIP_ERRORS:
            raise InputError("it is no zip, or a damaged one") from None

    def _unpacked(self, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
        if info.flag_bits & 1:
            raise InputError("it needs a password")
        # Python can't bound what the other methods unpack at once.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("it is compressed by another method than deflate")
        with archive.open(info) as member:
            return member.read(self._bytes_left + 1)

    def _mail(self, mail: EmailMessage, depth: int) -> Iterator[Text]:
        """Yields the text and the attachments, also those of a mail that was forwarded."""
        for each in mail.walk():
            name = each.get_filename() or ""
            if not isinstance(data := each.get_payload(decode=True), bytes):
                continue
            if _suffix(name) in (*_TEXTS, *SUFFIXES):
                yield from self.part(name, data, depth + 1)
            elif each.get_content_maintype() == "text":
                yield from self.part("", data, depth + 1)
