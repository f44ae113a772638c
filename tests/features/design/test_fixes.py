import itertools
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from editor.analysis.benchmark_score import score_level
from editor.analysis.design_rules import Rule
from editor.features.design.fixes import Fixes, best_fixes, fixes
from editor.features.design.repairing.ranking import kept_in_order
from editor.features.design.steps import STEPS_A_SECOND, StepBudget
from editor.features.design.suggest import suggestions
from editor.formats import files
from editor.game.level import Level
from editor.game.tiles import Tile
from editor.game.variants import MAX_SOLVER, Variant
from editor.search.budget import Spent
from tests.corpus import DATA, drawn_level
from tests.largest import filled


def puzzle(name, changes=None):
    level = files.read_bytes((DATA / "puzzles" / f"{name}.json").read_bytes()).level
    return replace(level, grid=level.grid.painted(changes or {}))


@pytest.fixture(scope="module")
def cellar_fixes():
    return best_fixes(puzzle("cellar"), 5)


def test_a_sound_level_is_offered_a_budget_that_suffices(cellar_fixes):
    level, offer = puzzle("cellar"), cellar_fixes.proposals[0]
    assert "passes all five design rules" in cellar_fixes.diagnosis
    assert offer.after.level == replace(level, variant=level.variant.changed(solver=20_000))
    assert score_level(level.grid, offer.after.level.variant).passes
    assert not score_level(level.grid, level.variant.changed(solver=10_000)).passes


def test_a_change_of_tiles_for_the_benchmark_keeps_the_route(cellar_fixes):
    proposal = cellar_fixes.by_tiles
    assert proposal.after.passes
    assert proposal.after.level.variant == puzzle("cellar").variant
    assert proposal.moves == (53, 53)
    kept, events = proposal.events_kept
    assert kept == events


@pytest.mark.parametrize(
    ("damage", "goal"),
    [({(4, 3): Tile.EMPTY}, Rule.KILLS), ({(6, 4): Tile.SOLID}, Rule.REGION)],
)
def test_a_slip_in_a_puzzle_is_fixed_without_flattening_it(damage, goal):
    *_, found = fixes(puzzle("back-and-forth", damage), goal, 2)
    assert not found.by_tiles.changes or found.by_tiles.moves[1] >= 66


def test_a_proposal_that_flattens_the_puzzle_warns_of_both_losses(cellar_fixes):
    flat = best_fixes(drawn_level("@.g.H", "#####"), 1).by_tiles.after
    flattening = replace(cellar_fixes.by_tiles, after=flat, difficulty_after=0)
    assert not cellar_fixes.by_tiles.warnings
    assert flattening.warnings == [
        "The shortest win falls from 53 to 4 moves.",
        "The estimated difficulty falls from 0.51 to 0.00.",
    ]


def test_a_budget_is_not_offered_where_the_solver_wins_by_another_route():
    level = drawn_level("....", "@.#.", "gg.H")
    found = best_fixes(level, 1)
    assert not score_level(level.grid, level.variant).passes
    assert (found.by_budget, found.diagnosis) == (None, "")
    assert found.by_tiles.after.passes


def test_suggestions_for_a_sound_level_need_only_the_design_rules():
    level = drawn_level("@..g...H", "########", "########")
    *_, offers = suggestions(replace(level, variant=level.variant.changed(solver=5)))
    assert offers
    assert all(each.after.rule_check.passes and not each.after.score.passes for each in offers)


def test_a_wild_clock_changes_no_fix_and_no_suggestion(monkeypatch):
    level = puzzle("back-and-forth", {(5, 0): Tile.EMPTY})

    def proposed():
        results = [each.proposals for each in fixes(level, None, 0.5)]
        results += suggestions(drawn_level("@.o.*.o.oH", "##########", "##########"))
        return [[each.after.level for each in proposals] for proposals in results]

    calm, chance, now = proposed(), random.Random(0), itertools.count(step=1000)
    wild = SimpleNamespace(thread_time=lambda: next(now) * chance.uniform(0.5, 2))
    monkeypatch.setattr("editor.search.budget.time", wild)
    assert proposed() == calm
    assert sum(map(len, calm)) > 3


class Cancelled(BaseException):
    pass


def pulse_that_cancels_after(calls):
    pulses = itertools.count()

    def pulse():
        if next(pulses) >= calls:
            raise Cancelled

    return pulse


@pytest.mark.parametrize("fill", ["mix", "potions, no win"])
def test_the_largest_level_keeps_to_its_steps(fill):
    level = Level(filled(fill), Variant(128, 128, 200, MAX_SOLVER))
    *_, found = fixes(level, None, 0.2, pulse_that_cancels_after(STEPS_A_SECOND // 256))
    assert found == Fixes(why_none="The search for a fix reached its limit.", ran_out=True)


@pytest.mark.parametrize(
    "search", [lambda level, pulse: fixes(level, None, 1000, pulse), suggestions]
)
def test_a_search_of_the_largest_level_can_be_cancelled(search):
    level = Level(filled("winding fights"), Variant(128, 128, 200))
    with pytest.raises(Cancelled):
        list(search(level, pulse_that_cancels_after(20)))


def test_the_parts_of_a_budget_are_charged_to_the_whole():
    whole = StepBudget(1000)
    whole.share(0.9).limited(800).spend(700)
    assert (whole.used, whole.steps_left) == (700, 300)
    with pytest.raises(Spent):
        whole.limited(800).spend(400)


def test_events_are_kept_only_in_their_order():
    assert kept_in_order("abcde", "xcdaeb") == 3
