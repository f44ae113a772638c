"""What painting the chosen tile would do, on every cell."""

from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Surface

from editor.analysis.design_rules import Rule, Verdict
from editor.analysis.what_if import Effect, WhatIfs, what_if_only_at, what_ifs
from editor.drawing import board
from editor.drawing.camera import View
from editor.drawing.icons import icon
from editor.drawing.legend import Key
from editor.drawing.overlays.overlay import BoardFacts, Overlay, OverlayInputs
from editor.drawing.painter import Painter
from editor.drawing.routes import Trail, draw_trails
from editor.drawing.theme import Theme, Type, font
from editor.game.grid import Cell, Grid
from editor.game.rules import replay
from editor.game.tiles import ITEMS, UNIQUE
from editor.game.words import counted, signed
from editor.search.repainting import repainted
from editor.workspace.jobs.worker import Task

_RULES = {
    Rule.REGION: "one region",
    Rule.ENDS: "one player and one exit",
    Rule.PLAIN: "half solid or empty",
    Rule.WINNABLE: "a win",
    Rule.KILLS: "the forced kills",
}


@dataclass(frozen=True, slots=True)
class _Change:
    undecided: bool = False
    no_win: bool = False
    lost: tuple[Rule, ...] = ()
    gained: tuple[Rule, ...] = ()
    moves: int = 0
    breaks_an_intention: bool = False
    intention_undecided: bool = False


def _change(before: Effect, after: Effect | None) -> _Change:
    if not after or Verdict.UNDECIDED in after.verdicts.in_order:
        return _Change(undecided=True)
    old, new = before.shortest, after.shortest
    passed = {rule for rule in Rule if before[rule] is Verdict.PASSED}
    failed = {rule for rule in Rule if before[rule] in (Verdict.FAILED, Verdict.MOOT)}
    return _Change(
        no_win=new.winnable is False and old.winnable is not False,
        lost=tuple(rule for rule in Rule if rule in passed and after[rule] is Verdict.FAILED),
        gained=tuple(rule for rule in Rule if rule in failed and after[rule] is Verdict.PASSED),
        moves=new.moves - old.moves if new.moves and old.moves else 0,
        breaks_an_intention=bool(after.intentions_that(hold=False)),
        intention_undecided=bool(after.intentions_that(hold=None)),
    )


@lru_cache(maxsize=256)
def _mark(change: _Change, size: int, on_a_sprite: bool, theme: Theme) -> Surface:
    """Draws a cross for no win, or else an arrow for a rule over the change in moves.

    A broken intention adds a frame and a pin. The cross needs none, as with no win they all break.
    """
    tile = Surface((size, size), pygame.SRCALPHA)
    small, middle = max(6, size * 2 // 5), tile.get_rect().center
    if change.undecided:
        pygame.draw.circle(tile, theme.faint, middle, max(1, size // 12))
    elif change.no_win:
        tile.fill((*theme.danger, 70))
        tile.blit(icon("cross", small, theme.danger), (size - small - 1, 1))
    elif change.lost or change.gained:
        name, colour = ("down", theme.route) if change.lost else ("rise", theme.healing)
        tile.fill((*colour, 60))
        tile.blit(icon(name, small, colour), (size - small - 1, 1))
    corner = size - small // 2 - 2, size - small // 2 - 2
    if change.breaks_an_intention and not change.no_win:
        pygame.draw.rect(tile, theme.danger, tile.get_rect(), max(1, size // 24))
        sign = icon("pin", small, theme.danger)
        tile.fill((*theme.ink, 230), sign.get_rect(center=corner))
        tile.blit(sign, sign.get_rect(center=corner))
    elif change.intention_undecided:
        pygame.draw.circle(tile, theme.faint, corner, max(1, size // 12))
    if change.moves and size >= 16:
        text = font(Type.TINY, max(1, size / 40)).render(signed(change.moves), True, theme.on_board)
        box = text.get_rect(topleft=(1, -2)) if on_a_sprite else text.get_rect(center=middle)
        tile.fill((*theme.ink, 210), box.inflate(2, -4))
        tile.blit(text, box)
    return tile


def _described(change: _Change, after: Effect) -> str:
    if change.undecided:
        return "not decided yet"
    moves = after.shortest.moves
    parts = [counted(moves, "move") if moves else "no win"]
    if change.moves:
        parts[0] += f" ({signed(change.moves)})"
    parts += [f"loses {_RULES[rule]}" for rule in change.lost if rule is not Rule.WINNABLE]
    parts += [f"gains {_RULES[rule]}" for rule in change.gained]
    return ", ".join(parts)


def _draw(painter: Painter, view: View, facts: BoardFacts) -> list[Key]:
    theme, grid = painter.theme, facts.grid
    known: WhatIfs | None = facts.searched or facts.pointed
    if not known:
        board.draw_sprites(painter.surface, view, grid)
        return [Key("outline", theme.faint, "searching…")]
    pointer = facts.pointer
    after = (facts.pointed or known).cells.get(pointer) if pointer else None
    if pointer and after and after.shortest.route:
        path = replay(repainted(grid, pointer, known.tile), after.shortest.route).path
        draw_trails(painter, view, [Trail(path, theme.second, dashed=True)])
    board.draw_sprites(painter.surface, view, grid)
    columns, rows = board.visible_cells(painter.surface, view, grid)
    for cell in ((x, y) for y in rows for x in columns if grid[x, y] not in (*UNIQUE, known.tile)):
        if (change := _change(known.before, known.cells.get(cell))) != _Change():
            mark = _mark(change, view.tile, grid[cell] in ITEMS or cell == pointer, theme)
            painter.surface.blit(mark, view.rect(cell))
    keys = _legend(known, theme)
    if pointer and after:
        place = f"{known.tile.label.title()} at {pointer[0]}, {pointer[1]}"
        outcome = _described(_change(known.before, after), after)
        keys.append(Key("dashes", theme.second, f"{place}: {outcome}", pointed=True))
        if said := _about_intentions(grid, after):
            keys.append(Key("icon", theme.danger, said, "pin", pointed=True))
    return keys


def _about_intentions(grid: Grid, after: Effect) -> str:
    broken = after.intentions_that(hold=False)
    if not (named := broken or after.intentions_that(hold=None)):
        return ""
    more = f" and {len(named) - 1} more" if len(named) > 1 else ""
    return f"{'Breaks' if broken else 'Not decided:'} “{named[0].described(grid)}”{more}"


def _legend(known: WhatIfs, theme: Theme) -> list[Key]:
    keys = [
        Key("icon", theme.danger, f"{known.tile.label} here leaves no win", "cross"),
        Key("icon", theme.route, "loses a rule", "down"),
        Key("icon", theme.healing, "gains one", "rise"),
        Key("badge", theme.on_board, "moves", "±"),
    ]
    if known.before.intentions_that(hold=True):
        keys.append(Key("icon", theme.danger, "breaks an intention", "pin"))
    return keys


def _whole_map(probe: OverlayInputs) -> Task:
    return Task(what_ifs, (probe.grid, probe.enemies, probe.tile, probe.seconds, probe.intentions))


def _one_cell(probe: OverlayInputs, cell: Cell) -> Task:
    return Task(
        what_if_only_at,
        (probe.grid, probe.enemies, probe.tile, cell, probe.seconds, probe.intentions),
    )


WHAT_IF = Overlay("what-if", "What if I paint here?", _draw, _whole_map, _one_cell)
