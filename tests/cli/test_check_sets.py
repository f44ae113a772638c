"""check --every-file and --by-folder."""

import csv
import json
from pathlib import Path

import pytest

from tests.cli.running import GOOD


def put(name, data):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(data)


def table(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


@pytest.fixture
def handed_in(cli):
    good = Path(GOOD).read_bytes()
    work = {
        "1.docx": (b"PK", "a .docx file is not read"),
        "2.json": (good, None),
        "3.json": (b"", "empty"),
        "4.json": (b"[[2, 3]]", "8×12"),
        "5.json": (Path("bare.json").read_bytes(), "Benchmark quality is 0.497. "),
        "10.json": (good, None),
    }
    for name, (data, _) in work.items():
        put(f"in/{name}", data)
    put("in/.DS_Store", b"")
    Path("in/nothing").mkdir()
    reasons = {name: reason for name, (_, reason) in work.items()}
    return reasons | {"nothing": "holds no level files"}


def test_every_file_has_a_row_with_its_reason(cli, handed_in):
    arguments = "check", "in", "--every-file", "--variant", "mdungeons-v0", "--csv", "in/m.csv"
    status, text, err = cli(*arguments)
    records = [json.loads(line) for line in cli(*arguments, "--json")[1].splitlines()]
    assert (status, err) == (2, "")
    assert len({frozenset(record) for record in records}) == 1
    rows = table("in/m.csv")
    for record, row, (name, reason) in zip(records, rows, handed_in.items(), strict=True):
        assert Path(record["file"]).name == Path(row["file"]).name == name
        assert record["passed"] == (reason is None) == (record["reason"] is None)
        if reason:
            assert reason in record["reason"] and reason in row["reason"]
            assert f"  Reason: {record['reason']}" in text.splitlines()
    assert [bool(row["diversity"]) for row in rows] == [bool(r["content"]) for r in records]


def test_a_table_of_only_unusable_files_has_the_usual_columns(cli):
    for name, given in ("a.csv", GOOD), ("b.csv", "gone*.json"):
        cli("check", given, "--every-file", "--analyse", "--seconds", "0.1", "--csv", name)
    assert list(table("a.csv")[0]) == list(table("b.csv")[0])


def test_the_reason_is_about_the_verdict_that_is_required(cli):
    put("a.json", b"[[2, 7, 7, 7, 3]]")
    record = json.loads(cli("check", "a.json", "--every-file", "--require=rules", "--json")[1])
    assert "No route survives the ogre at 3, 0." in record["reason"]
    assert "quality" not in record["reason"]


def test_by_folder_gives_each_folder_its_own_summary_in_natural_order(cli):
    good, bad = Path(GOOD).read_bytes(), Path("bare.json").read_bytes()
    for name, data in {"10/a": good, "10/b": good, "2/a": bad, "2/b": good, "1/a": good}.items():
        put(f"iter_{name}.json", data)
    status, out, _ = cli("check", "iter_10", "iter_?", "--by-folder", "--json", "--csv", "t.csv")
    lines = [json.loads(line) for line in out.splitlines()]
    assert (status, [line["folder"] for line in lines]) == (1, ["iter_1", "iter_2", "iter_10"])
    for line, row in zip(lines, table("t.csv"), strict=True):
        alone = json.loads(cli("check", line["folder"], "--json", "--summary")[1].splitlines()[-1])
        assert line == {
            "folder": row["folder"],
            "levels": alone["levels"],
            "shares": alone["shares"],
        }
        assert float(row["design_rules"]) == line["shares"]["design_rules"]
    assert [line["shares"]["diversity"] for line in lines] == [1, 1, 0.5]
    assert len(cli("check", ".", "--by-folder")[1].splitlines()) == 4
