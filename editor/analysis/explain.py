"""The benchmark's result in plain words."""

from editor.analysis.benchmark_score import BenchmarkScore
from editor.analysis.layout import layout_flaws
from editor.analysis.rule_check import RuleCheck
from editor.benchmark.scores import bands
from editor.game.grid import Grid
from editor.game.level import Targets
from editor.game.variants import Variant
from editor.game.words import counted

TARGET_TITLES = {"col_treasures": "Treasure", "solution_length": "Length"}


def why_not_searched(grid: Grid) -> str:
    reasons = ". ".join(flaw.text for flaw in layout_flaws(grid))
    return f"{reasons}. The solver runs only with one region, one player and one exit."


def why_no_route(score: BenchmarkScore) -> str:
    if score.solution is None:
        return why_not_searched(score.grid)
    if score.solution.last.exhausted:
        return "The hero dies on every way to the exit: the solver tried every possible state."
    return (
        f"The solver gave up: each of its four searches stops after "
        f"{counted(score.variant.solver, 'try')}."
    )


def passing_bands(targets: Targets, variant: Variant) -> dict[str, str]:
    """Returns the range that hits each target, such as '26 to 34', by `info` key."""
    wholes = {key: band.whole_values for key, band in bands(targets, variant).items()}
    return {key: f"{values[0]} to {values[-1]}" for key, values in wholes.items()}


def disagreement(score: BenchmarkScore, rule_check: RuleCheck) -> str | None:
    """Says why the benchmark and the design rules disagree, if they do."""
    best, needed = rule_check.proof.shortest_run, score.variant.enemies
    if score.passes and rule_check.passes is False and best and score.route:
        return (
            f"The benchmark passes this level and the rules don't. It looks only at its solver's "
            f"route ({counted(len(score.route), 'move')}, "
            f"{counted(score.info['col_enemies'], 'kill')}), but the level can be won in "
            f"{len(best.moves)} with {best.kills}."
        )
    differ = "The rules pass this level and the benchmark doesn't. " if rule_check.passes else ""
    if score.solution and not score.route and rule_check.proof.winnable:
        moves = f" in {counted(len(best.moves), 'move')}" if best else ""
        return f"{differ}The benchmark's solver gives up, but the level can be won{moves}."
    if rule_check.passes and not score.passes and score.route:
        return (
            f"{differ}Its solver takes a longer way, which meets only "
            f"{score.info['col_enemies']} of the {counted(needed, 'enemy')} that it wants."
        )
    return None
