"""Marking into a folder again loses nothing that is there."""

import csv
import io
from pathlib import Path

import pytest

from editor.features.debugger.submissions.entries import Entry
from editor.features.debugger.submissions.students import Student
from editor.features.homework.gradebook import Gradebook
from editor.game.errors import InputError

TABLE = Path("out/marks.csv")


def student(name, id="", code=b""):
    return Student(name, id, entries=[Entry(("solver.py",), len(code), lambda: code)])


def cells(points):
    if points is None:
        return {"points": "", "out_of": 100, "flags": "no room", "status": "needs a look"}
    return {"points": points, "out_of": 100, "flags": "", "status": "marked"}


def opened(*students, download="class.zip", seed=None):
    book = Gradebook(Path("out"), Path(download), students, seed)
    book.prepare()
    return book


def enter(*pairs, **options):
    book = opened(*(each for each, _ in pairs), **options)
    book.enter([cells(points) for _, points in pairs])
    return book


def column(name):
    rows = csv.DictReader(io.StringIO(TABLE.read_text("utf-8-sig")))
    return [row[name] for row in rows]


ANN, BOB, LATE = student("Ann", "1"), student("Bob", "2"), student("Late", "3")


def test_marking_again_updates_what_is_ours_and_keeps_every_edit():
    enter((ANN, 80), (BOB, 70))
    TABLE.write_bytes(TABLE.read_bytes().replace(b"Ann,1,80", b"Ann Lee,1,85"))
    enter((LATE, 50), download="late.zip")
    for points in 85, 90:
        book = enter((ANN, points), (BOB, 75))
        assert (column("name"), column("points")) == (
            ["Ann Lee", "Bob", "Late"],
            ["85", "75", "50"],
        )
    assert book.notes == ['Ann: kept, as you may have edited it: points "85" (now "90").']


@pytest.mark.parametrize("encoding", ["cp1252", "cp1251", "utf-8-sig", "utf-16"])
def test_a_table_that_excel_saved_survives_whole(encoding):
    zoe, ivan = student("Zoë"), student("Иван")
    enter((zoe, 82.5), (ivan, 70.5))
    saved = (
        "Term 2\r\n"
        "note;points;name;id;out_of;flags;status\r\n"
        '"très; bien\nжил";70,50;Иван;;100;;marked\r\n'
        ";82,5;Zoë;;100;;marked\r\n"
        "mean;=B3/2+B4/2;;;;;\r\n"
    )
    TABLE.write_bytes(saved.encode(encoding, "replace"))
    assert enter((zoe, 90.5), (ivan, 60), (LATE, 1.5)).notes == []
    expected = saved.replace("82,5", "90,5").replace("70,50", "60") + ";1,5;Late;3;100;;marked\r\n"
    assert TABLE.read_bytes() == expected.encode(encoding, "replace")


@pytest.mark.parametrize("encoding", ["cp1252", "cp1250", "mac_roman"])
def test_a_new_name_is_not_written_in_a_guessed_code_page(encoding):
    rene, irene = student("René"), student("Irène")
    enter((rene, 80))
    TABLE.write_bytes(TABLE.read_text("utf-8-sig").encode(encoding))
    for points in 70, 75:
        assert enter((rene, 80), (irene, points)).notes == []
    names = [line.split(",")[0] for line in TABLE.read_text(encoding).splitlines()]
    assert names == ["name", "René", "Ir\\xe8ne"]


def test_a_released_table_survives_whole():
    Path("out/feedback").mkdir(parents=True)
    Path("out/feedback/Ann_1.html").touch()
    header = "name,id,points,out_of,shortest,admissible,expansions,own_search,flags"
    lines = [header, "Ann,1,85,100,40,20,5,15,", "Bob,2,55,100,40,0,0,15,similar to Ann (1)"]
    TABLE.write_text("\n".join(lines), "utf-8-sig")
    book = enter((ANN, 80), (LATE, 50))
    assert TABLE.read_text("utf-8-sig").splitlines() == [
        f"{header},status",
        f"{lines[1]},marked",
        f"{lines[2]},",
        "Late,3,50,100,,,,,,marked",
    ]
    assert ("other levels" in book.notes[0], '"85" (now "80")' in book.notes[1]) == (True, True)
    assert book.page(0).name == "Ann_1.html"


def test_points_outlast_a_failure_to_mark_the_same_files():
    enter((ANN, 80), (BOB, 70))
    for _ in range(2):
        book = enter((ANN, None), (student("Bob", "2", b"new"), None))
        assert (column("points"), column("status")) == (["80", ""], ["marked", "needs a look"])
        assert (book.held, column("flags")[1]) == ({0}, "no room; had 70 points before")


def test_namesakes_keep_their_own_rows_and_pages():
    runs = [("a", "Zo\u00eb"), ("b", "Zo\u00eb"), ("a", "zo\u00eb"), ("a", "Zoe\u0308")]
    for extra in 0, 10:
        pages = [
            enter((student(name, code=bytes([n + extra])), n + extra), download=place).page(0).stem
            for n, (place, name) in enumerate(runs)
        ]
        assert column("points") == [str(n + extra) for n in range(4)]
        assert pages == ["Zo\u00eb", "Zo\u00eb (2)", "zo\u00eb_2", "Zoe\u0308_3"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: TABLE.chmod(0o444), "read-only"),
        (lambda: Path("out/.~lock.marks.csv#").touch(), "open in a spreadsheet"),
        (lambda: TABLE.write_text("my thesis"), "can't be read as a table"),
    ],
)
def test_an_unusable_table_is_found_out_before_marking_or_the_marks_go_to_a_spare(spoil, cause):
    enter((ANN, 80))
    book = opened(BOB)
    spoil()
    before = TABLE.read_bytes()
    with pytest.raises(InputError, match=cause):
        opened(BOB)
    with pytest.raises(InputError, match="marks-spare-"):
        book.enter([cells(70)])
    (spare,) = Path("out").glob("marks-spare-*.csv")
    assert (TABLE.read_bytes(), b"Bob,2,70," in spare.read_bytes()) == (before, True)


def test_a_folder_keeps_its_seed_until_everyone_is_marked_on_another():
    assert len({Gradebook(Path("out"), Path(), [ANN], None).seed for _ in range(5)}) > 1
    seed = opened(ANN).seed
    assert enter((ANN, 80), (BOB, 70)).seed == opened(LATE).seed == seed
    with pytest.raises(InputError, match=f"seed {seed}, and --seed 5"):
        opened(ANN, seed=5)
    enter((ANN, 81), (BOB, 71), seed=5)
    assert opened(LATE).seed == 5


def test_an_edited_page_stays_and_a_different_one_goes_beside_it():
    def pages_after(text):
        (book := enter((ANN, 80))).write_page(0, text)
        pages = {x.stem: x.read_bytes().split(b"<!--")[0] for x in book.feedback.iterdir()}
        return pages, len(book.notes)

    pages_after(b"First")
    assert pages_after(b"Second") == ({"Ann_1": b"Second"}, 0)
    page = Path("out/feedback/Ann_1.html")
    page.write_bytes(b"See me. " + page.read_bytes())
    assert pages_after(b"Second") == ({"Ann_1": b"See me. Second"}, 0)
    for text in b"Third", b"Fourth":
        assert pages_after(text) == ({"Ann_1": b"See me. Second", "Ann_1 (new)": text}, 1)
