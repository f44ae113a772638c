"""Reads a table of marks as a spreadsheet saved it, and writes it back in the same manner."""

import csv
import io
import re
from dataclasses import dataclass, field

from editor.formats.decoding import decode
from editor.game.errors import InputError

_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_SINGLE_BYTES = "cp1252"
"""A file doesn't name its code page. Read and written as this one, it keeps every byte."""
_CODE_PAGES = (_SINGLE_BYTES, "cp1250", "cp1251", "cp1253", "cp1254", "mac_roman", "cp932", "gbk")


@dataclass(slots=True)
class MarksSheet:
    header: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    titles: list[list[str]] = field(default_factory=list)
    """These are any rows above the header."""
    delimiter: str = ","
    encoding: str = "utf-8-sig"

    def has(self, column: str) -> bool:
        return self._index(column) is not None

    def get(self, row: list[str], column: str) -> str:
        at = self._index(column)
        return row[at] if at is not None and at < len(row) else ""

    def put(self, row: list[str], column: str, value: str | float) -> None:
        """Sets a cell, and adds its column if that is missing.

        A new column goes after all others, so that formulas keep their references.
        """
        if (at := self._index(column)) is None:
            at = max(map(len, [self.header, *self.rows]))
            self.header += [*[""] * (at - len(self.header)), column]
        row += [""] * (len(self.header) - len(row))
        if isinstance(value, str):
            row[at] = self._writable(value)
        else:
            is_comma = isinstance(value, float) and self._has_decimal_commas()
            row[at] = str(value).replace(".", "," if is_comma else ".")

    def says(self, cell: str, value: str) -> bool:
        """Tells whether the cell is this value, as a spreadsheet may have spelt it."""
        if _NUMBER.fullmatch(cell.strip()) and _NUMBER.fullmatch(value):
            return float(cell.replace(",", ".")) == float(value.replace(",", "."))
        if value.isascii():
            return plain(cell) == plain(value)
        saved = [value.encode(page, "replace") for page in _CODE_PAGES]
        saved.append(value.encode(_SINGLE_BYTES, "backslashreplace"))  # Releases wrote it so.
        spellings = (each.decode(_SINGLE_BYTES, "surrogateescape") for each in saved)
        return plain(cell) in map(plain, (value, self._writable(value), *spellings))

    def encoded(self) -> bytes:
        stream = io.StringIO()
        rows = [row + [""] * (len(self.header) - len(row)) if row else row for row in self.rows]
        csv.writer(stream, delimiter=self.delimiter).writerows([*self.titles, self.header, *rows])
        return stream.getvalue().encode(self.encoding, "surrogateescape")

    def _index(self, column: str) -> int | None:
        names = [name.strip().lower() for name in self.header]
        if column in self.header:
            return self.header.index(column)
        return names.index(column) if column in names else None

    def _writable(self, text: str) -> str:
        """Escapes what the table may not hold. Code pages agree only on ASCII."""
        sure = "ascii" if self.encoding == _SINGLE_BYTES else self.encoding
        return text.encode(sure, "backslashreplace").decode(sure)

    def _has_decimal_commas(self) -> bool:
        numbers = "".join(cell for row in self.rows for cell in row if _NUMBER.fullmatch(cell))
        return "," in numbers or (self.delimiter == ";" and "." not in numbers)


def plain(cell: str) -> str:
    """Drops the apostrophe that keeps a cell as text, as some spreadsheets do."""
    return cell.removeprefix("'")


def read_sheet(data: bytes) -> MarksSheet:
    """Reads a table of marks, as we or a spreadsheet saved it.

    An empty file is an empty table. Raises InputError for anything else.
    """
    if not data.strip():
        return MarksSheet()
    decoded = decode(data)
    # The table is written back, so bytes that aren't Unicode are kept instead of being replaced.
    encoding = _SINGLE_BYTES if decoded.fault else decoded.encoding
    text = data.decode(encoding, "surrogateescape")
    for delimiter in ",;\t":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True))
        except csv.Error:
            continue
        for at, row in enumerate(rows):
            names = {cell.strip().lower() for cell in row}
            if "name" in names and names & {"points", "out_of"}:
                encoding = "utf-8-sig" if encoding == "utf-8" else encoding
                return MarksSheet(row, rows[at + 1 :], rows[:at], delimiter, encoding)
    raise InputError(
        "it can't be read as a table with the columns name and points; "
        "correct it, move it, or choose another folder"
    )
