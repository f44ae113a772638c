import pytest

from editor.analysis.both_verdicts import assess
from editor.analysis.explain import disagreement
from editor.analysis.rule_check import Rule, Verdict, check_rules
from tests.corpus import LEVELS, PUBLISHED, drawn, grid_of, level_of


@pytest.mark.parametrize(
    ("rows", "rule", "words", "cells"),
    [
        (["@gH##."], Rule.REGION, "1 region is cut off. Opening 2 walls", {(3, 0), (4, 0), (5, 0)}),
        (["@gH.H."], Rule.ENDS, "There are 2 exits", {(2, 0), (4, 0)}),
        (["@gH.."], Rule.PLAIN, "clear 1 item", {(1, 0)}),
        (["@.oo.g.H.."], Rule.WINNABLE, "No run survives the goblin at 5, 0", {(5, 0)}),
        (
            ["@..H", ".g.."],
            Rule.KILLS,
            "Forces only 0 of 1 kill. The shortest route skips",
            {(1, 1)},
        ),
    ],
)
def test_each_failure_is_a_sentence_and_a_place(rows, rule, words, cells):
    rule_check = check_rules(drawn(*rows), 1, 60)
    finding = rule_check[rule]
    assert (finding.verdict, rule_check.passes) == (Verdict.FAILED, False)
    assert words in f"{finding.text}. {finding.detail}"
    assert set(finding.cells) == cells


def test_without_time_the_verdict_is_undecided_unless_a_rule_fails_anyway():
    assert check_rules(grid_of(PUBLISHED), 8, 0).passes is None
    assert check_rules(grid_of(PUBLISHED), 16, 0).passes is False


def test_every_disagreement_in_the_corpus_is_explained():
    kinds = set()
    for entry in LEVELS.values():
        proof = entry["proof"]
        forced = proof and (proof["shortest_kills"] or 0) >= entry["params"]["enemies"]
        if entry["variant"] and (entry["quality"] >= 1 or forced):
            result = assess(level_of(entry), 60)
            if result.score.passes != result.rule_check.passes:
                kinds.add(result.score.passes)
                assert disagreement(result.score, result.rule_check), entry["id"]
    assert kinds == {True, False}
