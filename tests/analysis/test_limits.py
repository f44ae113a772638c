"""Every analysis keeps to its seconds on crowded levels, by a clock that counts calls."""

import contextlib
import sys
from types import SimpleNamespace

import pytest

import editor
from editor.analysis.advice import advise
from editor.analysis.depth import depths
from editor.analysis.moments import moments
from editor.analysis.rule_check import check_rules
from editor.analysis.what_if import what_if_only_at
from editor.game.tiles import Tile
from editor.game.variants import MAX_SOLVER, Variant
from editor.search.budget import NoWin
from editor.solvers.builtin import textbook
from editor.solvers.solver import Question, best_answer
from editor.solvers.table import solver_named
from tests.largest import filled, peak_megabytes

SIDE, CALLS_A_SECOND = 32, 100_000
ROUTE = ("R" * (SIDE - 1) + "D" + "L" * (SIDE - 1) + "D") * 8


def solving(name):
    variant = Variant(SIDE, SIDE, 8, MAX_SOLVER)
    return lambda grid: best_answer(solver_named(name), Question(grid, variant, 1, traced=True))


ANALYSES = {
    "rules": lambda grid: check_rules(grid, 8, 1),
    "analyse": lambda grid: editor.analyse(grid.rows(), 1),
    "depth": lambda grid: list(depths(grid, 1)),
    "what if": lambda grid: what_if_only_at(grid, 8, Tile.OGRE, (1, 0), 1),
    "review": lambda grid: editor.review(grid.rows(), ROUTE, 1),
    "advice": lambda grid: advise(grid, ROUTE, 1),
    "moments": lambda grid: list(moments(grid, None, 1)),
    **{name: solving(name) for name in ("benchmark", "treasure-collector", "monster-killer")},
}


class Overran(BaseException):
    pass


@contextlib.contextmanager
def within(seconds, monkeypatch):
    """Yields a function that reads the clock, and raises Overran once that passes the seconds."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += event in ("call", "c_call")
        if calls > seconds * CALLS_A_SECOND:
            raise Overran

    clock = SimpleNamespace(thread_time=lambda: calls / CALLS_A_SECOND)
    monkeypatch.setattr("editor.search.budget.time", clock)
    sys.setprofile(count)
    try:
        yield clock.thread_time
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("fill", ["potions and ogres", "mix", "winding fights", "treasure, no win"])
@pytest.mark.parametrize("analysis", ANALYSES)
def test_it_keeps_to_its_second(analysis, fill, monkeypatch):
    grid = filled(fill, SIDE)
    with within(3, monkeypatch) as clock:
        ANALYSES[analysis](grid)
        assert 0 < clock() < 3


def test_a_textbook_search_stops_when_its_states_fill_its_memory(monkeypatch):
    monkeypatch.setattr(textbook, "_MOST_BYTES", 10_000_000)
    grid = filled("treasure, no win")
    question = Question(grid, Variant(*grid.size, 8), 1000, most_expansions=150_000)
    answer = best_answer(textbook.GREEDY, question)
    assert answer.outcome is NoWin.UNDECIDED
    assert answer.expansions < 150_000


def test_a_search_that_reads_what_each_state_has_taken_does_not_pile_up_those_sets():
    def walk(game):
        state = game.start
        for move in ROUTE * 2:
            state = game.step(state, move)
            taken = state.taken
        return taken

    megabytes, taken = peak_megabytes(walk, editor.Game(filled("treasure", SIDE).rows()))
    assert len(taken) == SIDE * (SIDE - 1) - 1  # All but the start, above the row of the exit.
    assert megabytes < 12
