"""Builds the curves of a lineage, and their CSV table."""

from collections.abc import Sequence

from editor.analysis.charts import Chart, Series, SeriesMarker, Tone
from editor.features.generations.lineage import Lineage
from editor.workspace.storage.spreadsheet import as_csv


def curves(lineage: Lineage) -> tuple[Chart, Chart]:
    """Returns charts of the quality and the pass rates of the fully graded generations."""
    known = [(each.number, each.census) for each in lineage.generations if each.census]
    numbers = [each.number for each in lineage.generations] or [0]
    span = numbers[0], max(numbers[-1], numbers[0] + 5)

    def share(label: str, marker: SeriesMarker, tone: Tone, count: str) -> Series:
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
