"""Downloads from course systems are split by student, and unpacked within limits."""

import io
from pathlib import Path

import pytest

from editor.features.debugger.submissions import unpacking
from editor.features.debugger.submissions.entries import folder_entries, zip_entries
from editor.features.debugger.submissions.students import UnknownLayout, roster_of
from editor.features.debugger.submissions.unpacking import unpack
from tests.cli.running import posix_only
from tests.corpus import DATA
from tests.features.homework.samples import RIGHT, zipped


def entries(files):
    return zip_entries(io.BytesIO(zipped(files)))


def students(*names, layout=None):
    sources = {name: RIGHT if name.endswith(".py") and "util" not in name else "" for name in names}
    sources = {n: f"import util\n{s}" if "solver" in n else s for n, s in sources.items()}
    found = roster_of(entries(sources), "download", layout).students
    return [(s.name, s.id, s.is_late, ["/".join(e.parts) for e in s.entries]) for s in found]


def names_in(names, layout=None):
    return [name for name, *_ in students(*names.split(), layout=layout)]


@pytest.mark.parametrize("wrapper", ["", "CS 101-Homework 2/"])
def test_moodles_names_are_understood(wrapper):
    names = (
        "A_B_12_assignsubmission_file/hw/solver.py",
        "A_B_12_assignsubmission_onlinetext_/onlinetext.html",
        "A_B_13_assignsubmission_onlinetext_onlinetext.html",
        "C_34_assignsubmission_file_my_solver.py",
        "Default group_assignsubmission_file/solver.py",
        "__MACOSX/e/._solver.py",
        "grades.csv",
    )
    assert students(*(wrapper + name for name in names)) == [
        ("A_B", "12", False, ["hw/solver.py", "onlinetext.html"]),
        ("A_B", "13", False, ["onlinetext.html"]),
        ("C", "34", False, ["my_solver.py"]),
        ("Default group", "", False, ["solver.py"]),
    ]


def test_canvass_names_are_understood_and_its_renaming_is_undone():
    assert students(
        "d_LATE_56_900_solver-1.py",
        "d_LATE_56_901_util-7d1e3f60-2b4a-4e8c-8f55-0a9b6c3d2e11.py",
        "e_57_902_a.py",
        "e_57_903_a-1.py",
        "f_58_text.html",
        "LATE_anon_12345_904_solver.py",
    ) == [
        ("anon_12345", "12345", True, ["solver.py"]),
        ("d", "56", True, ["solver.py", "util.py"]),
        ("e", "57", False, ["a.py", "a-1.py"]),
        ("f", "58", False, ["f_58_text.html"]),
    ]


@pytest.mark.parametrize(
    ("names", "layout", "expected"),
    [
        ("solver.py util.py README.md report.pdf levels/1.json", None, ["download"]),
        ("solver.py test_util.py", None, ["download"]),
        ("ann/src/solver.py ann/tests/test_util.py", None, ["ann"]),
        ("late/ann/src/solver.py", None, ["ann"]),
        ("grades.csv subs/ann/solver.py subs/bob/a.zip subs/cy/", None, ["ann", "bob", "cy"]),
        ("ann/solver.py bob/solver.py cy/.DS_Store .git/config", None, ["ann", "bob", "cy"]),
        ("ann/solver.py ann/pyvenv.cfg bob/solver.py env/pyvenv.cfg", None, ["ann", "bob"]),
        ("ann.py ann.ipynb bob.zip .cy.py", "files", [".cy", "ann.ipynb", "ann.py", "bob"]),
        ("class/solver.py class/ann/a.py class/bob/b.py", "folders", ["ann", "bob"]),
        ("class/ann/solver.py class/bob/report.pdf", "folders", ["ann", "bob"]),
        ("ann/src/solver.py ann/tests/test_it.py", "folders", ["ann"]),
        ("src/solver.py tests/test_it.py", "one", ["download"]),
    ],
)
def test_a_layout_that_is_plain_or_stated_gives_its_students(names, layout, expected):
    assert names_in(names, layout) == expected


@pytest.mark.parametrize(
    "names",
    [
        "solver.py ann/astar.py bob/hw.py",
        "solver.py ann/report.pdf",
        "solver.py ann.py bob.py",
        "solver.py ann.zip",
        "astar/solver.py tests/test_it.py",
        "v1/solver.py v2/solver.py",
        "ann/solver.py bob/solver.py cy.pdf",
        "monday/ann/solver.py monday/bob/solver.py friday/cy/solver.py",
        "monday/ann.py monday/bob.py friday/cy.py",
        "a_1_assignsubmission_file/solver.py bob/solver.py",
        "a_1_assignsubmission_file/solver.py bob_2_900_solver.py",
        "cs_101_4711_ann.py cs_101_4712_bob.py",
    ],
)
def test_any_other_layout_is_refused(names):
    with pytest.raises(UnknownLayout, match=r"--students folders.*--students files"):
        names_in(names)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("canvas-anonymous", [2, 1]),
        ("canvas-renamed", [2, 1]),
        ("gradescope", [1, 1]),
        ("flat", None),
        ("blackboard", None),
    ],
)
def test_whole_downloads(name, counts):
    download = zip_entries(io.BytesIO((DATA / "layouts" / f"{name}.zip").read_bytes()))
    if counts:
        assert [len(each.entries) for each in roster_of(download, name).students] == counts
    else:
        with pytest.raises(UnknownLayout):
            roster_of(download, name)


@pytest.mark.parametrize("line", ["from .util import h", "import astar.util"])
def test_one_students_package_stays_a_package(line):
    files = entries({"astar/solver.py": line, "astar/util.py": ""})
    (student,) = roster_of(files, "mine").students
    assert [entry.parts[0] for entry in student.entries] == ["astar", "astar"]


def test_names_that_differ_only_in_case_or_unicode_form_are_different_students():
    names = [".ann", "Ann", "ann", "Zo\u00eb", "Zoe\u0308"]
    assert sorted(names_in(" ".join(f"{name}/solver.py" for name in names))) == sorted(names)


@posix_only("symbolic links")
def test_no_student_vanishes_from_a_folder():
    for name in "class/.ann", "elsewhere", "class/out":
        Path(name).mkdir(parents=True)
        Path(name, "solver.py").write_text(RIGHT)
    Path("class/empty").mkdir()
    Path("class/linked").symlink_to("../elsewhere")
    Path("class/lost").symlink_to("../nowhere")
    Path("elsewhere/loop").symlink_to("..")
    found = roster_of(folder_entries(Path("class"), [Path("class/out").resolve()]), "class")
    counts = {each.name: len(each.entries) for each in found.students}
    assert counts == {".ann": 1, "empty": 0, "linked": 1, "lost": 1}
    assert "no such file" in unpack(found.students[-1].entries, Path("copy")).problems[0]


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


def test_a_moodle_download_gives_each_student_one_solver():
    found = roster_of(zip_entries(io.BytesIO((DATA / "class.zip").read_bytes())), "").students
    assert sorted(student.id for student in found) == [str(n) for n in range(1001, 1015)]
    assert "Visited by position 学生" in [student.name for student in found]
    for student in found:
        assert len(unpack(student.entries, Path(student.id)).solvers()) == 1
