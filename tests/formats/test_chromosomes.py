import json
from pathlib import Path

import pytest

import editor
from editor.cli import main
from editor.formats import chromosomes, files
from editor.formats.gathering import gather
from editor.game.level import Targets
from tests.corpus import DATA
from tests.features.generations.runs import write_generation
from tests.formats.samples import ROWS, read

SAVED = json.loads((DATA / "files" / "chromosome_0.json").read_text())
USUAL, ENEMIES = "mdungeons-v0", "mdungeons-enemies-v0"
CROWDED = [[6] * 8] * 12
"""Enough enemies for either variant, and no route: both give it the same scores."""


def chromosome(problem, content=SAVED["content"]):
    *_, details, info = problem.evaluate(content, SAVED["control"])
    record = {"content": content, "control": SAVED["control"], "info": info, **details}
    return json.loads(json.dumps(record, default=lambda value: value.tolist()))


def opened(record):
    loaded = read(json.dumps(record))
    return loaded.level.variant.name, loaded.variant_assumed


def test_a_chromosome_brings_its_control():
    assert files.load(DATA / "files" / "chromosome_0.json").level.targets == Targets(9, 31)


def test_where_only_the_quality_fits_that_variant_is_assumed():
    assert opened(chromosome(editor.make(ENEMIES)) | {"controlability": 0.123}) == (ENEMIES, True)


@pytest.mark.parametrize("name", [USUAL, ENEMIES])
def test_the_stored_scores_name_the_variant_without_the_solver(name, monkeypatch):
    record = chromosome(editor.make(name))
    monkeypatch.delattr(chromosomes, "solve")
    assert opened(record) == (name, False)


@pytest.mark.parametrize(
    "change", [{"info": None}, {"info": {"heuristic": "x"}}, {"controlability": 0}]
)
def test_an_incomplete_chromosome_still_tells(change):
    assert opened(chromosome(editor.make(ENEMIES)) | change) == (ENEMIES, False)


def test_scores_that_fit_no_variant_are_remarked_on():
    record = chromosome(editor.MiniDungeonProblem(8, 12, 12))
    assert opened(record) == (USUAL, True)
    assert "fit no known variant" in read(json.dumps(record)).remark


def test_scores_that_fit_both_leave_the_variant_assumed():
    assert opened(chromosome(editor.make(ENEMIES), CROWDED)) == (USUAL, True)


@pytest.mark.parametrize("one_file", [False, True])
@pytest.mark.parametrize(("others", "taken"), [([ENEMIES], ENEMIES), ([ENEMIES, USUAL], USUAL)])
def test_a_run_that_agrees_lends_its_variant(one_file, others, taken):
    records = [
        chromosome(editor.make(ENEMIES), CROWDED),
        *(chromosome(editor.make(n)) for n in others),
    ]
    lines = list(map(json.dumps, records))
    for number, text in enumerate(["\n".join(lines)] if one_file else lines):
        Path(f"chromosome_{number}.json").write_text(text)
    Path("other").mkdir()
    Path("other/chromosome_0.json").write_text(lines[0])
    assert [(each.level.variant.name, each.variant_assumed) for each in gather(["."])] == [
        (taken, True),
        *((name, False) for name in others),
        (USUAL, True),
    ]


@pytest.mark.parametrize(("options", "status"), [([], 1), (["--variant", USUAL], 0)])
def test_check_scores_it_as_its_run_did_unless_told_otherwise(options, status):
    Path("one.json").write_text(json.dumps(chromosome(editor.make(ENEMIES))))
    assert main(["check", "one.json", "--require", "benchmark", *options]) == status


@pytest.mark.parametrize("paths", [["run"], ["run/iter_*"], ["run/iter_0", "run/iter_1"]])
def test_check_gives_a_whole_run_one_variant(paths, capsys):
    undecided = json.dumps(chromosome(editor.make(ENEMIES), CROWDED))
    told = chromosome(editor.make(ENEMIES))
    write_generation("run", 0, [undecided, json.dumps(told | {"quality": 0.123})])
    write_generation("run", 1, [json.dumps(told), undecided])
    main(["check", *paths, "--json", "--seconds", "0"])
    lines = capsys.readouterr().out.splitlines()
    assert [json.loads(line)["variant"] for line in lines] == [ENEMIES] * 4


@pytest.mark.parametrize(
    "record",
    [
        {"content": [[0, 1], [1, 1]], "control": {"path": 20}, "info": {"regions": 1, "path": 2}},
        {"content": ROWS, "control": None, "info": {"regions": 1, "players": 1, "keys": 0}},
        {"content": {"levels": [1, 2]}, "control": {"crates": 2}, "info": None},
    ],
    ids=["binary", "zelda", "no rows"],
)
def test_a_run_of_another_problem_is_called_that_once(record, capsys):
    for number in range(2):
        write_generation("run", number, [json.dumps(record | {"quality": 0.5})] * 2)
    assert main(["check", "run"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "a run of another of the benchmark's problems" in line
