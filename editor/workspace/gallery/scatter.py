"""Builds the gallery's scatter plot, and its CSV table."""

from collections.abc import Sequence

from editor.analysis.charts import Chart, Series, SeriesMarker, Tone
from editor.analysis.sets import METRICS
from editor.workspace.gallery.gallery import Gallery
from editor.workspace.storage.spreadsheet import as_csv, as_text

_KINDS: dict[tuple[bool, bool] | None, tuple[str, SeriesMarker, Tone]] = {
    (True, True): ("Passes both", "disc", "good"),
    (True, False): ("Benchmark only", "square", "accent"),
    (False, True): ("Design rules only", "triangle", "text"),
    (False, False): ("Fails both", "cross", "bad"),
    None: ("Rules undecided", "ring", "muted"),
}


def scatter_points(gallery: Gallery) -> dict[int, tuple[float, float]]:
    """Returns the point of each level that passes the filter and has both metrics."""
    across, up = gallery.axes
    pairs = ((i, gallery.metric(i, across), gallery.metric(i, up)) for i in gallery.shown_indices)
    return {index: (x, y) for index, x, y in pairs if x is not None and y is not None}


def scatter(gallery: Gallery) -> Chart:
    points: dict[tuple[bool, bool] | None, list[tuple[float, float]]] = {k: [] for k in _KINDS}
    for index, point in scatter_points(gallery).items():
        summary = gallery.summaries[index]
        rules = summary.passes_rules
        points[None if rules is None else (summary.passes_benchmark, rules)].append(point)
    series = [
        Series(f"{label} ({len(points[kind]):,})", marker, tone, points[kind])
        for kind, (label, marker, tone) in _KINDS.items()
        if points[kind]
    ]
    return Chart(METRICS[gallery.axes[0]], METRICS[gallery.axes[1]], series)


def scatter_table(gallery: Gallery) -> bytes:
    """Returns every metric as CSV, so that any pair can be plotted. Unknown values are empty."""
    verdicts = {True: "pass", False: "fail", None: "undecided"}
    rows: list[Sequence[object]] = [["level", "benchmark", "design_rules", *METRICS]]
    for index in gallery.shown_indices:
        judged = ["", ""]
        if summary := gallery.summaries.get(index):
            judged = [verdicts[summary.passes_benchmark], verdicts[summary.passes_rules]]
        figures = [gallery.metric(index, name) for name in METRICS]
        rows.append([as_text(gallery.labels[index]), *judged, *figures])
    return as_csv(rows)
