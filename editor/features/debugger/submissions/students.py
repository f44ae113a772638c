"""Says whose each file in a download is, or refuses where its layout leaves that open."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from editor.features.debugger.submissions.course_systems import label_of, with_first_names
from editor.features.debugger.submissions.entries import Entry
from editor.features.debugger.submissions.scripts import (
    is_work,
    may_be_a_solver,
    needs_its_folder,
    with_imports,
)
from editor.formats.files import natural_order
from editor.game.errors import InputError

LAYOUTS = ("files", "folders", "one")
_LISTS = (".csv", ".xlsx", ".xls", ".ods", ".md", ".json", ".yml", ".yaml")
"""Beside the students, such a file is a list of grades or the like, and nobody's work."""
_PART_OF_A_PROJECT = re.compile(
    r"(src|source|code|lib|tests?|docs?|data|levels|utils?|helpers?|scripts|notebooks|examples"
    r"|build|dist|report|old|new|backup|final|draft|starter|solvers?|solutions?|homework|hw"
    r"|assignment|pcg_benchmark|part|task|v|version|attempt)[-_ ]?\d{0,2}",
    re.I,
)
_HOW_TO_GO_ON = (
    "Add --students folders if each folder is a student's, --students files if each file is a "
    "student's whole work, or --students one if it is all one student's. "
    "Otherwise, put each student's files in a folder of their own"
)

Tops = dict[str, list[Entry]]
"""The entries at or under each name of one folder."""


class UnknownLayout(InputError):
    """The download doesn't show who handed in what."""


@dataclass(slots=True)
class Student:
    name: str
    id: str = ""
    is_late: bool = False
    entries: list[Entry] = field(default_factory=list)
    place: tuple[str, ...] = ()
    """This is where the work lies in the download."""


@dataclass(frozen=True, slots=True)
class Roster:
    layout: str
    """This says in words how the download was read."""
    students: list[Student]
    left_out: Sequence[str] = ()


def roster_of(entries: Sequence[Entry], name: str, layout: str | None = None) -> Roster:
    """Divides a download's files among its students.

    `name` is the download's, and `layout` is what the user says it is. Raises UnknownLayout.
    """
    tops, wrappers = _unwrapped(entries)
    if layout == "one" or (not layout and label_of(name, is_file=False)):
        return one_student(entries, name, wrappers)
    lists = [top for top in tops if _is_a_list(tops, top)]
    work = {top: tops[top] for top in tops if top not in lists}
    folders = [top for top in work if not _is_file(work, top)]
    files = [top for top in work if top not in folders]
    if layout == "files":
        return Roster("a file each", _by_file(work, files, wrappers), [*folders, *lists])
    if layout == "folders":
        if wrappers and not _are_several_students(work, folders, files):
            return one_student(entries, name, wrappers)
        return Roster("a folder each", _by_name(work, folders, wrappers), [*files, *lists])
    if not work:
        return one_student(entries, name, wrappers) if wrappers else Roster("", [])
    if any(label_of(top, top in files) for top in work):
        return _from_a_course_system(work, wrappers, lists)
    if _is_one_program(work):
        return one_student(entries, name, wrappers)
    _check_a_folder_each(work, folders, files)
    return Roster("a folder each", _by_name(work, folders, wrappers), lists)


def one_student(entries: Sequence[Entry], name: str, wrappers: tuple[str, ...] = ()) -> Roster:
    """Names the student after the innermost folder round their work that isn't src or the like."""
    while wrappers and is_common_name(wrappers[-1]):
        wrappers = wrappers[:-1]
    inside = [e.at(*e.parts[len(wrappers) :]) for e in entries if _is_under(e, wrappers)]
    if wrappers and any(needs_its_folder(e, wrappers[-1]) for e in inside if len(e.parts) == 1):
        inside = [entry.at(wrappers[-1], *entry.parts) for entry in inside]
    student = Student(wrappers[-1] if wrappers else name, entries=_files(inside), place=wrappers)
    if label := label_of(student.name, is_file=False):
        student.name, student.id = label.name, label.id
    return Roster("one student's work", [student])


def is_common_name(name: str) -> bool:
    """Tells whether anyone might call a part of their work so."""
    return bool(_PART_OF_A_PROJECT.fullmatch(name))


def _from_a_course_system(work: Tops, wrappers: tuple[str, ...], lists: list[str]) -> Roster:
    labels = {top: label_of(top, _is_file(work, top)) for top in work}
    systems = sorted({label.system for label in labels.values() if label})
    if strays := [top for top, label in labels.items() if not label or label.system != systems[0]]:
        raise _refusal(f"some names are {systems[0]}'s, but not {_some(strays)}")
    students = _by_name(work, work, wrappers)
    if systems == ["Canvas"]:
        # Names such as cs_101_4711_ann.py only look like Canvas's.
        if len(students) == 1 and _may_hold_a_class(students[0].entries):
            raise _refusal(f"{_some(work)} could be one student's or several students'")
        for student in students:
            student.entries = list(with_first_names(student.entries))
    return Roster(f"{systems[0]}'s names", students, lists)


