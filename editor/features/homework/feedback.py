"""Writes one student's page of feedback. It needs no other file, and names no other student."""

import base64
import json
import re
from collections.abc import Iterator, Sequence
from html import escape

from editor.analysis.route_review import RouteReview
from editor.features.debugger.counterexamples.report import Counterexample
from editor.features.homework.breaking_level import BreakingLevel
from editor.features.homework.examining import Observations
from editor.features.homework.heuristic_check import OverestimatedState
from editor.features.homework.level_sets import MarkingSet
from editor.features.homework.marker import MarkedWork
from editor.features.homework.scoring import levels_right
from editor.formats import level_file
from editor.game import variants
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.rules import MOVE_NAMES, replay
from editor.game.words import counted, displayable, figure_above
from editor.resources import resource_folder

_PICTURE_WIDTH, _TILE_SIZES = 376, (48, 40, 32, 24)
_MOST_MOVES_DRAWN, _MOST_BUMPS_NAMED = 300, 3
_FOOTER = "Marked by minidungeons mark. Tiles are given as x, y, from 0 at the top left."
_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
style-src 'unsafe-inline'">
<title>{name}: A* homework</title>
<style>{style}</style>
<header><h1><bdi>{name}</bdi></h1><p class="total">{points}</p></header>
{body}
</html>
"""


def feedback_page(name: str, result: MarkedWork, sets: Sequence[MarkingSet]) -> bytes:
    """Returns a student's feedback as a web page.

    It speaks only of levels that it pictures, and gives away neither seed nor folder.
    """
    marks, script, seen = result.marks, result.script, result.seen
    body = [_tag("p", f"A* homework: {script.as_posix()}" if script else "A* homework", "muted")]
    if seen:
        body += _criteria(result)
        if result.breaking:
            body += _breaking_level(result, result.breaking)
        if seen.heuristic and seen.heuristic.overestimate:
            body += _overestimate(seen.heuristic.name, seen.heuristic.overestimate)
        body += _level_sets(seen, sets)
    else:
        body.append(_tag("h2", "We couldn't run this as you did, so it has no mark yet"))
        body += _with_its_line(result, f"{marks.needs_a_look}.")
    if remarks := [*result.remarks, *(seen.doubts if seen else ())]:
        body.append(_tag("h2", "Your files"))
        body += (part for each in remarks for part in _with_its_line(result, f"{each}."))
    return _PAGE.format(
        name=_text(name),
        style=(resource_folder("assets") / "feedback.css").read_text("utf-8"),
        points=f"{marks.points:g} / {marks.out_of:g}" if seen else "Needs a look",
        body="\n".join([*body, _tag("footer", _FOOTER)]),
    ).encode()


def _text(text: str) -> str:
    return escape(displayable(text))


def _tag(name: str, text: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f"<{name}{attribute}>{_text(text)}</{name}>"


def _item(title: str, verdict: str, is_good: bool, *sentences: str) -> str:
    head = _tag("strong", title) + _tag("strong", verdict, "good" if is_good else "bad")
    said = "".join(_tag("p", sentence, "muted") for sentence in sentences)
    return f'<li><div class="row">{head}</div>{said}</li>'


def _with_its_line(result: MarkedWork, sentence: str) -> Iterator[str]:
    """Yields a sentence such as 'a.py, line 3: ...', and then that line of the student's."""
    yield _tag("p", sentence)
    if not (place := re.search(r"(.*?), line (\d+)", sentence)):
        return
    lines = {
        b"".join(code.splitlines()[int(place[2]) - 1 :][:1]).strip()
        for script, code in result.work.scripts.items()
        if f" {place[1]}".endswith(f" {script.name}")
    }
    if len(lines) == 1:  # The sentence doesn't say which of two files of one name it means.
        yield _tag("pre", lines.pop().decode(errors="replace")[:200])


def _criteria(result: MarkedWork) -> Iterator[str]:
    yield "<ul>"
    for criterion, score in result.marks.scores.items():
        if score.out_of:
            points = f"{score.points:g} / {score.out_of:g}"
            yield _item(criterion.label, points, score.points == score.out_of, score.reason)
    yield "</ul>"


