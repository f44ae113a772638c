"""Collects what can be exported from the gallery or the generations: sheet, plots and table."""

from dataclasses import dataclass

from editor.game.level import Level
from editor.game.words import counted, score_text
from editor.workspace.gallery.gallery import Gallery
from editor.workspace.generations import charts
from editor.workspace.generations.charts import Chart
from editor.workspace.generations.lineage import Lineage


@dataclass(frozen=True, slots=True)
class Figures:
    sheet_name: str
    levels: tuple[Level, ...]
    labels: tuple[str, ...]
    plot_name: str
    charts: tuple[Chart, ...]
    caption: str
    table: bytes


def figures_of_gallery(gallery: Gallery) -> Figures:
    """Returns the figures for the levels that pass the filter, in the order on screen."""
    title, order, chart = gallery.level_set.title, gallery.shown_indices, charts.scatter(gallery)
    unscored = sum(index not in gallery.summaries for index in order)
    lacking = len(order) - unscored - sum(len(series.points) for series in chart.series)
    reasons = {"not scored yet": unscored, "without both figures": lacking}
    left_out = [f"{counted(count, 'level')} {why}" for why, count in reasons.items() if count]
    return Figures(
        f"{title} sheet",
        tuple(gallery.level_set.entries[index].level for index in order),
        tuple(gallery.labels[index] for index in order),
        f"{title} plot",
        (chart,),
        f"Left out: {' and '.join(left_out)}." if left_out else "",
        charts.scatter_table(gallery),
    )


def figures_of_lineage(lineage: Lineage) -> Figures:
    assert lineage.current
    labels = []
    for index, grid in enumerate(lineage.current.grids):
        grade = lineage.grades.get(grid)
        quality = f"\nquality {score_text(grade.quality)}" if grade else ""
        labels.append(lineage.label(index) + quality)
    return Figures(
        f"{lineage.title} generation {lineage.current.number}",
        tuple(lineage.entry(index).level for index in range(len(labels))),
        tuple(labels),
        f"{lineage.title} curves",
        charts.curves(lineage),
        lineage.summary,
        charts.curves_table(lineage),
    )
