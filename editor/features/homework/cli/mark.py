"""Mark the A* homework of a class or of one student, with a page of feedback for each."""

import argparse
import os
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from editor.cli import common, paths
from editor.cli.common import PASSED, Overrides, complain
from editor.cli.output import relay, say, with_progress
from editor.cli.parallel import in_parallel
from editor.features.debugger.counterexamples.state_space import TooLarge
from editor.features.debugger.submissions.download import add_students_option, open_download
from editor.features.debugger.submissions.students import Student
from editor.features.debugger.submissions.unpacking import unpack
from editor.features.homework import level_sets
from editor.features.homework.feedback import feedback_page
from editor.features.homework.gradebook import MARKED, NEEDS_A_LOOK, Cells, Gradebook
from editor.features.homework.marker import MarkedWork, Marker
from editor.features.homework.rubric import Criterion, Rubric, has_rubric, read_rubric
from editor.formats import files
from editor.formats.gathering import Unusable
from editor.game.errors import InputError
from editor.game.words import counted
from editor.resources import resource_folder
from editor.solvers.solver import needs_ends

_NO_SANDBOX = "This is no sandbox: every submission runs with all of your rights."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    meaning = "a zip or folder from Moodle or Canvas, a folder of folders, or one student's work"
    parser.add_argument("submissions", type=paths.in_file, metavar="SUBMISSIONS", help=meaning)
    meaning = "where to write marks.csv and the feedback"
    parser.add_argument("--out", type=paths.out_folder, required=True, metavar="DIR", help=meaning)
    add_students_option(parser)
    meaning = "levels to use beside the fresh ones (default: the handout's five)"
    parser.add_argument("--levels", metavar="PATH", help=meaning)
    meaning = "which fresh levels to make (default: a random seed, which DIR then keeps)"
    parser.add_argument("--seed", type=int, metavar="N", help=meaning)
    meaning = "a handout with the table of points (default: README.md here if it has one, or ours)"
    parser.add_argument("--rubric", type=paths.in_file, metavar="FILE", help=meaning)
    common.add_reading_options(parser)
    parser.epilog = (
        f"{_NO_SANDBOX} Exit status: 0 all were marked, whatever their points, "
        "2 the download, the table, a level or an argument is unusable."
    )


def run(options: argparse.Namespace) -> int:
    rubric, download = _rubric(options.rubric), Path(options.submissions)
    with ExitStack() as stack:
        with common.naming(download):
            ours = options.out, options.out / "feedback"
            students = open_download(download, options.students, stack, ours)
        book = Gradebook(options.out, download, students, options.seed)
        given = _given_levels(options)
        book.prepare()
        relay(f"The levels come from seed {book.seed}, which {book.record_path} keeps.")
        relay(f"Marking {counted(len(students), 'submission')}. {_NO_SANDBOX}")
        marker = Marker((*level_sets.fresh_sets(book.seed), given), rubric)
        copies = tempfile.TemporaryDirectory(prefix="md-", ignore_cleanup_errors=True)
        top = Path(stack.enter_context(copies)).resolve()
        work = [unpack(each.entries, top / str(number)) for number, each in enumerate(students)]
        marked = stack.enter_context(in_parallel(marker.mark, work, slow=True))
        results = []
        shown = with_progress(marked, len(work), "student")
        for student, result in zip(students, shown, strict=True):
            say(*_lines(student, result, in_full=len(students) == 1))
            results.append(result)
        status = _write(book, students, results, marker.sets)
    say(*book.notes)
    if status != PASSED:
        return status
    if len(students) == 1:
        say(f"The feedback is in {book.page(0)}, and the mark in {book.table}.")
        return PASSED
    looks = sum(bool(result.marks.needs_a_look) for result in results)
    say(f"Marked: {len(results) - looks:,}. Needing a look, with no points given: {looks:,}.")
    say(f"The marks are in {book.table}, and a page for each student is in {book.feedback}.")
    return PASSED


def _write(
    book: Gradebook,
    students: Sequence[Student],
    results: Sequence[MarkedWork],
    sets: tuple[level_sets.MarkingSet, ...],
) -> int:
    """Writes the table first, and then every page that it can. Returns the exit status."""
    status = PASSED
    try:
        book.enter(list(map(_cells, students, results)))
    except InputError as error:
        status = complain(str(error))
    for number, (student, result) in enumerate(zip(students, results, strict=True)):
        if number not in book.held:
            try:
                book.write_page(number, feedback_page(student.name, result, sets))
            except InputError as error:
                status = complain(str(error))
    return status


def _rubric(named: str | None) -> Rubric:
    """Reads the points from the named handout, else from README.md, else from the shipped one."""
    shipped = resource_folder("assets") / "assignment" / "README.md"
    if not named and os.path.isfile("README.md") and files.has_content(Path("README.md")):
        with common.naming("README.md"), files.text_of("README.md") as text:
            named = "README.md" if has_rubric(text) else None
    with common.naming(named or shipped), files.text_of(named or shipped) as text:
        rubric = read_rubric(text)
    weights = ", ".join(f"{name.label.lower()} {points:g}" for name, points in rubric.items())
    relay(f"Points, from {named or 'the handout that we ship'}: {weights}.")
    return rubric


def _given_levels(options: argparse.Namespace) -> level_sets.MarkingSet:
    path = options.levels or str(resource_folder("assets") / "assignment" / "levels")
    levels = []
    for found in common.gathered([path], Overrides(options)):
        if isinstance(found, Unusable):
            raise found
        if not (grid := found.level.grid).has_ends:
            raise InputError(f"{found.place}: {needs_ends(grid).remark.rstrip('.')}")
        try:
            levels.append(level_sets.marked_level(grid))
        except TooLarge:
            most = f"{level_sets.MOST_REFERENCE_EXPANSIONS:,} expansions"
            raise InputError(f"{found.place}: A* needs over {most}, too many to mark") from None
    about = "These were chosen with --levels" if options.levels else "These come with the handout"
    return level_sets.level_set("Given levels", about, levels)


def _lines(student: Student, result: MarkedWork, in_full: bool) -> list[str]:
    marks = result.marks
    if marks.needs_a_look:
        return [f"needs a look  {student.name}  ({marks.needs_a_look})"]
    flags = "; ".join((*marks.flags, *result.remarks))
    lines = [
        f"{marks.points:6g} / {marks.out_of:g}  {student.name}{f'  ({flags})' if flags else ''}"
    ]
    if in_full:
        lines += (
            f"  {name.label}: {x.points:g} of {x.out_of:g}. {x.reason}"
            for name, x in marks.scores.items()
        )
        if result.breaking and (cause := result.breaking.found.cause):
            lines.append(f"  {cause.finding}")
    return lines


def _cells(student: Student, result: MarkedWork) -> Cells:
    marks = result.marks
    flags = ("late" if student.is_late else "", marks.needs_a_look, *marks.flags, *result.remarks)
    return {
        "points": "" if marks.points is None else _number(marks.points),
        "out_of": _number(marks.out_of),
        **dict.fromkeys(map(str, Criterion), ""),
        **{str(name): _number(score.points) for name, score in marks.scores.items()},
        "flags": "; ".join(filter(None, flags)),
        "status": NEEDS_A_LOOK if marks.needs_a_look else MARKED,
    }


def _number(points: float) -> float:
    return int(points) if points == int(points) else points
