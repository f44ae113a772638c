"""The benchmark's result in plain words."""

from editor.analysis.layout import layout_flaws
from editor.analysis.score import Score
from editor.benchmark.scores import bands
from editor.game.level import Targets
from editor.game.variants import Variant
from editor.game.words import counted

TARGET_TITLES = {"col_treasures": "Treasure", "solution_length": "Length"}


def why_no_route(score: Score) -> str:
    if score.solution is None:
        reasons = ". ".join(flaw.text for flaw in layout_flaws(score.grid))
        return f"{reasons}. The solver runs only with one region, one player and one exit."
    if score.solution.last.exhausted:
        return "The hero dies on every way to the exit: the solver tried every possible state."
    return (
        f"The solver gave up: each of its four searches stops after "
        f"{counted(score.variant.solver, 'step')}. The level may still be winnable."
    )


def passing_bands(targets: Targets, variant: Variant) -> dict[str, str]:
    """'26 to 34', by `info` key."""
    wholes = {key: band.whole_values for key, band in bands(targets, variant).items()}
    return {key: f"{values[0]} to {values[-1]}" for key, values in wholes.items()}
