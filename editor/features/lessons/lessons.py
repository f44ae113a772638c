"""Finds lessons and their order, tracks the current step, and checks that steps can be shown."""

import contextlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from editor.features.debugger.lines.landmarks import START, landmarks, row_of
from editor.features.lessons.steps import Cue, read_step
from editor.formats import files
from editor.game.errors import InputError
from editor.game.level import Level, Step
from editor.resources import resource_folder
from editor.solvers.race import run_race
from editor.solvers.solver import Question, best_answer
from editor.solvers.table import solver_named
from editor.workspace.editing.layers import Layer
from editor.workspace.viewing.pause import count_within

_PUBLISHED = 10
"""The published example has this number in the course, though its file's name has none."""
_SECONDS_A_STEP = 20


@cache
def shipped_lessons() -> dict[str, str]:
    """Returns the shipped lessons' titles by file name, in teaching order."""
    folder = resource_folder("levels")
    paths = sorted(folder.glob("lesson-*.json"), key=lambda path: files.natural_order(path.name))
    paths.insert(_PUBLISHED - 1, folder / "published-example.json")
    return {path.name: files.load(path).level.name for path in paths}


def _neighbouring_lesson(path: Path | None, direction: int) -> Path | None:
    """Returns the next or previous lesson, among the shipped ones or in the same folder."""
    if not path:
        return None
    if path.parent == resource_folder("levels").resolve():
        course = [path.parent / name for name in shipped_lessons()]
    else:
        course = sorted(path.parent.glob("*.json"), key=lambda each: files.natural_order(each.name))
    if path not in course:
        return None
    course = course[::direction]
    for other in course[course.index(path) + 1 :]:
        with contextlib.suppress(InputError):
            if b'"lesson"' in files.raw_bytes(other):
                loaded = files.load(other)
                if not loaded.is_set and loaded.level.lesson:
                    return other
    return None


@dataclass
class Bookmark:
    """Records which lesson step one tab is showing."""

    index: int
    steps: tuple[Step, ...]
    cue: Cue
    problems: list[str]
    source: Path | None
    layer: Layer
    """Edit shows and changes this layer."""

    @cached_property
    def lesson_before(self) -> Path | None:
        return _neighbouring_lesson(self.source, -1)

    @cached_property
    def lesson_after(self) -> Path | None:
        return _neighbouring_lesson(self.source, 1)


def problem_in_step(index: int, problem: str) -> str:
    return f"Step {index + 1} of the lesson: {problem}"


def lesson_problems(level: Level, overlays: Collection[str]) -> Iterator[str]:
    """Yields what is wrong with each step. It runs the searches that steps pause in."""
    for index, step in enumerate(level.lesson):
        cue, problems = read_step(step, level.grid, overlays)
        pauses = [
            each for each in (cue.first_pause, cue.pause) if each not in (None, "never", "end")
        ]
        if not problems:
            try:
                if cue.view == "code":
                    _check_code(cue, cue.staged(level))
                for pause in pauses if cue.view != "code" else ():
                    _find_pause(replace(cue, pause=pause or 0), cue.staged(level))
            except InputError as error:
                problems.append(str(error))
        yield from (problem_in_step(index, problem) for problem in problems)


def _question(cue: Cue, level: Level) -> Question:
    return Question(
        level.grid, level.variant, _SECONDS_A_STEP, heuristic=cue.heuristic, weight=cue.weight
    )


def _check_code(cue: Cue, level: Level) -> None:
    """Raises InputError unless the run reaches the step's places in order, and has its line."""
    from editor.features.debugger.lines.code_run import record_lines  # This needs NumPy.

    lines = record_lines(solver_named(cue.solver), _question(cue, level)).lines
    if row_of(lines, cue.first_pause or START) > row_of(lines, cue.pause):
        raise InputError(f"from is {cue.first_pause}, which is after the stop at {cue.pause}")
    if cue.line and cue.line not in landmarks(lines):
        raise InputError(f"{cue.solver} runs no line named {cue.line} here")


def _find_pause(cue: Cue, level: Level) -> None:
    # These need NumPy, which the window starts without.
    from editor.solvers.diagnosis.recording import record_search
    from editor.solvers.traces.snapshots import Timeline
    from editor.workspace.viewing.search_pause import index_in_search

    question, solver = _question(cue, level), solver_named(cue.solver)
    if cue.view == "race":
        race = run_race(tuple(map(solver_named, cue.racers)), question)
        count_within(cue.pause, race.length, "expansion")
    elif cue.view == "route":
        count_within(cue.pause, len(best_answer(solver, question).route or ""), "move")
    elif (recording := record_search(solver, question)).chapters:
        index_in_search(cue.pause, recording, Timeline(recording.chapters))
    else:
        raise InputError("there is no search to stop in")
