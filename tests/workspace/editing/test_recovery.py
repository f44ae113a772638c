import json
from dataclasses import replace
from pathlib import Path

from editor.formats import files
from editor.workspace.editing.document import Document
from editor.workspace.editing.recovery import Recovery
from editor.workspace.editing.session import open_file
from tests.corpus import drawn_level

LEVEL, EDITED, STROKE = map(drawn_level, ["@..H", "@g.H", "@ggH"])
FOLDER, PATH = Path("recovery"), Path("level.json")


def opened():
    files.save(LEVEL, PATH)
    return open_file(PATH)


def after_a_crash(recovery):
    assert recovery.wait()
    recovery._own_lock.release()  # As its death would.
    return Recovery(FOLDER).claim().documents


def recovered(*documents):
    recovery = Recovery(FOLDER)
    recovery.write(list(documents))
    return after_a_crash(recovery)


def test_a_recovered_level_still_knows_its_file():
    document = opened()
    document.commit(EDITED, "paint")
    (back,) = recovered(document)
    assert (back.level, back.modified) == (EDITED, True)
    assert back.path == back.source == PATH.resolve()
    assert not back.changed_on_disk()
    files.save(STROKE, PATH)
    assert back.changed_on_disk()


def test_a_recovered_import_keeps_its_source_but_is_not_saved_over_it():
    PATH.write_text(json.dumps(LEVEL.grid.rows()))
    document = open_file(PATH)
    document.commit(EDITED, "paint")
    (back,) = recovered(document)
    assert (back.path, back.source, back.variant_assumed) == (None, PATH.resolve(), True)


def test_the_stroke_in_progress_is_kept_as_far_as_it_has_got():
    document, recovery = opened(), Recovery(FOLDER)
    for draft in EDITED, STROKE:
        document.draft = draft
        recovery.write([document, Document(LEVEL)])
    assert [each.level for each in after_a_crash(recovery)] == [STROKE]


def test_a_write_that_failed_is_reported_and_tried_again():
    FOLDER.write_text("a file, where a folder is needed")
    document, recovery = Document(replace(LEVEL, name="Mine")), Recovery(FOLDER)
    document.mark_unsaved()
    recovery.write([document])
    assert not recovery.wait()
    assert "can't be kept" in recovery.problem
    FOLDER.unlink()
    recovery.write([document])
    assert (recovery.wait(), recovery.problem) == (True, "")
    assert [each.title for each in after_a_crash(recovery)] == ["Mine"]
