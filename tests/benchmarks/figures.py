import math
import time
from dataclasses import dataclass


@dataclass
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self):
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)

    def __str__(self):
        aim = f"aim ≤ {self.at_most:g}" if self.at_most is not None else ""
        aim = f"aim ≥ {self.at_least:g}" if self.at_least is not None else aim
        missed = "  MISSED" if self.missed else ""
        return f"{self.name:66}{self.value:9.2f} {self.unit:7}{aim}{missed}"


def percentile(values, percent):
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def timed(function, *arguments):
    """Seconds taken, and the result."""
    began = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - began, result
