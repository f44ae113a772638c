"""The panel's sections on the designer's intentions, and on the level's traps and order."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from editor.analysis.idea import Idea, Insight, Trap
from editor.analysis.intentions import Checked
from editor.drawing import board, pins, sprites
from editor.drawing.camera import View
from editor.drawing.legend import Key
from editor.drawing.painter import Painter
from editor.drawing.theme import Type
from editor.game.grid import Grid
from editor.game.intentions import Claim, Intention
from editor.game.rules import replay
from editor.game.words import counted
from editor.ui.edit.spotlight import Spotlight
from editor.ui.kit.column import Column, split
from editor.ui.kit.commands import Action
from editor.ui.kit.controls import Spot

Toggle = Callable[[Sequence[Intention]], None]
_ICONS = {True: "tick", False: "cross", None: "unknown"}
_CHIPS_IN_A_ROW = 4


def intentions_summary(insight: Insight) -> tuple[str, bool | None]:
    """Returns the heading's note, and whether they all hold."""
    verdicts = [each.holds for each in insight.intentions]
    if broken := verdicts.count(False):
        return f"{broken} broken", False
    if undecided := verdicts.count(None):
        return f"{undecided} undecided", None
    return f"{len(verdicts)} of {len(verdicts)} kept", True


def idea_summary(insight: Insight | None) -> str:
    if not (insight and insight.idea):
        return ""
    return counted(len(insight.idea.traps), "trap") if insight.idea.traps else "no traps"


def claims_spotlight(grid: Grid, intentions: Sequence[Intention]) -> Spotlight:
    items = Spotlight(tuple({cell: None for each in intentions for cell in each.cells}))

    def draw(painter: Painter, view: View) -> list[Key]:
        board.draw_sprites(painter.surface, view, grid)
        # The outlines go first, so that they don't strike through the labels.
        items.draw_cells(painter, view)
        return pins.draw_claims(painter, view, intentions)

    return Spotlight(draw=draw)


def draw_intentions(column: Column, insight: Insight, toggle: Toggle) -> Spotlight | None:
    """Draws a line for each intention, and returns the spotlight of the one under the pointer."""
    controls, theme, spotlight = column.controls, column.theme, None
    for index, checked in enumerate(insight.intentions):
        top, holds = column.y, checked.holds
        column.painter.icon(_ICONS[holds], (column.left + 8, top + 9), theme.verdict(holds), 14)
        column.text(checked.intention.described(insight.grid), indent=24, spare=22)
        if not holds:
            why = f"{checked.why.capitalize()}." if checked.why else "Not decided in time."
            column.note(f"{why} Point here to see it." if checked.route else why, indent=24)
        area = Rect(column.left, top, column.width, column.y - top)
        if controls.spot(Spot(f"intention.{index}", area)):
            column.painter.box(Rect(area.left - 6, top, 2, area.height), theme.accent)
            spotlight = _intention_spotlight(insight.grid, checked)
        unpin, place = partial(toggle, [checked.intention]), Rect(area.right - 20, top, 20, 19)
        controls.button(f"unpin.{index}", place, unpin, icon="minus", look="flat", tip="Unpin")
        column.gap(3)
    return spotlight


def _intention_spotlight(grid: Grid, checked: Checked) -> Spotlight:
    if not checked.route:
        return claims_spotlight(grid, [checked.intention])
    run, cells = replay(grid, checked.route), checked.intention.cells
    if checked.holds:
        return Spotlight((), run, "springing it", cells[0])
    return Spotlight(cells, run, "a win that breaks it")


def draw_idea(
    column: Column, insight: Insight, toggle: Toggle, unfold: Action | None
) -> Spotlight | None:
    """Draws the traps and the order, and returns the spotlight of what is under the pointer.

    While there is a way to `unfold` the section, it draws only one row of traps.
    """
    if not (idea := insight.idea):
        if insight.too_large:
            column.note("Too large to decide its traps and order.", indent=18)
        return None
    spotlight = _draw_traps(column, insight, idea.traps, toggle, unfold)
    return spotlight if unfold else _draw_order(column, insight.grid, idea) or spotlight


def _draw_order(column: Column, grid: Grid, idea: Idea) -> Spotlight | None:
    forced = [Intention(Claim.BEFORE, (x.first, x.second)) for x in idea.order if x.by_health]
    text = f"Health forces {counted(len(forced), 'order') if forced else 'no order'}"
    column.painter.icon("lock", (column.left + 8, column.y + 9), column.theme.muted, 14)
    pointed = column.controls.spot(Spot("idea.order", column.text(text, indent=24)))
    column.gap(3)
    return claims_spotlight(grid, forced) if pointed and forced else None


def _draw_traps(
    column: Column, insight: Insight, traps: Sequence[Trap], toggle: Toggle, unfold: Action | None
) -> Spotlight | None:
    painter, theme, grid, pointed = column.painter, column.theme, insight.grid, None
    pinned = {each.intention for each in insight.intentions}
    shown = traps[: _CHIPS_IN_A_ROW - 1] if unfold and len(traps) > _CHIPS_IN_A_ROW else traps
    for first in range(0, len(shown), _CHIPS_IN_A_ROW):
        row = column.take(22, 3)
        if not first:
            painter.icon("warning", (row.left + 8, row.centery), theme.muted, 14)
        places = split(Rect(row.left + 24, row.top, row.width - 24, 22), _CHIPS_IN_A_ROW, 3)
        for index, (trap, place) in enumerate(zip(shown[first:], places, strict=False), first):
            intention = Intention(Claim.TRAP, (trap.cell,))
            verb = "unpin" if intention in pinned else "pin"
            tip = f"A trap: the hero survives it, but it can cost the win. Click to {verb} it."
            spot = Spot(f"trap.{index}", place, partial(toggle, [intention]), tip=tip)
            pointed = trap if column.controls.spot(spot) else pointed
            fill = theme.hovered if pointed is trap else theme.raised
            painter.box(place, fill, theme.second if intention in pinned else None, 5)
            sprite = sprites.sprite(grid[trap.cell].label, sprites.size_within(painter.px(18)))
            painter.image(sprite, (place.left + 12, place.centery))
            painter.text("{}, {}".format(*trap.cell), (place.left + 24, place.centery), Type.SMALL)
        if unfold and (more := len(traps) - len(shown)):
            tip = "Show every trap, the earliest first"
            column.controls.button(
                "traps.more", places[-1], unfold, f"+{more}", None, "flat", tip=tip
            )
    if not pointed:
        return None
    run = replay(grid, pointed.moves + pointed.onward)
    return Spotlight((), run, "a lost game", pointed.cell, note=_told(pointed))


def _told(trap: Trap) -> str:
    then = f"then {counted(trap.items_after, 'more item')} at most"
    return f"on move {len(trap.moves)}, and {then if trap.items_after else 'any next fight kills'}"
