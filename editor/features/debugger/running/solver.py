"""Makes a solver of work that was handed in."""

from editor.features.debugger.running.messages import Work
from editor.solvers.scripts.messages import Host
from editor.solvers.scripts.script import ScriptSearch
from editor.solvers.solver import Solver


def submission_solver(work: Work) -> Solver:
    """Makes a solver of a student's work.

    Nothing runs until it is asked a question, and then in a fresh copy of the work each time.
    """
    name = work.script.name
    search = ScriptSearch(name, Host(f"{__package__}.host", work))
    return Solver(str(work.script), name, "", search, leaves_trace=True)
