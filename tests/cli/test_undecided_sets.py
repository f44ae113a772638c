"""In a set, a level on which time ran out isn't taken for one that fails."""

from dataclasses import replace

import pytest

from editor.analysis.sets import set_scores, summarise
from editor.cli.check_report import shares_text
from editor.formats import files
from editor.workspace.gallery.gallery import FILTERS
from tests.corpus import ROOT


def summary(**verdicts):
    return replace(summarise([files.load(ROOT / "levels/03-a-drink.json").level])[0], **verdicts)


def test_a_summary_counts_the_undecided_levels():
    levels = [summary(passes_rules=each) for each in (True, False, None, None)]
    for scores in set_scores(levels):
        assert shares_text(4, scores).endswith("25%. The design rules are undecided for 2 levels")
    for scores in set_scores(levels[:2]):
        assert shares_text(2, scores).endswith("design rules 50%")


@pytest.mark.parametrize(
    ("benchmark", "rules", "titles"),
    [
        (True, None, set()),
        (False, None, {"Fail the benchmark"}),
        (True, False, {"Fail the rules", "Verdicts differ"}),
        (False, True, {"Fail the benchmark", "Verdicts differ"}),
    ],
)
def test_the_gallery_filters_by_decided_verdicts_only(benchmark, rules, titles):
    level = summary(passes_benchmark=benchmark, passes_rules=rules)
    kept = {title for title, keeps in FILTERS.values() if keeps(level, False)}
    assert kept & {"Fail the benchmark", "Fail the rules", "Verdicts differ"} == titles
