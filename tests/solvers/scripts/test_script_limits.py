"""What a script may do with processes and copies, and that nothing of it is ever left."""

import copy
import os
import pickle
import signal
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import get_all_start_methods
from pathlib import Path

import psutil
import pytest

import editor
from editor.solvers.builtin.textbook import from_function
from editor.solvers.scripts import script_process
from editor.solvers.scripts.script import script_solver
from editor.solvers.solver import Question, best_answer
from tests.cli.running import launch, posix_only
from tests.corpus import DATA, drawn_level
from tests.waiting import processes_in, until

LEVEL = drawn_level("@.g.H")
STUCK_WITH_CHILDREN = """
    import itertools, subprocess, sys, tempfile
    def solve(game):
        tempfile.mkdtemp()
        sleeper = f"import subprocess as s; s.Popen({[sys.executable, '-c', 'while 1: pass']!r}"
        subprocess.run([sys.executable, "-c", sleeper + ", start_new_session=True)"])
        open("started", "w").close()
        return min(itertools.product("LRUD", repeat=30), key=len)
"""


def written(text, name="mine.py"):
    Path(name).write_text(textwrap.dedent(text), "utf-8")
    return Path(name)


def answer_of(solver, seconds=60):
    return best_answer(solver, Question(LEVEL.grid, LEVEL.variant, seconds, traced=True))


@pytest.fixture(autouse=True)
def nothing_is_left(monkeypatch, tmp_path_factory):
    temporary = tmp_path_factory.mktemp("t")
    monkeypatch.setenv("TMPDIR", str(temporary))
    yield
    until(lambda: not processes_in(Path.cwd()) and not list(temporary.iterdir()))


@posix_only("signals")
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGTERM", "SIGHUP", "supervisor"])
def test_a_script_stuck_in_c_ends_with_the_command(ending):
    written("[[2, 1, 6, 1, 3]]", "level.json")
    script = written(STUCK_WITH_CHILDREN)
    with launch("solve", "level.json", "--script", script, "--seconds", "600") as command:
        until(Path("started").exists)
        if ending == "supervisor":
            psutil.Process(command.pid).children()[0].kill()
        else:
            os.kill(command.pid, getattr(signal, ending))
        assert command.wait(120)


def test_a_script_stuck_in_c_is_stopped_at_its_hard_deadline():
    stuck = written((DATA / "scripts" / "stuck_in_c.py").read_text())
    assert answer_of(script_solver(stuck), 0.1).remark.startswith("It was stopped")


@posix_only("sleep command")
def test_a_detached_child_ends_with_a_script_that_returns():
    script = written((DATA / "scripts" / "detached_child.py").read_text())
    assert answer_of(script_solver(script)).route == "RRRR"
    assert not processes_in(Path.cwd())


@pytest.mark.parametrize("method", get_all_start_methods())
def test_a_pool_can_be_given_the_scripts_functions_and_the_game(method):
    script = f"""
        import multiprocessing
        def after(game, state):
            return game.successors(state)[-1]
        def solve(game):
            route, state = "", game.start
            game.successors(state)
            with multiprocessing.get_context("{method}").Pool(1) as pool:
                while not game.is_goal(state):
                    move, state = pool.apply(after, (game, state))
                    route += move
            return route
        if __name__ == "__main__":
            raise SystemExit("This is for running it by hand.")
    """
    answer = answer_of(script_solver(written(script, "queue é.v2.py")))
    assert (answer.route, answer.expansions) == ("RRRR", 1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells shared pages apart")
@pytest.mark.parametrize(("private", "route"), [(0, "RRRR"), (60_000_000, None)])
def test_pages_that_forked_workers_share_count_once(monkeypatch, private, route):
    monkeypatch.setattr(script_process, "MOST_BYTES", 200_000_000)
    script = f"""
        import multiprocessing, time
        TABLE = b"x" * 80_000_000
        def work(game):
            own = b"y" * {private}
            time.sleep(0.5 + {private})
        def solve(game):
            with multiprocessing.get_context("fork").Pool(4) as pool:
                pool.map(work, [game] * 4)
            return "RRRR"
    """
    answer = answer_of(script_solver(written(script)))
    assert (answer.route, "limit of 0.2 GB" in answer.remark) == (route, not route)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_copies_of_the_game_record_as_one(duplicate):
    def solve(game):
        route, state = "", game.start
        while not game.is_goal(state):
            move, state = duplicate(game).successors(duplicate(state))[-1]
            route += move
        return route

    answer = answer_of(from_function(solve))
    (trace,) = answer.traces
    assert (answer.expansions, trace.moves_to(trace.visited[-1])) == (4, "RRRR")


def test_a_deep_or_pickled_copy_has_its_own_content():
    def solve(game):
        for twin in copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
            twin.content[0][1] = 0
            assert (twin.start, game.content[0][1]) == (game.start, 1)

    assert editor.solve(LEVEL.grid.rows(), solve)["outcome"] == "failed"


def test_threads_and_states_of_an_earlier_game_leave_a_sound_trace():
    kept = []

    def solve(game):
        kept.append(game.successors(game.start)[0][1])
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(game.successors, kept * 2000))

    answer_of(from_function(solve))
    (trace,) = answer_of(from_function(solve)).traces
    assert (len(trace.visited), len(trace.parent), trace.depth.max()) == (2001, 4002, 2)
