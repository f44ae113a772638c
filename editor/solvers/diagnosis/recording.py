"""Records a solver's search, ready for the debugger to step through."""

from dataclasses import dataclass

from editor.game.pulse import Pulse, keep_going
from editor.solvers.diagnosis.diagnosis import Diagnosis
from editor.solvers.diagnosis.examination import examine_search
from editor.solvers.solver import Answer, Question, Solver
from editor.solvers.traces.snapshots import Chapter


@dataclass(frozen=True, eq=False)
class Recording:
    answer: Answer
    chapters: tuple[Chapter, ...]
    diagnoses: dict[Chapter, Diagnosis]


def record_search(solver: Solver, question: Question, pulse: Pulse = keep_going) -> Recording:
    examination = examine_search(solver, question, pulse)
    chapters = tuple(map(Chapter, examination.answer.traces))
    diagnoses = dict(zip(chapters, examination.diagnoses, strict=True))
    return Recording(examination.answer, chapters, diagnoses)
