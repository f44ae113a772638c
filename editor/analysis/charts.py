"""Defines the data of a plot. `drawing/plots.py` draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

SeriesMarker = Literal["solid", "dashed", "dotted", "disc", "square", "triangle", "cross", "ring"]
LINES = ("solid", "dashed", "dotted")
Tone = Literal["text", "muted", "accent", "good", "bad"]


@dataclass(frozen=True, slots=True)
class Series:
    """Holds one labelled set of points in a chart.

    Each has its own marker, so that none depends on its colour.
    """

    label: str
    marker: SeriesMarker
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
