"""Makes a solver of a route that is already known, such as one that was played."""

from collections.abc import Iterator
from dataclasses import dataclass

from editor.game.pulse import Pulse
from editor.solvers.answers.verification import verify_answer
from editor.solvers.solver import Answer, Question, Solver, needs_ends


@dataclass(frozen=True, slots=True)
class _Follow:
    moves: str
    note: str

    def __call__(self, question: Question, pulse: Pulse) -> Iterator[Answer]:
        if not question.grid.has_one_player:
            yield needs_ends(question.grid)
        else:
            yield verify_answer(question.grid, self.moves, pulse, self.note)


def fixed_route(name: str, title: str, description: str, moves: str, note: str = "") -> Solver:
    return Solver(name, title, description, _Follow(moves, note), takes_any_level=True)
