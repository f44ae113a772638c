"""Reports how each solver did on each level for `compare`, as JSON, as text and as tables."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median
from typing import Any

from editor.features.debugger.judging import Judgement
from editor.game.words import counted, displayable

Record = dict[str, Any]
_VERDICTS = {True: "PASS", False: "FAIL", None: "UNDECIDED"}
_COUNTS = ("Longer", "Failed", "Undecided", "Error", "Overestimates")


def record(
    solver: str,
    level: str,
    shortest: int | None,
    judgement: Judgement,
    before: list[str],
    command: str | None,
) -> Record:
    """Returns the JSON of one pair. `command` opens that pair in the debugger."""
    return {
        "solver": solver,
        "level": level,
        "outcome": judgement.outcome,
        "passed": judgement.passed,
        "moves": judgement.moves,
        "shortest_moves": shortest,
        "expansions": judgement.expansions,
        "effort": judgement.cost.effort,
        "seconds": judgement.cost.seconds and round(judgement.cost.seconds, 4),
        "before": before,
        "overestimate": judgement.overestimate,
        "reason": judgement.reason,
        "command": command,
    }


def lines(pair: Record) -> list[str]:
    verdict, figures = _VERDICTS[pair["passed"]], pair["outcome"]
    if pair["effort"] is not None:
        figures += f", effort {_effort_text(pair['effort'])}"
    elif pair["expansions"]:
        figures += f", {counted(pair['expansions'], 'expansion')}"
    if pair["seconds"] is not None:
        figures += f", {_time_text(pair['seconds'])}"
    text = [f"{pair['solver']} on {pair['level']}: {verdict} ({figures})", f"  {pair['reason']}"]
    if pair["before"]:
        text.append(f"  That is after it has solved: {', '.join(pair['before'])}")
    return [*text, f"  To debug: {pair['command']}"] if pair["command"] else text


def row(pair: Record) -> Record:
    """Returns the pair as a row of the CSV, which has any overestimate in words."""
    pair = pair | {"before": "; ".join(pair["before"])}
    if not (state := pair["overestimate"]):
        return pair
    (x, y), left = state["position"], counted(state["left"], "move")
    return pair | {"overestimate": f"h is {state['h']} at {x}, {y}, with {left} left"}


def by_solver(pairs: Sequence[Record]) -> list[str]:
    """Returns the lines of a table with each solver's totals and medians."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    costs: dict[tuple[str, str], list[float]] = defaultdict(list)
    for pair in pairs:
        total = totals[pair["solver"]]
        total.update(["Levels", _column_of(pair)])
        if pair["overestimate"]:
            total["Overestimates"] += 1
        for key in "effort", "seconds":
            if pair[key] is not None:
                costs[pair["solver"], key].append(pair[key])
    table = [["Solver", "Passed", *_COUNTS, "Median effort", "Median time"]]
    for solver, total in totals.items():
        passed = f"{total['Passed']:,} of {total['Levels']:,}"
        counts = (f"{total[column]:,}" for column in _COUNTS)
        medians = (
            text(median(costs[solver, key])) if costs[solver, key] else "-"
            for key, text in (("effort", _effort_text), ("seconds", _time_text))
        )
        table.append([displayable(solver), passed, *counts, *medians])
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in table]


def _effort_text(effort: float) -> str:
    return f"{effort:,.2f}".rstrip("0").rstrip(".")


def _time_text(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms"


def _column_of(pair: Record) -> str:
    if pair["passed"] is None:
        return "Undecided"
    if pair["passed"]:
        return "Passed"
    return "Longer" if pair["outcome"] == "win" else str(pair["outcome"]).capitalize()
