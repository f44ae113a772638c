"""The choices that a level gives."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from pygame import Rect

from editor.analysis.choices import Choices
from editor.analysis.depth import Depth
from editor.analysis.health_shortfall import HealthShortfall
from editor.game.rules import replay
from editor.game.words import counted
from editor.ui.edit.spotlight import Spotlight
from editor.ui.kit.column import Column
from editor.ui.kit.controls import Spot


@dataclass(frozen=True, slots=True)
class _Line:
    name: str
    icon: str
    text: str
    spotlight: Spotlight
    warns: bool = False


def choices_summary(depth: Depth | None) -> str:
    if not depth or (ways := depth.choices.ways) is None:
        return ""
    if not ways:
        return "no win"
    return counted(len(ways), "way") if depth.choices.all_ways else f"{len(ways)}+ ways"


def _shortfall_lines(shortfall: HealthShortfall) -> Iterator[_Line]:
    if shortfall.health:
        yield _Line(
            "shortfall",
            "warning",
            f"The hero is {shortfall.health} health short.",
            Spotlight(),
            True,
        )
    if cells := shortfall.best_cells:
        left = min(left for _, left in shortfall.helps)
        effect = f"leave him {left} short" if left else "allow a win"
        where = "the marked tile" if len(cells) == 1 else f"one of the {len(cells)} marked tiles"
        yield _Line("potion", "plus", f"A potion on {where} would {effect}.", Spotlight(cells))
    elif shortfall.health and shortfall.complete:
        yield _Line("potion", "minus", "No single potion would help.", Spotlight())


def _choice_lines(choices: Choices) -> Iterator[_Line]:
    grid = choices.grid
    if choices.straight_walk_wins:
        text = "Walking straight to the exit wins, so it needs no thought."
        yield _Line("straight", "warning", text, Spotlight(), True)
    for letter, way in zip(ascii_uppercase, choices.ways or (), strict=False):
        call = f"down to {way.lowest_health} health" if way.closest_call else "unhurt"
        sizes = counted(len(way.route), "move"), counted(len(way.fights), "fight")
        bound = "" if way.proven_shortest else "at most "
        text = f"{letter}: {bound}{', '.join(sizes)}, {call}"
        cells = (way.closest_call,) if way.closest_call else ()
        yield _Line(
            f"way.{letter}",
            "route",
            text,
            Spotlight(cells, replay(grid, way.route), f"way {letter}"),
        )
    if choices.shortest and (extra := choices.with_extra_fights()):
        letter, moves = ascii_uppercase[extra[0]], counted(len(choices.shortest), "move")
        text = f"With {counted(extra[1], 'extra fight')}, {letter} takes {moves}"
        spotlight = Spotlight((), replay(grid, choices.shortest), "the shortest win")
        yield _Line("extra", "route", text, spotlight)
    if never := choices.unobtainable_treasure:
        text = f"{counted(len(never), 'treasure')} that no win can take"
        yield _Line("treasure", "warning", text, Spotlight(never), True)


def _draw_lines(column: Column, section: str, lines: Iterable[_Line]) -> Spotlight | None:
    """Draws lines with icons, and returns the spotlight of the one under the pointer."""
    spotlight = None
    for line in lines:
        colour = column.theme.accent if line.warns else column.theme.muted
        column.painter.icon(line.icon, (column.left + 8, column.y + 9), colour, 14)
        area = column.text(line.text, indent=24)
        column.gap(3)
        if column.controls.spot(Spot(f"{section}.{line.name}", area)):
            column.painter.box(Rect(area.left - 6, area.top, 2, area.height), column.theme.accent)
            spotlight = line.spotlight
    return spotlight


def draw_warnings(column: Column, depth: Depth) -> Spotlight | None:
    """Draws the lines that show even while the section is folded."""
    lines = (line for line in _choice_lines(depth.choices) if line.warns)
    return _draw_lines(column, "choice", lines)


def draw_choices(column: Column, depth: Depth) -> Spotlight | None:
    """Draws the player's choices, and returns the spotlight of the line under the pointer."""
    if not depth.choices.winnable and not (depth.shortfall and depth.shortfall.health):
        undecided = depth.choices.winnable is None and depth.choices.grid.has_ends
        column.note(
            "Whether it can be won is not decided yet."
            if undecided
            else "Ways and traps come once the level can be won."
        )
        return None
    lines = _shortfall_lines(depth.shortfall) if depth.shortfall else _choice_lines(depth.choices)
    return _draw_lines(column, "choice", lines)
