"""Reports how each solver did on each level for `compare`, as JSON, as text and as tables."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from editor.features.debugger.judging import Judgement
from editor.game.words import counted, displayable

Record = dict[str, Any]
_VERDICTS = {True: "PASS", False: "FAIL", None: "UNDECIDED"}
_COUNTS = ("Longer", "Failed", "Undecided", "Error", "Overestimates")


def record(
    solver: str, level: str, shortest: int | None, judgement: Judgement, command: str | None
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
        "overestimate": judgement.overestimate,
        "reason": judgement.reason,
        "command": command,
    }


def lines(pair: Record) -> list[str]:
    verdict, figures = _VERDICTS[pair["passed"]], pair["outcome"]
    if pair["expansions"] is not None:
        figures += f", {counted(pair['expansions'], 'expansion')}"
    text = [f"{pair['solver']} on {pair['level']}: {verdict} ({figures})", f"  {pair['reason']}"]
    return [*text, f"  To debug: {pair['command']}"] if pair["command"] else text


def row(pair: Record) -> Record:
    """Returns the pair as a row of the CSV, which has any overestimate in words."""
    if not (state := pair["overestimate"]):
        return pair
    (x, y), left = state["position"], counted(state["left"], "move")
    return pair | {"overestimate": f"h is {state['h']} at {x}, {y}, with {left} left"}


def by_solver(pairs: Sequence[Record]) -> list[str]:
    """Returns the lines of a table with each solver's totals."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in pairs:
        total = totals[pair["solver"]]
        total.update(["Levels", _column_of(pair)])
        if pair["overestimate"]:
            total["Overestimates"] += 1
        if pair["expansions"] is not None:
            total["Expansions"] += pair["expansions"]
    table = [["Solver", "Passed", *_COUNTS, "Expansions"]]
    for solver, total in totals.items():
        passed = f"{total['Passed']:,} of {total['Levels']:,}"
        counts = (f"{total[column]:,}" for column in _COUNTS)
        expansions = f"{total['Expansions']:,}" if "Expansions" in total else "-"
        table.append([displayable(solver), passed, *counts, expansions])
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in table]


def _column_of(pair: Record) -> str:
    if pair["passed"] is None:
        return "Undecided"
    if pair["passed"]:
        return "Passed"
    return "Longer" if pair["outcome"] == "win" else str(pair["outcome"]).capitalize()
