"""Writes one student's page of feedback. It needs no other file, and names no other student."""

import base64
import json
from collections.abc import Iterator, Sequence
from html import escape

from editor.analysis.route_review import RouteReview
from editor.cli.homework.marker import Result
from editor.game import variants
from editor.game.grid import Grid
from editor.game.level import Level
from editor.game.rules import replay
from editor.game.words import counted, displayable, figure
from editor.resources import resource_folder
from editor.solvers.marking.breaking_level import BreakingLevel, what_went_wrong
from editor.solvers.marking.examining import Overestimate
from editor.solvers.marking.level_sets import LevelSet
from editor.solvers.marking.scoring import is_set_right

_PICTURE_WIDTH, _TILE_SIZES = 376, (48, 40, 32, 24)
_MOST_MOVES_DRAWN = 300
_LEVELS_AS_TEXT = (
    "In a level written as text, @ is the hero, H the exit, g a goblin, o an ogre, * a potion, "
    "$ treasure and # a wall. A slash begins the next row."
)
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


def feedback_page(name: str, result: Result, sets: Sequence[LevelSet], seed: int) -> bytes:
    marks, script = result.marks, result.script
    marked = f"A* homework: {result.work.names[script]}" if script else "A* homework"
    body = [_tag("p", marked, "muted"), *_criteria(result)]
    if result.seen.load_error:
        body += (
            _tag("h2", "Your file doesn't load"),
            *_with_its_line(result, result.seen.load_error),
        )
    if result.breaking:
        body += _breaking_level(result, result.breaking)
    if result.seen.overestimate:
        body += _overestimate(result.seen.overestimate)
    if any(attempt.expansions or attempt.trial.won for attempt in result.seen.all_attempts):
        body += _level_sets(result, sets)
    body += _files(result)
    body.append(
        _tag(
            "footer",
            f"Marked by minidungeons mark, with --seed {seed}. "
            "Tiles are given as x, y, from 0 at the top left.",
        )
    )
    return _PAGE.format(
        name=_text(name),
        style=(resource_folder("assets") / "feedback.css").read_text("utf-8"),
        points=f"{marks.points:g} / {marks.out_of:g}",
        body="\n".join(body),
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


def _with_its_line(result: Result, sentence: str) -> Iterator[str]:
    yield _tag("p", result.as_the_student_knows(sentence))
    if line := result.line_named_in(sentence):
        yield _tag("pre", line)


def _criteria(result: Result) -> Iterator[str]:
    yield "<ul>"
    for criterion, score in result.marks.scores.items():
        if score.out_of:
            points = f"{score.points:g} / {score.out_of:g}"
            yield _item(criterion.label, points, score.points == score.out_of, score.reason)
    yield "</ul>"


def _breaking_level(result: Result, breaking: BreakingLevel) -> Iterator[str]:
    yield _tag("h2", "The smallest level that we found to break your solver")
    yield from _with_its_line(result, breaking.failure)
    yield '<div class="pictures">'
    yield _picture(
        "Your route" if breaking.route else "You gave no route", breaking.grid, breaking.route
    )
    if breaking.shortest:
        yield _picture("A shortest win", breaking.grid, breaking.shortest)
    yield "</div>"
    if breaking.cause:
        finding, evidence = breaking.cause
        yield f'<div class="cause"><p>{_tag("strong", finding)}</p>{_tag("p", evidence)}</div>'
        if "@" in evidence:
            yield _tag("p", _LEVELS_AS_TEXT, "muted")
    yield from (_tag("p", caveat, "muted") for caveat in breaking.caveats)
    yield _tag("p", "To watch your search on it, save this line as small.json:")
    yield _tag("pre", json.dumps(breaking.grid.rows()))
    yield _tag("p", "Then open it in the debugger:")
    assert result.script
    yield _tag("pre", f'minidungeons small.json --script "{result.script.name}"')
    if not result.work.names[result.script].endswith(result.script.name):
        yield _tag("p", f"For that, first save your code as {result.script.name}.", "muted")


def _overestimate(over: Overestimate) -> Iterator[str]:
    yield _tag("h2", "Where your heuristic is too high")
    (x, y), health = over.state.position, over.state.health
    where = f"After {over.route}" if over.route else "At the start"
    truth = f"a win is only {counted(over.left, 'move')} away" if over.left else "that is the exit"
    yield _tag(
        "p",
        f"{where}, the hero is at {x}, {y} with {health} health. "
        f"Your heuristic gives {figure(over.h)}, but {truth}.",
    )
    yield f'<div class="pictures">{_picture("The level", over.grid, None)}</div>'


def _level_sets(result: Result, sets: Sequence[LevelSet]) -> Iterator[str]:
    yield _tag("h2", "The sets of levels") + "<ul>"
    for each, attempts in zip(sets, result.seen.attempts, strict=True):
        about = f"{each.about}."
        if is_set_right(each, attempts):
            yield _item(each.title, f"✓ all {len(each.levels)} right", True, about)
        elif wrong := next((attempt for attempt in attempts if not attempt.is_right), None):
            yield _item(
                each.title, "✗ wrong", False, about, f"On one of them: {what_went_wrong(wrong)}"
            )
        else:
            yield _item(each.title, "✗ not run", False, about)
    yield "</ul>"


def _files(result: Result) -> Iterator[str]:
    remarks, strays = result.remarks, result.seen.stray_lines
    if remarks or strays or not result.script:
        yield _tag("h2", "Your files")
    if not result.script:
        yield _tag("p", "We found no Python file or notebook that we could read.")
    yield from (_tag("p", f"{remark}.") for remark in remarks)
    if strays:
        yield _tag("p", "We left out these statements, and marked the rest.")
    for sentence in strays:
        yield from _with_its_line(result, sentence)


def _picture(caption: str, grid: Grid, route: str | None) -> str:
    from editor.drawing import export  # It loads pygame, which right work doesn't need.

    fitting = (size for size in _TILE_SIZES if size * (grid.width + 2) <= _PICTURE_WIDTH)
    shot = export.Shot(Level(grid, variants.assume(*grid.size)), next(fitting, _TILE_SIZES[-1]))
    review = RouteReview(replay(grid, route[:_MOST_MOVES_DRAWN])) if route else None
    image = export.route_image(shot, review, slips=False)
    data = base64.b64encode(export.as_png(image)).decode()
    described = _text(f"{caption}: {route[:_MOST_MOVES_DRAWN]}" if route else caption)
    picture = f'<img src="data:image/png;base64,{data}" alt="{described}">'
    return f"<figure>{_tag('figcaption', caption)}{picture}</figure>"
