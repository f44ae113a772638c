from pathlib import Path

from editor.formats import files
from editor.formats.gathering import SourcedLevel
from editor.workspace.editing.session import Session, document_of, open_file, shipped_document
from tests.corpus import drawn_level

LEVEL = drawn_level("@..H")


def test_a_file_is_opened_once_but_unsaved_work_on_it_gets_its_own_tab():
    files.save(LEVEL, path := Path("level.json"))
    session, again, edited = Session(open_file(path)), open_file(path), open_file(path)
    edited.commit(drawn_level("@g.H"), "paint")
    session.add(again)
    session.add(edited)
    assert session.documents[1:] == [edited]


def test_a_shipped_level_is_never_saved_in_place():
    assert shipped_document().path is None


def test_a_level_of_a_set_that_has_no_file_is_unsaved():
    assert document_of(SourcedLevel(LEVEL)).modified


def test_each_level_of_a_file_of_several_gets_its_own_tab():
    first, second = (
        document_of(SourcedLevel(level, "set.json", index))
        for index, level in enumerate([LEVEL, drawn_level("@g.H")])
    )
    session = Session(first)
    session.add(second)
    assert session.documents == [first, second]
