"""The targets that controlability is measured against, and the band in which each passes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import Rect

from editor.analysis.benchmark_score import BenchmarkScore
from editor.analysis.explain import TARGET_TITLES, passing_bands
from editor.benchmark.scores import Band, bands, passes
from editor.drawing.theme import Type
from editor.game.errors import InputError
from editor.game.level import MAX_TARGET, Targets
from editor.game.variants import number
from editor.game.words import typed_number
from editor.ui.kit.column import ROW, Column, cut_left
from editor.ui.kit.controls import Controls

_FIELDS = {"col_treasures": "treasures", "solution_length": "length"}


def draw_targets(
    column: Column,
    score: BenchmarkScore,
    targets: Targets | None,
    change: Callable[[Targets | None], object],
    complain: Callable[[str], object],
) -> None:
    controls = column.controls
    if targets is None:
        length = score.info["solution_length"] or 2 * score.variant.enemies
        present = Targets(score.info.get("col_treasures", 0), length)
        tip = "Score the route's treasure and length against numbers that you choose"
        place = column.take(ROW - 2)
        controls.button("targets.set", place, lambda: change(present), "Set targets", tip=tip)
        return

    def retarget(key: str, text: str) -> None:
        try:
            value = number(TARGET_TITLES[key], typed_number(text), 0, MAX_TARGET)
        except InputError as error:
            complain(str(error))
        else:
            change(replace(targets, **{_FIELDS[key]: value}))

    passing = passing_bands(targets, score.variant)
    for key, band in bands(targets, score.variant).items():
        row = column.take(ROW + 4, 4)
        column.painter.text(TARGET_TITLES[key], cut_left(row, 56).midleft)
        field = cut_left(row, 54, 10).inflate(0, -6)
        controls.entry(f"target.{key}", field, str(band.target), partial(retarget, key), live=False)
        value = score.info[key] if score.solution else None
        _draw_band(controls, row, band, value, passing[key])
    controls.button("targets.clear", column.take(24), lambda: change(None), "Remove the targets")


def _draw_band(controls: Controls, area: Rect, band: Band, value: int | None, passing: str) -> None:
    painter, theme = controls.painter, controls.theme
    hit = value is not None and passes(band.term(value).score)
    painter.text(f"{passing} pass", (area.left, area.top + 8), Type.SMALL, theme.muted)
    now = "–" if value is None else f"now {value}"
    painter.text(now, (area.right, area.top + 8), Type.SMALL, theme.verdict(hit), "midright")
    top = max(band.target + 2 * band.error, (value or 0) + 1)

    def x(figure: float) -> int:
        return area.left + round(area.width * max(0, figure) / top)

    y = area.bottom - 8
    painter.box(Rect(area.left, y - 1, area.width, 2), theme.line)
    low, high = x(band.target - band.error), x(band.target + band.error)
    painter.box(Rect(low, y - 4, max(3, high - low), 8), theme.raised, theme.good, radius=3)
    if value is not None:
        painter.icon(
            "dot" if hit else "cross", (x(value), y), theme.verdict(hit), 18 if hit else 14
        )
