"""The window imports a mode, and NumPy, only when it is needed."""

import subprocess
import sys

from tests.corpus import ROOT

_SHOW_MODES = """
import sys
from editor.ui.window.display import open_window
from editor.workspace.editing.document import Document
from editor.workspace.editing.session import Session
from tests.corpus import drawn_level
from tests.driver import Driver

def say_modes():
    print(*(mode for mode in app.app.shell.modes if f"editor.ui.{mode}.screen" in sys.modules))

open_window((1024, 640))
app = Driver(Session(Document(drawn_level("@.H"))), first_start=True)
app.press("1")
print("numpy" in sys.modules)
say_modes()
app.click("mode.play")
say_modes()
app.click("menu.Research")
print("level.evolve" in app.controls.spots)
"""


def test_a_mode_is_imported_when_it_is_shown_or_a_menu_lists_its_commands():
    command = [sys.executable, "-c", _SHOW_MODES]
    shown = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert shown.splitlines()[-4:] == ["False", "edit", "edit play", "True"]


def test_hosts_and_workers_start_without_numpy_and_solve_without_it_until_they_record():
    program = """
import sys
import editor.solvers.diagnosis.examination, editor.solvers.scripts.script_host
import editor.solvers.scripts.supervisor, editor.workspace.jobs.worker
from editor.solvers.solver import Question, best_answer
from editor.solvers.table import solver_named
from tests.corpus import drawn_level

level = drawn_level("@.H")
for name, traced in ("benchmark", False), ("shortest", False), ("astar", False), ("astar", True):
    best_answer(solver_named(name), Question(level.grid, level.variant, 60, traced))
    print("numpy" in sys.modules)
"""
    shown = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert shown.split() == ["False", "False", "False", "True"]


def test_each_command_has_an_id_of_its_own_and_is_found_by_it(start):
    commands = start().app.commands
    assert all(commands[command.id] is command for command in commands)
