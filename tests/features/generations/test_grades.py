from editor.analysis.both_verdicts import assess
from editor.features.generations import grades
from editor.features.generations.grades import GenerationFigures, Grade, PassCounts, grade
from editor.formats import files
from tests.corpus import DATA, LEVELS, level_of


def test_a_grade_agrees_with_the_full_verdicts():
    levels = [level_of(entry) for entry in LEVELS.values() if entry["variant"] == "mdungeons-v0"]
    seen = set()
    for level in [*levels[::16], files.load(DATA / "starter.json").level]:
        brief, full = grade(level.grid, level.variant), assess(level)
        assert (brief.quality, brief.passes_rules) == (full.score.quality, full.rule_check.passes)
        seen.add(brief.passes_rules)
    assert seen == {True, False}


def test_a_search_that_runs_out_leaves_the_rules_undecided(monkeypatch):
    monkeypatch.setattr(grades, "_STEPS", 0)
    level = level_of(LEVELS["published-example-000"])
    assert grade(level.grid, level.variant).passes_rules is None


def test_undecided_is_neither_a_pass_nor_a_failure():
    tally = GenerationFigures.of(
        [Grade(1, None), Grade(1, False), Grade(0.5, None), Grade(0.9, True)]
    ).tally
    assert tally.in_words == (
        "Of 4 different levels in all generations, 2 pass the benchmark, and none of those is "
        "known to pass the design rules (1 undecided). Another 1 passes only the design rules. "
        "The rules are undecided for 1 of the rest."
    )


def test_the_gap_in_words():
    assert PassCounts(5000, benchmark=321, rules=1, both=1).in_words == (
        "Of 5,000 different levels in all generations, 321 pass the benchmark, "
        "and 1 of those passes the design rules."
    )
