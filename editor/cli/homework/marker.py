"""Marks one student's unpacked work. This runs in a worker process."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from editor.formats.submissions.unpacking import Unpacked
from editor.solvers.marking.breaking_level import BreakingLevel, breaking_level
from editor.solvers.marking.examining import Observations, examine
from editor.solvers.marking.level_sets import LevelSet
from editor.solvers.marking.rubric import Rubric
from editor.solvers.marking.scoring import Marks, marks_for, no_marks

_MOST_SOLVERS = 3
_PLACE = re.compile(r"(.+?\.py), line (\d+)")


@dataclass(frozen=True, slots=True)
class Result:
    work: Unpacked
    marks: Marks
    script: Path | None = None
    seen: Observations = field(default_factory=Observations)
    breaking: BreakingLevel | None = None
    remarks: tuple[str, ...] = ()
    """These say what was made of the files, to the student and the teacher alike."""

    def as_the_student_knows(self, sentence: str) -> str:
        """Names a notebook in the place of the script made from it, whose lines nobody saw."""
        for script, name in self.work.names.items():
            if name.lower().endswith(".ipynb"):
                place = rf"{re.escape(script.name)}, line \d+"
                sentence = name.join(re.split(place, sentence))
        return sentence

    def line_named_in(self, sentence: str) -> str:
        """Returns the student's line to which a sentence such as 'a.py, line 3: ...' refers."""
        if match := _PLACE.search(sentence):
            for script in filter(None, (self.script, *self.work.scripts)):
                if match[1] == script.name or match[1].endswith(f" {script.name}"):
                    lines = self.work.scripts[script].split("\n")
                    return "".join(lines[int(match[2]) - 1 :][:1]).strip()[:200]
        return ""


@dataclass(frozen=True, slots=True)
class Marker:
    sets: tuple[LevelSet, ...]
    rubric: Rubric

    def mark(self, work: Unpacked) -> Result:
        try:
            return self._mark_the_best(work)
        except Exception as error:  # One odd submission must not cost the class its marks.
            flag = f"could not be marked, so look at it yourself ({type(error).__name__})"
            return Result(work, no_marks(self.rubric, flag), next(iter(work.solvers()), None))

    def _mark_the_best(self, work: Unpacked) -> Result:
        """Where several files define `solve`, the best of the likeliest few counts."""
        remarks, solvers = list(work.problems), work.solvers()
        if not solvers:
            marks = no_marks(self.rubric, "no Python file or notebook")
            return Result(work, marks, remarks=tuple(remarks))
        results = []
        for script in solvers[:_MOST_SOLVERS]:
            seen = examine(script, self.sets)
            marks = marks_for(seen, self.sets, self.rubric)
            results.append(Result(work, marks, script, seen))
            if marks.points == marks.out_of:
                break
        best = max(results, key=lambda result: result.marks.points)
        assert best.script
        if len(solvers) > 1:
            remarks.append(
                f"{len(solvers)} files define solve, and {work.names[best.script]} was marked"
            )
        breaking = breaking_level(best.script, best.seen)
        return replace(best, breaking=breaking, remarks=tuple(remarks))