def _check_a_folder_each(work: Tops, folders: list[str], files: list[str]) -> None:
    if files and folders:
        raise _refusal(f"it has both folders ({_some(folders)}) and files ({_some(files)})")
    if files:
        raise _refusal(f"{_some(files)} could be one student's or several students'")
    with_solvers = [top for top in folders if any(map(may_be_a_solver, work[top]))]
    if len(with_solvers) < 2 or any(map(is_common_name, folders)):
        raise _refusal(f"{_some(folders)} could be students, or the folders of one student")
    if groups := [top for top in folders if _may_hold_a_class(_inside(work[top]))]:
        raise _refusal(f"{_some(groups)} could hold the work of several students")


def _is_one_program(work: Tops) -> bool:
    """Tells whether all of it is one script, with its imports, tests and documents."""

    def module(name: str) -> list[Entry]:
        return work.get(f"{name}.py") or work.get(name, [])

    def is_an_extra(top: str) -> bool:
        if _is_file(work, top) and not top.startswith("test_"):
            return not is_work(work[top][0])
        is_named_so = is_common_name(top) or _is_file(work, top)
        return is_named_so and not any(map(may_be_a_solver, work[top]))

    for top, entries in work.items():
        if _is_file(work, top):
            is_main = is_work(entries[0]) and (len(work) == 1 or top.lower().startswith("solver."))
        else:
            is_main = is_common_name(top) and sum(map(may_be_a_solver, entries)) == 1
        if is_main:
            used = {found.parts[0] for entry in entries for found in with_imports(entry, module)}
            if all(map(is_an_extra, set(work) - used)):
                return True
    return False


def _may_hold_a_class(entries: Sequence[Entry]) -> bool:
    """Tells whether it holds several solvers whose names could be people's."""
    tops, _ = _unwrapped(entries)
    names = {
        PurePath(top).stem
        for top in tops
        if not re.match(r"solver|test", top, re.I) and any(map(may_be_a_solver, tops[top]))
    }
    return sum(not is_common_name(name) for name in names) > 1


def _are_several_students(work: Tops, folders: list[str], files: list[str]) -> bool:
    """Tells a class that was zipped with its folder from the folder of a class's only student."""
    named = [top for top in folders if not is_common_name(top)]
    if any(may_be_a_solver(work[top][0]) for top in files):
        named = [top for top in named if any(map(may_be_a_solver, work[top]))]
    return len(named) > 1 or any(label_of(top, is_file=False) for top in folders)


def _by_name(work: Tops, tops: Iterable[str], wrappers: tuple[str, ...]) -> list[Student]:
    found: dict[tuple[str, str], Student] = {}
    for top in tops:
        label = label_of(top, is_file := _is_file(work, top))
        key = (label.name, label.id) if label else (top, "")
        student = found.setdefault(key, Student(*key, place=(*wrappers, top)))
        student.is_late |= bool(label and label.is_late)
        if label and is_file:
            student.entries += (entry.at(label.file) for entry in work[top])
        else:
            student.entries += _files(_inside(work[top]))
    return _in_order(found.values())


def _by_file(work: Tops, files: list[str], wrappers: tuple[str, ...]) -> list[Student]:
    """Makes a student of each file, named without its suffix unless two names would then clash."""
    stems = {top: PurePath(top).stem for top in files}
    uses = Counter([*stems.values(), *(top for top in files if top != stems[top])])
    return _in_order(
        Student(stem if uses[stem] == 1 else top, entries=work[top], place=(*wrappers, top))
        for top, stem in stems.items()
    )


def _unwrapped(entries: Sequence[Entry]) -> tuple[Tops, tuple[str, ...]]:
    """Goes into a folder that holds everything, and returns the folders gone through too."""
    wrappers: tuple[str, ...] = ()
    while True:
        tops: Tops = defaultdict(list)
        for entry in entries:
            tops[entry.parts[0]].append(entry)
        names = [top for top in tops if not _is_a_list(tops, top)]
        if len(names) != 1 or _is_file(tops, names[0]) or label_of(names[0], is_file=False):
            return dict(tops), wrappers
        entries, wrappers = _inside(tops[names[0]]), (*wrappers, names[0])


def _is_file(tops: Tops, top: str) -> bool:
    return all(entry.read and len(entry.parts) == 1 for entry in tops[top])


def _is_a_list(tops: Tops, top: str) -> bool:
    return _is_file(tops, top) and tops[top][0].suffix in _LISTS and not label_of(top, is_file=True)


def _is_under(entry: Entry, folders: tuple[str, ...]) -> bool:
    return entry.parts[: len(folders)] == folders != entry.parts


def _inside(entries: Iterable[Entry]) -> list[Entry]:
    return [entry.at(*entry.parts[1:]) for entry in entries if entry.parts[1:]]


def _files(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.read]


def _in_order(students: Iterable[Student]) -> list[Student]:
    return sorted(students, key=lambda each: (natural_order(each.name), each.name, each.id))


def _some(names: Iterable[str]) -> str:
    listed = sorted(names, key=natural_order)
    return ", ".join(listed[:3]) + (f" and {len(listed) - 3:,} more" if listed[3:] else "")


def _refusal(reason: str) -> UnknownLayout:
    return UnknownLayout(f"it doesn't show who handed in what: {reason}. {_HOW_TO_GO_ON}")