def _breaking_level(result: MarkedWork, breaking: BreakingLevel) -> Iterator[str]:
    found, trial = breaking.found, breaking.found.trial
    yield _tag("h2", "The smallest level that we found to break your solver")
    yield from _with_its_line(result, breaking.failure)
    run = replay(trial.grid, trial.route or "")
    for move in run.bumps[:_MOST_BUMPS_NAMED]:
        way, (x, y) = MOVE_NAMES[run.moves[move]], run.path[move]
        yield _tag("p", f"Move {move + 1} goes {way} from {x}, {y} into a wall.")
    if len(run.bumps) > _MOST_BUMPS_NAMED:
        yield _tag("p", f"In all, {len(run.bumps):,} moves go into a wall.")
    yield '<div class="pictures">'
    yield _picture("Your route" if trial.route else "You gave no route", trial.grid, trial.route)
    if trial.puzzle.shortest:
        yield _picture("A shortest win", trial.grid, trial.puzzle.shortest)
    yield "</div>"
    if found.cause:
        yield f'<div class="cause"><p>{_tag("strong", found.cause.finding)}</p></div>'
    yield from (_tag("p", caveat, "muted") for caveat in found.caveats)
    if breaking.lead:
        yield _tag("p", breaking.lead[0])
        yield "<pre>" + "\n".join(map(_text, breaking.lead[1:])) + "</pre>"
    assert result.script
    script = result.script.with_suffix(".py").as_posix()
    yield _tag("p", "To watch your search on it, save this line as small.json:")
    yield _tag("pre", json.dumps(_as_it_was_found(found)))
    yield _tag("p", "Then open it in the debugger:")
    yield _tag("pre", f'minidungeons small.json --script "{script}"')
    if result.script.suffix != ".py":
        yield _tag("p", f"For that, first save your code as {script}.", "muted")


def _as_it_was_found(found: Counterexample) -> object:
    """Returns the level's rows, with its conditions where the run depends on them."""
    grid = found.trial.grid
    if not (found.is_random or found.conditions.was_endless):
        return grid.rows()
    stored = found.conditions.stored_in(Level(grid, variants.assume(*grid.size)))
    return level_file.to_data(stored)


def _overestimate(name: str, over: OverestimatedState) -> Iterator[str]:
    yield _tag("h2", "Where your heuristic is too high")
    (x, y), health = over.state.position, over.state.health
    where = f"After {over.route}" if over.route else "At the start"
    truth = f"a win is only {counted(over.left, 'move')} away" if over.left else "that is the exit"
    yield _tag(
        "p",
        f"{where}, the hero is at {x}, {y} with {health} health. "
        f"Your {name} gives {figure_above(over.h, over.left)}, but {truth}.",
    )
    moves = f"After {counted(len(over.route), 'move')}"
    yield f'<div class="pictures">{_picture("The level", over.grid, over.route, moves)}</div>'


def _level_sets(seen: Observations, sets: Sequence[MarkingSet]) -> Iterator[str]:
    yield _tag("h2", "The sets of levels") + "<ul>"
    for each, runs in zip(sets, seen.runs, strict=True):
        right, count = levels_right(runs), len(each.levels)
        about = f"{each.about}."
        if len(runs) < count:
            about += f" After it had run out of time, {count - len(runs)} weren't tried."
        verdict = f"{'✓' if right == count else '✗'} {right} of {count} right"
        yield _item(each.title, verdict, right == count, about)
    yield "</ul>"


def _picture(caption: str, grid: Grid, route: str | None, ending: str = "") -> str:
    from editor.drawing import export  # It loads pygame, which right work doesn't need.

    fitting = (size for size in _TILE_SIZES if size * (grid.width + 2) <= _PICTURE_WIDTH)
    shot = export.Shot(Level(grid, variants.assume(*grid.size)), next(fitting, _TILE_SIZES[-1]))
    review = RouteReview(replay(grid, route[:_MOST_MOVES_DRAWN])) if route else None
    image = export.route_image(shot, review, caption=ending)
    data = base64.b64encode(export.as_png(image)).decode()
    described = _text(f"{caption}: {route[:_MOST_MOVES_DRAWN]}" if route else caption)
    picture = f'<img src="data:image/png;base64,{data}" alt="{described}">'
    return f"<figure>{_tag('figcaption', caption)}{picture}</figure>"
