"""Explains where each part of the quality score falls short."""

import math
from dataclasses import dataclass

from editor.analysis.layout import Flaw, count_flaw, region_flaw
from editor.benchmark.info import Info
from editor.benchmark.scores import Quality, Term, nearest_enemies, passes
from editor.benchmark.solver import Solution
from editor.game.grid import Grid
from editor.game.tiles import Tile
from editor.game.variants import Variant
from editor.game.words import counted

_TITLES = {"stats": "Tile counts", "solved": "Solved", "on_path": "Enemies on the route"}


@dataclass(frozen=True, slots=True)
class Part:
    """A third of the quality score."""

    key: str
    title: str
    score: float
    shortfalls: tuple[Flaw, ...]
    caveat: str = ""
    """This says why the score is higher than the level has earned."""


def _missing_enemies(info: Info, variant: Variant) -> str:
    """Warns that `on_path` adds up distances, so an enemy that isn't there costs nothing."""
    present = info["enemies"]
    if present >= variant.enemies:
        return ""
    if not present:
        return "Full marks only because there are no enemies to miss"
    return f"Counts only the {counted(present, 'enemy')} placed, of {variant.enemies} required"


def quality_parts(
    grid: Grid, variant: Variant, solution: Solution | None, info: Info, quality: Quality
) -> tuple[Part, ...]:
    def shortfall(name: str, term: Term) -> Flaw | None:
        missing = math.ceil(term.low - term.value)
        match name:
            case "players":
                return count_flaw(grid, Tile.PLAYER)
            case "exits":
                return count_flaw(grid, Tile.EXIT)
            case "regions":
                return region_flaw(grid)
            case "enemies":
                return Flaw(f"Needs {counted(missing, 'more enemy')}: {term.value} of {term.low}")
            case "layout":
                return Flaw(f"Needs {counted(missing, 'more solid or empty tile')}")
            case "solution_length" if solution and not solution.last.won:
                lost = solution.last.exhausted
                return Flaw("No win is possible" if lost else "The solver gives up")
            case "solution_length":
                return Flaw(f"The route is {counted(missing, 'move')} too short")
            case "distance" if not info["solution"]:
                return Flaw("The solver has no route")
            case "distance":
                off = tuple(cell for gap, cell in nearest_enemies(info, variant) if gap)
                by = counted(term.value, "tile")
                return Flaw(f"The route misses {counted(len(off), 'enemy')}, by {by} in all", off)
        return None  # `heuristic` falls short only without a route, which is said above.

    parts = []
    for key, terms in quality.parts.items():
        found = (shortfall(name, term) for name, term in terms.items() if not passes(term.score))
        shortfalls = tuple(filter(None, found)) if terms else (Flaw("The solver did not run"),)
        caveat = _missing_enemies(info, variant) if "distance" in terms else ""
        parts.append(Part(key, _TITLES[key], quality.part_score(key), shortfalls, caveat))
    return tuple(parts)
