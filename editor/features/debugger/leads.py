"""Gives a counterexample's lead as text: where to start reading the solver's code."""

from editor.features.debugger.counterexamples.report import Counterexample
from editor.features.debugger.lines.code_run import has_code, record_lines
from editor.game import variants
from editor.game.errors import InputError
from editor.solvers.solver import Question, Solver

_SECONDS = 3


def lead_of(
    solver: Solver, found: Counterexample | None, heuristic: str = "manhattan", weight: float = 1
) -> list[str]:
    """Runs the solver again as it was found. There are no lines if it then passes, or can't run."""
    if not (found and has_code(solver)):
        return []
    grid = found.trial.grid
    variant = variants.assume(*grid.size)
    question = Question(grid, variant, _SECONDS, heuristic=heuristic, weight=weight)
    try:
        return record_lines(solver, question, found.conditions).lead_lines
    except InputError:
        return []
