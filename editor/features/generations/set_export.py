"""Collects what can be exported from a lineage: sheet, plots and table."""

from editor.features.generations import charts
from editor.features.generations.lineage import Lineage
from editor.game.words import score_text
from editor.workspace.gallery.set_export import SetExport


def export_of_lineage(lineage: Lineage) -> SetExport:
    assert lineage.current
    lineage.seek(lineage.playback.index)  # This pauses, so that the sheet matches the screen.
    labels = []
    for index, grid in enumerate(lineage.current.grids):
        grade = lineage.grades.get(grid)
        quality = f"\nquality {score_text(grade.quality)}" if grade else ""
        labels.append(lineage.label(index) + quality)
    return SetExport(
        f"{lineage.title} generation {lineage.current.number}",
        tuple(lineage.entry(index).level for index in range(len(labels))),
        tuple(labels),
        f"{lineage.title} curves",
        charts.curves(lineage),
        lineage.summary,
        charts.curves_table(lineage),
        "this generation",
        "curves",
    )
