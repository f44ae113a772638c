"""Marked pairs of a solver and a level, as JSON, as text and as tables."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from editor.cli import tables
from editor.game.words import counted, displayable
from editor.solvers.marking.marking import Mark

_HEADINGS = (
    "Solver",
    "Passed",
    "Longer",
    "Failed",
    "Undecided",
    "Error",
    "Overestimates",
    "Expansions",
)


@dataclass(frozen=True, slots=True)
class Row:
    solver: str
    level: str
    shortest: int | None
    mark: Mark
    command: str | None
    """What opens it in the debugger."""

    def record(self) -> dict[str, Any]:
        return {
            "solver": self.solver,
            "level": self.level,
            "outcome": self.mark.outcome,
            "passed": self.mark.passed,
            "moves": self.mark.moves,
            "shortest_moves": self.shortest,
            "expansions": self.mark.expansions,
            "overestimate": self.mark.overestimate,
            "reason": self.mark.reason,
            "command": self.command,
        }

    def text(self) -> str:
        mark, figures = self.mark, [self.mark.outcome]
        if mark.expansions is not None:
            figures.append(counted(mark.expansions, "expansion"))
        verdict = "PASS" if mark.passed else "FAIL"
        lines = [f"{self.solver} on {self.level}: {verdict} ({', '.join(figures)})"]
        lines.append(f"  {mark.reason}")
        if self.command:
            lines.append(f"  To debug: {self.command}")
        return "\n".join(map(displayable, lines))

    @property
    def heading(self) -> str:
        """The one that it counts under."""
        if self.mark.passed is None:
            return "Undecided"
        if self.mark.passed:
            return "Passed"
        return "Longer" if self.mark.outcome == "win" else self.mark.outcome.capitalize()


def by_solver(rows: Sequence[Row]) -> str:
    tallies: dict[str, Counter[str]] = {}
    for row in rows:
        tally = tallies.setdefault(row.solver, Counter())
        tally.update(["Levels", row.heading])
        if row.mark.overestimate:
            tally["Overestimates"] += 1
        if row.mark.expansions is not None:
            tally["Expansions"] += row.mark.expansions
    lines = [list(_HEADINGS)]
    for solver, tally in tallies.items():
        passed = f"{tally['Passed']:,} of {tally['Levels']:,}"
        counts = (f"{tally[heading]:,}" for heading in _HEADINGS[2:-1])
        expansions = f"{tally['Expansions']:,}" if "Expansions" in tally else "-"
        lines.append([displayable(solver), passed, *counts, expansions])
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in lines
    )


def table(rows: Sequence[Row]) -> bytes:
    records = [row.record() | {"overestimate": _in_words(row.mark.overestimate)} for row in rows]
    return tables.encoded(list(records[0]), records)


def _in_words(overestimate: dict[str, Any] | None) -> str | None:
    if not overestimate:
        return None
    (x, y), left = overestimate["position"], counted(overestimate["left"], "move")
    return f"h is {overestimate['h']} at {x}, {y}, with {left} left"
