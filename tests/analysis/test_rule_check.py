import pytest

from editor.analysis.both_verdicts import assess
from editor.analysis.design_rules import Rule, Verdict
from editor.analysis.explain import disagreement
from editor.analysis.rule_check import check_rules, rule_checks, rules_hold
from editor.search import budget
from editor.search.budget import Budget, NoWin
from tests.corpus import LEVELS, PUBLISHED, drawn, grid_of, level_of


@pytest.mark.parametrize(
    ("rows", "rule", "words", "cells"),
    [
        (["@gH##."], Rule.REGION, "1 region is cut off. Opening 2 walls", {(3, 0), (4, 0), (5, 0)}),
        (["@gH.H."], Rule.ENDS, "There are 2 exits", {(2, 0), (4, 0)}),
        (["@gH.."], Rule.PLAIN, "clear 1 item", {(1, 0)}),
        (["@.oo.g.H.."], Rule.WINNABLE, "No route survives the goblin at 5, 0", {(5, 0)}),
        (
            ["@..H", ".g.."],
            Rule.KILLS,
            "The shortest win takes only 0 of 1 kill. It skips 1 enemy",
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


@pytest.mark.parametrize(
    ("rows", "enemies"),
    [
        (["@.g.o.H.", ".####.#.", "........"], 1),
        (["@.g.o.H.", "########"], 2),
        (["@*ooo.H.", "g#######", "g.o.g.*."], 1),
    ],
)
def test_wherever_time_runs_out_no_verdict_is_a_guess(monkeypatch, rows, enemies):
    monkeypatch.setattr(budget, "_STEPS_PER_LOOK", 0)  # So that time can run out at any step.
    grid, seen = drawn(*rows), set()
    truth = check_rules(grid, enemies, 600)
    for milliseconds in range(120):
        for check in rule_checks(grid, enemies, milliseconds / 1000):
            for rule in Rule:
                seen.add(check[rule].verdict)
                assert check[rule].verdict in (Verdict.UNDECIDED, truth[rule].verdict)
            if check.reach and check.reach.complete:
                assert set(check.reach.alive) == set(truth.reach.alive)
            elif check.reach:
                assert "No route survives" not in check[Rule.WINNABLE].detail
    assert Verdict.UNDECIDED in seen


def test_a_known_win_stands_when_the_search_for_the_shortest_gives_up(monkeypatch):
    monkeypatch.setattr("editor.search.proof.shortest_win", lambda *_: NoWin.UNDECIDED)
    dodged, forced = (check_rules(drawn("@g.H", row), 1, 60) for row in ("....", "####"))
    assert dodged[Rule.WINNABLE].verdict is Verdict.PASSED
    assert (dodged[Rule.KILLS].verdict, dodged.passes) == (Verdict.UNDECIDED, None)
    assert forced[Rule.KILLS].text == "Every win takes at least 1 kill"


def test_the_rules_hold_only_where_that_is_proven():
    assert rules_hold(drawn("@.g..H"), 1, Budget())
    assert not rules_hold(drawn("@.g..H"), 2, Budget())
    assert not rules_hold(drawn("@.g..H"), 1, Budget(steps=0))
    assert not rules_hold(drawn("@.ooo....H"), 1, Budget())


def test_a_detour_round_the_fights_is_a_warning_and_the_rules_still_pass():
    rule_check = check_rules(drawn("@gH", ".#.", "..."), 1, 60)
    finding = rule_check[Rule.KILLS]
    assert (rule_check.passes, finding.text) == (True, "The shortest win takes 1 kill (1 required)")
    assert finding.detail == "A detour wins with no kills."
    assert finding.detour == ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0))
    assert not check_rules(drawn("@gH", ".#.", ".#."), 1, 60)[Rule.KILLS].detour
