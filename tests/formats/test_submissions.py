"""Downloads from course systems are split by student, and unpacked within limits."""

import io
from pathlib import Path

import pytest

from editor.formats.submissions import unpacking
from editor.formats.submissions.entries import zip_entries
from editor.formats.submissions.students import students_in
from editor.formats.submissions.unpacking import unpack
from tests.corpus import DATA
from tests.homework import RIGHT, zipped


def entries(files):
    return zip_entries(io.BytesIO(zipped(files)))


def students(*names):
    found = students_in(entries(dict.fromkeys(names, "")), "download")
    return [(s.name, s.id, s.is_late, ["/".join(e.parts) for e in s.entries]) for s in found]


@pytest.mark.parametrize("wrapper", ["", "CS 101-Homework 2/"])
def test_each_course_systems_names_are_understood(wrapper):
    names = (
        "A_B_12_assignsubmission_file/hw/solver.py",
        "C_34_assignsubmission_file_solver.py",
        "d_LATE_56_900_solver-1.py",
        "d_LATE_56_901_util.py",
        "e/solver.py",
        "__MACOSX/e/._solver.py",
        "grades.csv",
    )
    assert students(*(wrapper + name for name in names)) == [
        ("A_B", "12", False, ["hw/solver.py"]),
        ("C", "34", False, ["solver.py"]),
        ("d", "56", True, ["solver.py", "util.py"]),
        ("e", "", False, ["solver.py"]),
    ]


def test_one_students_folder_is_not_taken_for_a_class():
    assert students("solver.py", "util.py") == [("download", "", False, ["solver.py", "util.py"])]


@pytest.mark.parametrize("name", ["../../a.py", "/a.py", "C:\\..\\..\\a.py", "b/../../../a.py"])
def test_a_zip_writes_only_inside_its_folder(name):
    folder = Path("one/two/student").resolve()
    unpack(entries({"own.zip": zipped({name: RIGHT}), name: RIGHT}), folder)
    written = list(Path.cwd().rglob("*.py"))
    assert len(written) == 2
    assert all(path.is_relative_to(folder) for path in written)


def test_a_zip_is_not_unpacked_past_the_limit_and_the_solver_still_is(monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_BYTES", 100_000)
    bomb = zipped({f"{n}.py": "#" * 60_000 for n in range(20)})
    work = unpack(entries({"a.zip": bomb, "solver.py": RIGHT}), Path("student"))
    assert sum(path.stat().st_size for path in Path("student").rglob("*.py")) <= 100_000
    assert work.solvers() == [Path("solver.py")]
    assert "was left out: a student may have" in work.problems[0]


@pytest.mark.parametrize(
    "names",
    [
        ("solver.py", "ann/astar.py", "bob/hw.py"),
        ("solver.py", "ann.py", "bob.py"),
        ("grades.csv", "subs/ann/solver.py", "subs/bob/solver.py"),
    ],
)
def test_a_teachers_own_file_does_not_make_a_class_one_student(names):
    found = students_in(entries(dict.fromkeys(names, RIGHT)), "download")
    assert {"ann", "bob"} <= {student.name for student in found}


def test_a_moodle_download_gives_each_student_one_solver():
    found = students_in(zip_entries(io.BytesIO((DATA / "class.zip").read_bytes())), "class")
    assert sorted(student.id for student in found) == [str(n) for n in range(1001, 1015)]
    assert "Visited by position 学生" in [student.name for student in found]
    for student in found:
        assert len(unpack(student.entries, Path(student.id)).solvers()) == 1
