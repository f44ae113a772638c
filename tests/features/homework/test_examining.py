"""What the examiner makes of each reply. A function stands in for the student's process."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from editor.features.debugger.counterexamples.runners import Behaviour
from editor.features.debugger.counterexamples.small_levels import level_from
from editor.features.debugger.running.messages import Observed, Work
from editor.features.homework import examining
from editor.features.homework.level_sets import MarkingSet, marked_level
from editor.solvers.scripts.messages import End, Reply

LEVELS = tuple(marked_level(level_from(f"@{'.' * gap}H")) for gap in range(4))
SETS = [MarkingSet("", "", LEVELS)] * 2
LOADED, TIME_OUT = Observed(End.RETURNED), Observed(End.OUT_OF_TIME)


def won(route="R"):
    return Observed(End.RETURNED, route=route, reached_exit=True)


@pytest.fixture
def examine(monkeypatch):
    def examine(search=lambda probe: won(), load=lambda work, probe: LOADED):
        def runner_for(work):
            def run(probe, traced, pulse):
                return Behaviour(search(probe) if probe.searches else load(work, probe))

            return SimpleNamespace(run=run, close=lambda: None)

        monkeypatch.setattr(examining, "submission_solver", lambda work: work)
        monkeypatch.setattr(examining, "runner_for", runner_for)
        monkeypatch.setattr(examining, "check_heuristic", lambda probe, levels: levels)
        return examining.examine(Work(Path(), Path("solver.py")), SETS)

    return examine


@pytest.mark.parametrize(
    ("first", "second", "follows"),
    [
        (won("DDRR"), won("RRDD"), True),
        (won(None), won(""), True),
        (won("RRDD"), won("RRDD"), False),
        (won("DDRR"), won(None), False),
        (Observed(End.RETURNED, route="DDRR"), won("RRDD"), False),
        (won("DDRR"), Observed(End.RETURNED, route="RRDD"), False),
    ],
)
def test_a_search_reaches_the_exit_by_each_way_that_is_left(examine, first, second, follows):
    replies = {(1, 0): first, (0, 1): second}
    assert examine(lambda probe: replies.get(probe.withheld, won())).follows_the_game == follows


def test_a_set_ends_after_two_time_outs_and_the_next_is_still_tried(examine):
    seen = examine(lambda probe: won() if probe.grid == LEVELS[0].grid else TIME_OUT)
    assert list(map(len, seen.runs)) == [3, 3]
    assert seen.heuristic == [LEVELS[0]] * 2, "only answered levels are run for the heuristic"


def test_work_that_never_answers_is_tried_twice(examine):
    seen = examine(lambda probe: TIME_OUT)
    assert (list(map(len, seen.runs)), seen.heuristic) == ([2, 0], None)


def test_too_many_expansions_end_no_set(examine):
    assert len(examine(lambda probe: Observed(End.OUT_OF_EXPANSIONS)).all_runs) == 8


def test_a_process_that_ends_itself_is_a_doubt(examine):
    seen = examine(lambda probe: Reply(End.EXITED, "3"))
    assert list(seen.doubts) == ["its process ended, with status 3"]
    assert not examine().doubts


@pytest.mark.parametrize("end", [End.UNLOADABLE, End.NOT_RUN])
def test_work_that_stops_loading_midway_cannot_be_run(examine, end):
    with pytest.raises(examining.CannotRun, match="the cause"):
        examine(lambda probe: Reply(end, "the cause"))


def slow_lines(count):
    def load(work, probe):
        line = len(work.too_slow)
        return Observed(End.OUT_OF_TIME, statement=("a.py", line)) if line < count else LOADED

    return load


def test_three_slow_statements_are_left_out(examine):
    assert len(examine(load=slow_lines(3)).work.too_slow) == 3


@pytest.mark.parametrize(
    ("load", "cause"),
    [
        (slow_lines(4), "^loading: it was still loading"),
        (lambda work, probe: Observed(End.OUT_OF_TIME, "a.py, line 3"), "^a.py, line 3: it was"),
        (lambda work, probe: Reply(End.EXITED, "3"), "its process ended, with status 3"),
        (lambda work, probe: LOADED if work.too_slow else TIME_OUT, "still loading"),
        (lambda work, probe: TIME_OUT if probe.seconds < 1 else LOADED, "still loading"),
        (lambda work, probe: Reply(End.OUT_OF_MEMORY), "out of memory"),
    ],
)
def test_work_that_does_not_load_in_its_limits_cannot_be_run(examine, load, cause):
    with pytest.raises(examining.CannotRun, match=cause):
        examine(load=load)
