"""Collects what can be exported from a set of levels: a contact sheet, plots and a table."""

from dataclasses import dataclass

from editor.analysis.charts import Chart
from editor.game.level import Level
from editor.game.words import counted
from editor.workspace.gallery.gallery import Gallery
from editor.workspace.gallery.scatter import scatter, scatter_table


@dataclass(frozen=True, slots=True)
class SetExport:
    sheet_name: str
    levels: tuple[Level, ...]
    labels: tuple[str, ...]
    plot_name: str
    charts: tuple[Chart, ...]
    caption: str
    table: bytes
    levels_noun: str = "these levels"
    plot_noun: str = "scatter plot"


def export_of_gallery(gallery: Gallery) -> SetExport:
    """Returns what can be exported of the levels that pass the filter, in the order on screen."""
    title, order, chart = gallery.level_set.title, gallery.shown_indices, scatter(gallery)
    unscored = sum(index not in gallery.summaries for index in order)
    lacking = len(order) - unscored - sum(len(series.points) for series in chart.series)
    reasons = {"not scored yet": unscored, "without both figures": lacking}
    left_out = [f"{counted(count, 'level')} {why}" for why, count in reasons.items() if count]
    return SetExport(
        f"{title} sheet",
        tuple(gallery.level_set.entries[index].level for index in order),
        tuple(gallery.labels[index] for index in order),
        f"{title} plot",
        (chart,),
        f"Left out: {' and '.join(left_out)}." if left_out else "",
        scatter_table(gallery),
    )
