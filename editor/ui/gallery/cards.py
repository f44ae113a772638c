"""Levels as thumbnails with their difficulty, and the figures of a whole set."""

from pygame import Rect

from editor.analysis.difficulty import in_words, range_of
from editor.analysis.sets import MOST_COMPARED, LevelSummary, SetScores
from editor.drawing.board import thumbnail
from editor.drawing.painter import Painter
from editor.drawing.theme import Type
from editor.game.grid import Grid
from editor.game.words import percent, score_text
from editor.ui.common.miniatures import draw_thumbnail, draw_verdict
from editor.ui.kit.column import Column


def _in_two_lines(painter: Painter, title: str, width: int) -> tuple[str, ...]:
    """Shortens a long title in the middle, since names in a set differ at their ends."""
    lines = painter.wrap(title, Type.SMALL, width)
    if "/" in title and len(lines) > 1:
        folder, _, name = title.rpartition("/")
        lines = (folder + "/", name)
    if len(lines) < 2:
        return lines
    rest = title[len(lines[0]) :].strip()[-40:]
    while len(rest) > 2 and painter.width_of(rest, Type.SMALL) > width:
        rest = "…" + rest[2:]
    return lines[0], rest


def _draw_standing(painter: Painter, row: Rect, summary: LevelSummary) -> None:
    """Draws the verdicts that don't pass, and then as much of the difficulty as fits."""
    x, theme = row.left, painter.theme
    if not summary.passes_benchmark:
        quality = score_text(summary.metrics["quality"] or 0)
        x = draw_verdict(painter, (x, row.centery), quality, False) + 8
    if not summary.passes_rules:
        x = draw_verdict(painter, (x, row.centery), "rules", summary.passes_rules) + 8
    if (estimate := summary.metrics["difficulty"]) is None:
        return
    name = range_of(estimate)
    for text in in_words(estimate), f"{name}, {estimate:.2f}", name:
        if x + painter.width_of(text, Type.SMALL) <= row.right:
            painter.text(text, (x, row.centery), Type.SMALL, theme.muted)
            return


def _picture_area(card: Rect) -> Rect:
    return Rect(card.left + 6, card.top + 6, card.width - 12, card.height - 64)


def prepare_picture(painter: Painter, card: Rect, grid: Grid) -> None:
    """Puts the picture of a card that is about to come into sight in the cache."""
    thumbnail(grid, *painter.point(_picture_area(card).size), painter.theme)


def draw_card(
    painter: Painter, area: Rect, title: str, grid: Grid, summary: LevelSummary | None, alike: bool
) -> None:
    inner = area.inflate(-12, -12)
    draw_thumbnail(painter, _picture_area(area), grid)
    for row, line in enumerate(_in_two_lines(painter, title, inner.width)):
        at = inner.left, inner.bottom - 40 + 14 * row
        painter.text(line, at, Type.SMALL, width=inner.width)
    at = inner.left, inner.bottom - 8
    if not summary:
        painter.text("scoring…", at, Type.SMALL, painter.theme.muted)
        return
    _draw_standing(painter, Rect(inner.left, at[1] - 8, inner.width, 16), summary)
    if alike:
        painter.tag("alike", (inner.right - 16, inner.top + 8), painter.theme.second)
    if summary.metrics["controlability"] not in (None, 1):
        painter.tag("misses", (inner.left + 20, inner.top + 26), painter.theme.danger)


def draw_shares(column: Column, scores: SetScores | None, finished: bool) -> None:
    absent = {
        "diversity": f"over {MOST_COMPARED:,}" if finished else "…",
        "controlability": "no targets",
    }
    for name in ("quality", "diversity", "controlability", "design rules"):
        share = scores.shares[name] if scores else None
        row = column.pair(
            name.capitalize(),
            "…" if not scores else absent[name] if share is None else percent(share),
        )
        if share is not None:
            column.painter.bar(
                Rect(row.right - 140, row.centery - 3, 96, 6), share, column.theme.good
            )
