"""A script's folder, and how its win or its failure is told."""

from pathlib import Path

from editor.cli import main
from editor.drawing.painter import Painter
from editor.solvers.scripts import script_process
from editor.solvers.scripts.script import script_solver
from editor.solvers.solver import Question, best_answer
from tests.corpus import drawn_level

LEVEL = drawn_level("@.H")


def written(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_a_script_runs_in_its_own_folder():
    written("mine/moves.txt", "RR")
    path = written("mine/a.py", "def solve(game):\n    return open('moves.txt').read()")
    assert best_answer(script_solver(path), Question(LEVEL.grid, LEVEL.variant, 60)).route == "RR"


def test_saving_a_helper_in_a_package_makes_it_another_solver():
    path = written("a.py", "from lib.deep.helper import solve")
    written("lib/deep/helper.py", "")
    before = script_solver(path)
    written(".hidden/other.py", "")
    assert script_solver(path) == before
    written("lib/deep/helper.py", "def solve(game): pass")
    assert script_solver(path) != before


def test_a_win_is_told_once_and_without_the_moves_after_it(capfd):
    written("level.json", "[[2, 1, 3]]")
    written("a.py", "def solve(game):\n    game.successors(game.start)\n    return 'RRLL'")
    assert main(["solve", "level.json", "--script", "a.py"]) == 0
    assert capfd.readouterr().out.splitlines()[2:] == [
        "Wins in 2 moves with 0 kills, 0 treasure and 0 potions; lowest health 5.",
        "It has 2 moves after the win, to no effect.",
        "No win is shorter. The search took 1 expansion.",
    ]


def test_a_race_names_the_line_at_which_a_script_broke(monkeypatch):
    written("level.json", "[[2, 1, 3]]")
    written("a.py", "def solve(game):\n    return {}[1]")
    texts, draw = [], Painter.text

    def text(self, words, *rest, **named):
        texts.append(words)
        return draw(self, words, *rest, **named)

    monkeypatch.setattr(Painter, "text", text)
    assert main(["render", "level.json", "race.gif", "--script", "a.py", "--race", "greedy"]) == 0
    assert "a.py, line 2: KeyError: 1" in texts


def test_a_later_script_shares_the_supervisor_and_nothing_else(monkeypatch):
    source = "import os, helper\ndef solve(game): print(os.getenv('WORD'), helper.__file__)"
    solver, supervisors = script_solver(written("mine/a.py", source)), []
    for word in "first", "second", "None":
        helper = written(f"{word}/helper.py", "").resolve()
        monkeypatch.syspath_prepend(word)
        monkeypatch.delenv("WORD") if word == "None" else monkeypatch.setenv("WORD", word)
        answer = best_answer(solver, Question(LEVEL.grid, LEVEL.variant, 60))
        assert answer.printed == f"{word} {helper}"
        supervisors.append(set(script_process._idle))
    assert supervisors[0] == supervisors[1] != set()
