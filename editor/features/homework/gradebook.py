"""Adds marks to a teacher's folder, and loses no row, column, edit or page that is there."""

import hashlib
import os
import secrets
import tempfile
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from editor.cli.common import naming
from editor.features.debugger.submissions.entries import portable
from editor.features.debugger.submissions.students import Student, is_common_name
from editor.features.homework.record import Known, place_digest, read_record, work_digest
from editor.features.homework.sheet import MarksSheet, plain, read_sheet
from editor.formats import files
from editor.formats.atomic import cause
from editor.game.errors import InputError
from editor.workspace.storage.spreadsheet import as_text

MARKED, NEEDS_A_LOOK = "marked", "needs a look"
_LONGEST_PAGE_NAME = 50

Cells = Mapping[str, str | float]
"""A student's marks by column, without the name and id."""


class Gradebook:
    """Keeps a class's table of marks, its record and its pages, in one folder.

    Making one raises InputError if the marks couldn't be written, and writes nothing.
    """

    def __init__(
        self, folder: Path, download: Path, students: Sequence[Student], seed: int | None
    ) -> None:
        self.table, self.feedback = folder / "marks.csv", folder / "feedback"
        self.record_path = folder / "marks-record.json"
        self.notes: list[str] = []
        """The teacher should be told these."""
        self.held: set[int] = set()
        """These students, by number, keep their earlier marks and page."""
        with naming(self.record_path):
            _check_writable(self.record_path)
            self._record = read_record(self.record_path)
        sheet = self._read_table()
        self._works = list(map(work_digest, students))
        self._known = self._recognise(students, download, sheet)
        self._name_pages(sheet)
        self.seed = self._choose_seed(seed, sheet)

    def prepare(self) -> None:
        """Makes the folders, finds out that they can be written, and keeps a first seed."""
        for folder in self.table.parent, self.feedback:
            with naming(folder):
                files.make_folder(folder)
                try:
                    tempfile.TemporaryFile(dir=folder).close()
                except OSError as error:
                    raise InputError(cause(error)) from None
        if self._record.seed is None:
            with naming(self.record_path):
                files.write(self.record_path, replace(self._record, seed=self.seed).encoded())

    def page(self, number: int) -> Path:
        return self.feedback / self._known[number].page

    def write_page(self, number: int, data: bytes) -> None:
        """Writes a student's page, or a new one beside it if someone may have edited theirs.

        A page ends with its digest, which shows an edit on any computer.
        """
        path = first = self.page(number)
        seal = _seal(data)
        for copy in count(1):
            with naming(path):
                old = files.whole_bytes(path) if files.has_content(path) else b""
                if seal in old:
                    break  # It has nothing new to say.
                if not old or old.endswith(_seal(old[: -len(seal)])):
                    files.write(path, data + seal)
                    break
            path = first.with_stem(f"{first.stem} (new{f' {copy}' if copy > 1 else ''})")
        if path != first:
            kept = f"kept {first.name}, as you may have edited it; the new page is {path.name}."
            self.notes.append(f"{self._known[number].row_name}: {kept}")

    def enter(self, marks: Sequence[Cells]) -> None:
        """Writes the students' marks into the table.

        Raises InputError, naming a spare file with the marks, if the table can't be written.
        """
        try:
            sheet = self._read_table()  # The teacher may have edited it meanwhile.
            rows = self._rows(sheet)
            notes = [
                f"{self._known[number].row_name}: {note}"
                for number, cells in enumerate(marks)
                for note in self._update(sheet, rows[number], number, cells)
            ]
            with naming(self.table):
                files.write(self.table, sheet.encoded())
        except InputError as error:
            raise InputError(f"{error}. {self._keep_a_spare(marks)}") from None
        self.notes += notes
        self._record.seed = self.seed
        self._record.students += [x for x in self._known if x not in self._record.students]
        with naming(f"the marks are in {self.table}, but not in {self.record_path}"):
            files.write(self.record_path, self._record.encoded())

    def _read_table(self) -> MarksSheet:
        with naming(self.table):
            _check_writable(self.table)
            for name in f".~lock.{self.table.name}#", f"~${self.table.name}":
                if os.path.lexists(self.table.with_name(name)):
                    raise InputError(f"it is open in a spreadsheet; close it, or delete {name}")
            return read_sheet(files.whole_bytes(self.table) if self.table.exists() else b"")

    def _recognise(
        self, students: Sequence[Student], download: Path, sheet: MarksSheet
    ) -> list[Known]:
        """Returns each student's entry in the record, which is new unless they were marked before.

        Without an id, only the same place or the same files show that it is the same student.
        """
        found = []
        for student, work in zip(students, self._works, strict=True):
            place = place_digest(download, student)
            namesakes = [
                x for x in self._record.students if (x.name, x.id) == (student.name, student.id)
            ]
            same = [x for x in namesakes if student.id or x.place == place]
            if not is_common_name(student.name):
                same += (x for x in namesakes if x.work == work)
            known = same[0] if same else Known(student.name, student.id, student.name)
            if namesakes and not same:
                taken = {x.row_name for x in self._record.students} | {x.name for x in students}
                taken |= {plain(sheet.get(row, "name")) for row in sheet.rows}
                names = (f"{student.name} ({number})" for number in count(2))
                known.row_name = next(name for name in names if name not in taken)
                self.notes.append(
                    f"{student.name} was marked before, with other files from another place. "
                    f"This may be someone else, so their row is {known.row_name}."
                )
            known.place = place
            found.append(known)
        return found

    def _name_pages(self, sheet: MarksSheet) -> None:
        """Gives names that differ even on a disk that ignores case and Unicode form."""
        there = {path.name for path in self.feedback.glob("*.html")}
        given = {_folded(known.page) for known in self._record.students}
        taken = given | set(map(_folded, there))
        for known, row in zip(self._known, self._rows(sheet), strict=True):
            if known.page:
                continue
            parts = known.row_name[:_LONGEST_PAGE_NAME], known.id[:20]
            stem = portable("_".join(filter(None, parts)))
            stem = f"_{stem}" if stem.startswith(".") else stem
            # A row that we have no record of came with its page.
            is_theirs = row and f"{stem}.html" in there and _folded(f"{stem}.html") not in given
            names = chain([f"{stem}.html"], (f"{stem}_{number}.html" for number in count(2)))
            known.page = next(name for name in names if is_theirs or _folded(name) not in taken)
            given.add(_folded(known.page))
            taken.add(_folded(known.page))

    def _choose_seed(self, asked: int | None, sheet: MarksSheet) -> int:
        kept = self._record.seed
        if kept is None and sheet.rows:
            self.notes.append(
                f"{self.table} has rows whose seed is not on record, so they may have been marked "
                "on other levels."
            )
        if asked is None:
            return 10**8 + secrets.randbelow(9 * 10**8) if kept is None else kept
        others = [known for known in self._record.students if known not in self._known]
        if kept not in (None, asked) and others and sheet.rows:
            raise InputError(
                f"{self.table}: its marks come from seed {kept}, and --seed {asked} makes other "
                "levels; leave out --seed, mark everyone again, or choose another folder"
            )
        return asked

    def _rows(self, sheet: MarksSheet) -> list[list[str] | None]:
        """Finds each student's row, however the table has been sorted."""
        everyone = self._known + [x for x in self._record.students if x not in self._known]
        rows: dict[int, list[str]] = {}

        def has_id(row: list[str], known: Known) -> bool:
            return sheet.says(sheet.get(row, "id"), known.id)

        def is_exact(row: list[str], known: Known) -> bool:
            return has_id(row, known) and plain(sheet.get(row, "name")) == plain(_name(known))

        def is_respelt(row: list[str], known: Known) -> bool:
            is_named = sheet.says(sheet.get(row, "name"), _name(known))
            if not known.id:
                return is_named and (bool(known.written) or has_id(row, known))
            if not sheet.get(row, "id"):
                return is_named and bool(known.written)
            return has_id(row, known) and (is_named or bool(known.written))

        for fits in is_exact, is_respelt:
            used = set(map(id, rows.values()))
            free = [row for row in sheet.rows if id(row) not in used]
            fitting = {
                number: [row for row in free if fits(row, known)]
                for number, known in enumerate(everyone)
                if number not in rows
            }
            wanted = [id(row) for each in fitting.values() for row in each]
            for number, each in fitting.items():
                if each and wanted.count(id(each[0])) == 1 and (fits is is_exact or len(each) == 1):
                    rows[number] = each[0]
        return [rows.get(number) for number in range(len(self._known))]

    def _update(
        self, sheet: MarksSheet, row: list[str] | None, number: int, cells: Cells
    ) -> Iterator[str]:
        """Writes the cells that nobody has edited, and yields what the teacher should know."""
        known, work = self._known[number], self._works[number]
        if row is None:
            row, known.written = _new_row(sheet, known), {}
        points = known.written.get("points")
        if cells["status"] == MARKED:
            known.earlier_points = ""
        elif points and (known.work, self._record.seed) == (work, self.seed):
            self.held.add(number)
            cells = {"flags": f"points kept from an earlier run; this time: {cells['flags']}"}
            yield f"the same files couldn't be marked this time, so their {points} points stay."
        elif points:
            known.earlier_points = points
            yield f"it had {points} points, and now needs a look."
        if known.earlier_points:
            cells = {
                **cells,
                "flags": f"{cells['flags']}; had {known.earlier_points} points before",
            }
        known.work = work
        kept = []
        for column, value in cells.items():
            value = as_text(value) if isinstance(value, str) else value
            cell, last = sheet.get(row, column), known.written.get(column)
            is_new_column = not sheet.has(column)
            if last is None:
                is_ours = not cell or sheet.says(cell, str(value))
            else:
                is_ours = is_new_column or sheet.says(cell, last)
            if is_ours:
                sheet.put(row, column, value)
                known.written[column] = str(value)
            elif not sheet.says(cell, str(value)):
                kept.append(f'{column} "{cell}" (now "{value}")')
        if kept:
            yield f"kept, as you may have edited it: {', '.join(kept)}."

    def _keep_a_spare(self, marks: Sequence[Cells]) -> str:
        sheet = MarksSheet()
        for known, cells in zip(self._known, marks, strict=True):
            row = _new_row(sheet, known)
            for column, value in cells.items():
                sheet.put(row, column, as_text(value) if isinstance(value, str) else value)
        for folder in self.table.parent, None:
            with suppress(OSError):
                handle, name = tempfile.mkstemp(".csv", "marks-spare-", folder)
                with os.fdopen(handle, "wb") as file:
                    file.write(sheet.encoded())
                return f"This run's marks are in {name} instead"
        return "No spare file could be written either, so the marks are only those printed above"


def _seal(page: bytes) -> bytes:
    return f"<!-- {hashlib.sha256(page).hexdigest()[:16]} -->".encode()


def _new_row(sheet: MarksSheet, known: Known) -> list[str]:
    sheet.rows.append(row := list[str]())
    sheet.put(row, "name", _name(known))
    # A gradebook matches on the id, so it stays a number wherever a spreadsheet keeps it whole.
    is_plain = known.id.isdecimal() and not known.id.startswith("0") and len(known.id) < 12
    sheet.put(row, "id", known.id if is_plain else as_text(known.id))
    return row


def _name(known: Known) -> str:
    """Returns the student's name as a cell that no spreadsheet takes for a formula."""
    return as_text(known.row_name)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _check_writable(path: Path) -> None:
    """Raises InputError if an existing file can't be replaced.

    Opening for writing is what fails on Windows while Excel has the file.
    """
    if not os.path.exists(path):
        return
    if not os.path.isfile(path):
        raise InputError("it is not a regular file")
    if not os.access(path, os.W_OK) or not path.stat().st_mode & 0o222:
        raise InputError("it is read-only")
    try:
        path.open("r+b").close()
    except OSError as error:
        raise InputError(f"{cause(error)}; if a spreadsheet has it open, close it") from None
