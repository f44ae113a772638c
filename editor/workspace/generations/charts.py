"""Builds the data of the plots and their CSV tables. `drawing/plots.py` draws them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from editor.analysis.sets import METRICS
from editor.workspace.gallery.gallery import Gallery
from editor.workspace.generations.lineage import Lineage
from editor.workspace.storage.spreadsheet import as_csv, as_text

Marker = Literal["solid", "dashed", "dotted", "disc", "square", "triangle", "cross", "ring"]
LINES = ("solid", "dashed", "dotted")
Tone = Literal["text", "muted", "accent", "good", "bad"]


@dataclass(frozen=True, slots=True)
class Series:
    """Each series of a chart has its own marker, so that none depends on its colour."""

    label: str
    marker: Marker
    tone: Tone
    points: Sequence[tuple[float, float]]


@dataclass(frozen=True, slots=True)
class Chart:
    across: str
    up: str
    series: Sequence[Series]
    x_span: tuple[float, ...] = ()
    y_span: tuple[float, ...] = ()
    """Each axis must include its span's values as well as those of the points."""


def curves(lineage: Lineage) -> tuple[Chart, Chart]:
    """Returns charts of the quality and the pass rates of the fully graded generations."""
    known = [(each.number, each.census) for each in lineage.generations if each.census]
    numbers = [each.number for each in lineage.generations] or [0]
    span = numbers[0], max(numbers[-1], numbers[0] + 5)

    def share(label: str, marker: Marker, tone: Tone, count: str) -> Series:
        points = [(x, 100 * getattr(c.tally, count) / c.tally.levels) for x, c in known]
        return Series(label, marker, tone, points)

    qualities = [
        Series("Best", "solid", "text", [(x, census.best) for x, census in known]),
        Series("Mean", "dashed", "muted", [(x, census.mean) for x, census in known]),
    ]
    if fitness := lineage.best_fitness():
        qualities.append(Series("Best fitness", "dotted", "good", fitness))
    shares = [
        share("Benchmark", "solid", "accent", "benchmark"),
        share("Design rules", "dashed", "good", "rules"),
    ]
    if any(census.tally.undecided for _, census in known):
        shares.append(share("Rules undecided", "dotted", "muted", "undecided"))
    return (
        Chart("Generation", "Quality", qualities, span, (0, 1)),
        Chart("Generation", "% that pass", shares, span, (0, 100)),
    )


def curves_table(lineage: Lineage) -> bytes:
    """Returns the curves as CSV. A generation that isn't fully graded has empty cells."""
    fitness = dict(lineage.best_fitness())
    heads = ["generation", "levels", "best_quality", "mean_quality"]
    heads += ["pass_benchmark", "pass_rules", "rules_undecided", "pass_both"]
    rows: list[Sequence[object]] = [[*heads, "best_fitness"] if fitness else heads]
    for generation in lineage.generations:
        row: list[object] = [generation.number, len(generation.grids)]
        if census := generation.census:
            tally = census.tally
            row += [census.best, census.mean]
            row += [tally.benchmark, tally.rules, tally.undecided, tally.both]
        row += [fitness[generation.number]] if fitness else []
        rows.append(row + [None] * (len(heads) - len(row)))
    return as_csv(rows)


_KINDS: dict[tuple[bool, bool] | None, tuple[str, Marker, Tone]] = {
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
