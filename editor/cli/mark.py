"""Mark the A* homework of a class or of one student, with a page of feedback for each."""

import argparse
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from editor.cli import common, paths, tables
from editor.cli.common import PASSED, Overrides
from editor.cli.homework.download import open_download
from editor.cli.homework.feedback import feedback_page
from editor.cli.homework.marker import Marker, Result
from editor.cli.output import relay, say, with_progress
from editor.cli.parallel import in_parallel
from editor.formats import files
from editor.formats.gathering import Unusable
from editor.formats.submissions.entries import portable
from editor.formats.submissions.students import Student
from editor.formats.submissions.unpacking import unpack
from editor.game.errors import InputError
from editor.game.words import counted
from editor.resources import resource_folder
from editor.solvers.counterexamples.state_space import TooLarge
from editor.solvers.marking import level_sets
from editor.solvers.marking.rubric import Criterion, Rubric, has_rubric, read_rubric
from editor.solvers.solver import needs_ends

_NO_SANDBOX = "This is no sandbox: every submission runs with all of your rights."
_LONGEST_PAGE_NAME = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    meaning = "a zip or folder from Moodle or Canvas, a folder of folders, or one file"
    parser.add_argument("submissions", type=paths.in_file, metavar="SUBMISSIONS", help=meaning)
    meaning = "where to write marks.csv and the feedback"
    parser.add_argument("--out", type=paths.out_folder, required=True, metavar="DIR", help=meaning)
    meaning = "levels to use beside the fresh ones (default: the handout's five)"
    parser.add_argument("--levels", metavar="PATH", help=meaning)
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="which fresh levels to make"
    )
    meaning = "a handout with the table of points (default: README.md here if it has one, or ours)"
    parser.add_argument("--rubric", type=paths.in_file, metavar="FILE", help=meaning)
    common.add_reading_options(parser)
    parser.epilog = (
        f"{_NO_SANDBOX} Exit status: 0 all were marked, whatever their points, "
        "2 the download, a level or an argument is unusable."
    )


def run(options: argparse.Namespace) -> int:
    rubric, table = _rubric(options.rubric), options.out / "marks.csv"
    tables.check_replaceable(table)
    with ExitStack() as stack:
        with common.naming(options.submissions):
            students = open_download(Path(options.submissions), options.out, stack)
        given = _given_levels(options)
        with common.naming(options.out):
            files.make_folder(options.out / "feedback")
        relay(f"Marking {counted(len(students), 'submission')}. {_NO_SANDBOX}")
        marker = Marker((*level_sets.fresh_sets(options.seed), given), rubric)
        copies = tempfile.TemporaryDirectory(prefix="md-", ignore_cleanup_errors=True)
        top = Path(stack.enter_context(copies)).resolve()
        work = [unpack(each.entries, top / str(number)) for number, each in enumerate(students)]
        marked = stack.enter_context(in_parallel(marker.mark, work, slow=True))
        pages = [options.out / "feedback" / name for name in _page_names(students)]
        results = []
        shown = with_progress(marked, len(work), "student")
        for student, page, result in zip(students, pages, shown, strict=True):
            common.write_file(page, feedback_page(student.name, result, marker.sets))
            say(*_lines(student, result, in_full=len(students) == 1))
            results.append(result)
    tables.write(table, list(map(_row, students, results)))
    if len(students) == 1:
        say(f"The feedback is in {pages[0]}.")
        return PASSED
    looks = sum(bool(result.marks.needs_a_look) for result in results)
    say(f"Marked: {len(results) - looks:,}. Needing a look, with no points given: {looks:,}.")
    say(f"The marks are in {table}, and a page for each student is in {pages[0].parent}.")
    return PASSED


def _rubric(named: str | None) -> Rubric:
    shipped = resource_folder("assets") / "assignment" / "README.md"
    if not named and os.path.isfile("README.md") and files.has_content(Path("README.md")):
        with common.naming("README.md"):
            named = "README.md" if has_rubric(files.read_text("README.md")) else None
    with common.naming(named or shipped):
        rubric = read_rubric(files.read_text(named or shipped))
    weights = ", ".join(f"{name.label.lower()} {points:g}" for name, points in rubric.items())
    relay(f"Points, from {named or 'the handout that we ship'}: {weights}.")
    return rubric


def _given_levels(options: argparse.Namespace) -> level_sets.LevelSet:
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


def _page_names(students: Sequence[Student]) -> Iterator[str]:
    """Yields names that differ even on a disk that ignores case."""
    taken = set()
    for student in students:
        stem = portable(
            "_".join(filter(None, (student.name[:_LONGEST_PAGE_NAME], student.id[:20])))
        )
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        yield f"{stem}.html"


def _lines(student: Student, result: Result, in_full: bool) -> list[str]:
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


def _row(student: Student, result: Result) -> dict[str, Any]:
    marks = result.marks
    flags = ("late" if student.is_late else "", marks.needs_a_look, *marks.flags, *result.remarks)
    # A gradebook matches on the id, so it stays a number wherever a spreadsheet keeps it whole.
    is_plain = student.id.isascii() and student.id[:1] in set("123456789") and len(student.id) < 12
    return {
        "name": student.name,
        "id": int(student.id) if is_plain else student.id,
        "status": "needs a look" if marks.needs_a_look else "marked",
        "points": None if marks.points is None else _number(marks.points),
        "out_of": _number(marks.out_of),
        **dict.fromkeys(map(str, Criterion)),
        **{str(name): _number(score.points) for name, score in marks.scores.items()},
        "flags": "; ".join(filter(None, flags)),
    }


def _number(points: float) -> float:
    return int(points) if points == int(points) else points
