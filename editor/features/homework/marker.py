"""Marks one student's unpacked work, or says why it needs a look. This runs in a worker process."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from editor.features.debugger.running.messages import Work
from editor.features.debugger.submissions.unpacking import Unpacked
from editor.features.homework.breaking_level import BreakingLevel, breaking_level
from editor.features.homework.examining import CannotRun, Observations, examine
from editor.features.homework.level_sets import MarkingSet
from editor.features.homework.rubric import Rubric
from editor.features.homework.scoring import Marks, marks_for, no_marks
from editor.game.words import counted
from editor.resources import resource_folder

_MOST_SOLVERS = 3


@dataclass(frozen=True, slots=True)
class MarkedWork:
    work: Unpacked
    marks: Marks
    script: Path | None = None
    """The file that was run, relative to the work's folder."""
    seen: Observations | None = None
    """This is None where the work needs a look."""
    breaking: BreakingLevel | None = None
    remarks: tuple[str, ...] = ()
    """These say what was made of the files, to the student and the teacher alike."""


@dataclass(frozen=True, slots=True)
class Marker:
    sets: tuple[MarkingSet, ...]
    rubric: Rubric

    def mark(self, work: Unpacked) -> MarkedWork:
        try:
            return self._mark_the_best(work)
        except Exception as error:  # One odd submission must not cost the class its marks.
            return MarkedWork(
                work, no_marks(self.rubric, f"marking failed ({type(error).__name__})")
            )

    def _mark_the_best(self, work: Unpacked) -> MarkedWork:
        """Marks the solvers in a student's work, and returns the best result.

        Work that falls short gets a mark only if all of it ran as it did for the student.
        """
        doubts, solvers, results = list(work.problems), work.solvers(), []
        if not solvers:
            doubts.append("it holds no Python file or notebook")
        if len(solvers) > _MOST_SOLVERS:
            doubts.append(f"only {_MOST_SOLVERS} of its {len(solvers)} solvers were tried")
        for script in solvers[:_MOST_SOLVERS]:
            _add_the_handouts_levels((work.folder / script).parent)
            try:
                seen = examine(Work(work.folder, script), self.sets)
            except CannotRun as error:
                doubts.append(str(error))
                continue
            marks = marks_for(seen, self.sets, self.rubric)
            remarks = list(work.problems)
            if seen.doubts:
                remarks.append(f"{counted(len(seen.doubts), 'statement')} left out")
            if len(solvers) > 1:
                remarks.append(f"of {len(solvers)} solvers, {script.as_posix()} was marked")
            results.append(MarkedWork(work, marks, script, seen, remarks=tuple(remarks)))
            if marks.points == marks.out_of:
                return results[-1]
            doubts += seen.doubts
        if doubts:
            marks = no_marks(self.rubric, *dict.fromkeys(doubts))
            return MarkedWork(work, marks, next(iter(solvers), None))
        best = max(results, key=lambda result: result.marks.points or 0)
        assert best.seen
        return replace(best, breaking=breaking_level(best.seen))


def _add_the_handouts_levels(folder: Path) -> None:
    """Copies the handout's levels into the work's folder, unless it has its own.

    The student had these beside their script, and a line that tries the solver may read one.
    """
    if not (folder / "levels").exists():
        shutil.copytree(resource_folder("assets") / "assignment" / "levels", folder / "levels")
