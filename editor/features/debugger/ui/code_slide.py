"""Presents the code view to a class: the function as large as fits, the board and a few values."""

import re
from dataclasses import replace
from itertools import accumulate

from pygame import Rect

from editor.drawing import board, marks
from editor.drawing.legend import Key, draw_legend
from editor.drawing.painter import Painter
from editor.drawing.routes import Trail, draw_trails
from editor.drawing.search import draw_heat, draw_hero
from editor.drawing.theme import Type, mix
from editor.features.debugger.lines.landmarks import landmark_of
from editor.features.debugger.lines.recording import Value
from editor.features.debugger.ui import value_rows
from editor.features.debugger.ui.listing import function_lines, listing
from editor.features.debugger.ui.source_text import line_image, pitch
from editor.features.debugger.ui.stepper import Stepper
from editor.game.grid import Cell, Grid
from editor.game.rules import MOVES
from editor.game.tiles import Tile
from editor.solvers.game import State
from editor.ui.common.context import Context
from editor.ui.kit.column import Column, cut_left, cut_right
from editor.ui.kit.controls import Controls

_SIZES, _SCROLLED_SIZE = range(24, 9, -1), 14
_MOST_FOR_CODE, _LEADING, _GUTTER, _PAD = 0.66, 1.25, 42, 6
_LEGEND_HEIGHT, _ROW, _LABEL, _LEAST_FOR_VALUES = 18, 23, 62, 150
_UNWRAPPED = 1000
_MOVE, _COSTS = re.compile(r",? ?move '.'"), re.compile(r"[ghf] [^,]+(, )?")
_BRIEF = ("key", "h", "f")
"""These are shown only at a line that reads them, or that follows their change."""


def draw_code_slide(
    context: Context, controls: Controls, area: Rect, stepper: Stepper, is_ours: bool
) -> None:
    painter, area = controls.painter, area.copy()
    size, width = _fit(painter, stepper, area, is_ours)
    code = cut_right(area, width, 0)
    painter.box(code, controls.theme.backdrop)
    with painter.clipped(code):
        _draw_code(context, painter, code, stepper, size, is_ours)
    across, down = (side + 2 for side in stepper.run.grid.size)
    room = area.height - _LEAST_FOR_VALUES - _LEGEND_HEIGHT
    picture = Rect(area.topleft, (area.width, max(1, min(room, area.width * down // across + 8))))
    keys = _draw_board(context, painter, picture, stepper, is_ours)
    rest = Rect(picture.bottomleft, (area.width, area.bottom - picture.bottom))
    painter.box(rest, controls.theme.panel)
    with painter.clipped(rest):
        column = Column(controls, rest.inflate(-2 * _PAD, 0))
        draw_legend(painter, column.take(_LEGEND_HEIGHT, 2), keys)
        if is_ours:
            _draw_values(column, stepper, rest.bottom)
        else:
            value_rows.draw_variables(column, stepper, Type.STRONG, 3)
    painter.box(Rect(code.topleft, (1, code.height)), controls.theme.line)


def _pitch(painter: Painter, size: int) -> float:
    """Returns a character's width in units. Hinting keeps it from being in proportion to size."""
    return pitch(int(size * painter.type_scale)) / painter.scale


def _fit(painter: Painter, stepper: Stepper, area: Rect, is_ours: bool) -> tuple[int, int]:
    """Returns the type's size and the code's width, which stay the same through a run."""
    most, first = round(area.width * _MOST_FOR_CODE), stepper.lines.site(0)
    if not is_ours:
        return _SCROLLED_SIZE, most
    source = tuple(stepper.lines.sources[first.file])
    rows = listing(source, function_lines(source, first.first_line), _UNWRAPPED, True)
    characters = max(len(row.text) for row in rows)

    def width(size: int) -> int:
        return round(characters * _pitch(painter, size)) + _GUTTER + 2 * _PAD

    def fits(size: int) -> bool:
        return width(size) <= most and len(rows) * size * _LEADING <= area.height - 2 * _PAD

    size = next(filter(fits, _SIZES), None)
    return (size, width(size)) if size else (_SCROLLED_SIZE, most)


def _draw_code(
    context: Context, painter: Painter, area: Rect, stepper: Stepper, size: int, is_ours: bool
) -> None:
    """Draws the running function. If it is too long to fit, the view follows its line."""
    site, theme, viewing = stepper.site, painter.theme, context.viewing
    source = tuple(stepper.lines.sources[site.file])
    shown = function_lines(source, site.first_line) if is_ours else range(1, len(source) + 1)
    pixels, step = int(size * painter.type_scale), _pitch(painter, size)
    columns = max(20, int((area.width - _GUTTER - _PAD) / step))
    rows, room = listing(source, shown, columns, is_ours), area.height - 2 * _PAD
    most = max(1, int(room / (size * _LEADING)))
    before = sum(row.line < site.line for row in rows)
    rows = rows[max(0, min(before - most // 2, len(rows) - most)) :][:most]
    height = min(round(size * 1.5), room // max(1, len(rows)))
    for index, row in enumerate(rows):
        band = Rect(area.left, area.top + _PAD + index * height, area.width, height)
        left, is_current = band.left + _GUTTER, row.line == site.line
        if is_current:
            painter.box(band, mix(theme.backdrop, theme.accent, 0.22))
            painter.icon("play", (band.left + 8, band.centery), theme.accent, size)
        if row.is_first:
            style, colour = Type.BODY, theme.text if is_current else theme.faint
            number = str(row.line - shown.start + 1)
            painter.text(number, (left - 8, band.centery), style, colour, "midright")
        end = painter.image(line_image(row.text, pixels, theme), (left, band.centery), "midleft")
        start = left + round(row.indent * step)
        name = landmark_of(source[row.line - 1]) if is_ours else None
        if name == viewing.pointed_line:
            ring = Rect(start - 5, band.top - 1, end.right - start + 9, height + 2)
            for inset in 0, -2:
                painter.box(ring.inflate(inset, inset), None, theme.text, 8)
        spoils = viewing.hides_figures or name == "win"  # The route is yet to be rebuilt.
        if is_current and row.is_last and stepper.outcome and not spoils:
            _draw_outcome(painter, band, start, end.right, stepper.outcome)


def _draw_outcome(painter: Painter, band: Rect, start: int, end: int, outcome: str) -> None:
    """Writes how the line comes out after its code, or else in its indent."""
    width = painter.width_of(outcome, Type.TITLE) + 12
    after, before = band.right - end - 12, start - band.left - 8
    is_after = after >= min(width, before)
    tag = Rect(0, band.top, min(width, after if is_after else before), band.height)
    tag.left = end + 8 if is_after else start - 6 - tag.width
    painter.box(tag, painter.theme.accent, radius=4)
    painter.text(outcome, tag.center, Type.TITLE, painter.theme.on_accent, "center", tag.width)


def _child(stepper: Stepper) -> Value | None:
    """Returns the child only inside its loop, as Python keeps the last one afterwards."""
    site, lines = stepper.site, stepper.lines
    above = lines.sources[site.file][site.first_line : site.line - 1]
    is_inside = any(landmark_of(line) == "expand" for line in above)
    is_over = landmark_of(lines.source_line(stepper.row)) == "fail"
    return lines.variables(stepper.row).get("child") if is_inside and not is_over else None


def _rebuilt(grid: Grid, route: Value) -> tuple[Cell, ...]:
    """Returns the tiles of as much of the route as has been rebuilt, which ends at the exit."""
    steps = [MOVES[move] for move in reversed(route.text) if move in MOVES]
    (last,) = grid.find(Tile.EXIT)
    back = accumulate(steps, lambda at, by: (at[0] - by[0], at[1] - by[1]), initial=last)
    return tuple(back)[::-1]


def _draw_board(
    context: Context, units: Painter, area: Rect, stepper: Stepper, is_ours: bool
) -> list[Key]:
    grid, theme, variables = stepper.run.grid, units.theme, stepper.lines.variables(stepper.row)
    pointed = stepper.pointed if stepper.pointed and stepper.pointed.size is not None else None
    lit, keys = pointed or variables.get("frontier"), []
    hero = variables.get("node") if is_ours else stepper.shown
    with context.board.drawing(units, area, grid) as (painter, view):
        if stepper.step:
            keys.append(replace(draw_heat(painter, view, stepper.heat), label="expanded"))
        if lit and lit.cells:
            marks.tint(painter, view, sorted(lit.cells), theme.second, 90)
            marks.outline(painter, view, sorted(lit.cells), theme.second)
            keys.append(Key("outline", theme.second, "its tiles" if pointed else "frontier"))
        route = variables.get("route") if is_ours else None
        if route and route.text.endswith("'"):  # A very long one is recorded without its end.
            draw_trails(painter, view, [Trail(_rebuilt(grid, route), theme.on_board)])
            keys.append(Key("line", theme.on_board, "route"))
        if hero and isinstance(state := hero.subject, State) and state.position in grid:
            gone = frozenset(cell for cell in state.taken if cell in grid)
            draw_hero(painter, view, grid, state.position, state.health, gone)
        else:
            board.draw_sprites(painter.surface, view, grid)
        if is_ours and (child := _child(stepper)):
            marks.tint(painter, view, sorted(child.cells), theme.route, 110)
            marks.outline(painter, view, sorted(child.cells), theme.route)
            keys.append(Key("outline", theme.route, "child"))
    return keys


def _draw_values(column: Column, stepper: Stepper, bottom: int) -> None:
    """Draws the node, the child and the frontier, each in a place of its own."""
    painter, theme, grid = column.painter, column.theme, stepper.run.grid
    variables, changed = stepper.lines.variables(stepper.row), stepper.lines.changed(stepper.row)

    unwanted = _COSTS if "route" in variables else _MOVE

    def draw(name: str, label: str, value: Value | None) -> None:
        row = column.take(_ROW)
        if value and name in changed:
            painter.box(row.inflate(8, 0), mix(theme.panel, theme.accent, 0.16), radius=4)
        if value:
            painter.text(label, cut_left(row, _LABEL, 0).midleft, Type.STRONG, theme.muted)
            brief = value._replace(text=unwanted.sub("", value.text))
            value_rows.draw_value(column, row, brief, grid, Type.CAPTION)

    draw("node", "node", variables.get("node"))
    if "route" in variables:
        draw("route", "route", variables["route"])
        return
    draw("child", "child", _child(stepper))
    used = {*stepper.site.reads, *changed}
    brief = [f"{x} = {variables[x].text}" for x in _BRIEF if x in used and x in variables]
    brief += [f"{x}: {variables[x].size:,}" for x in ("visited",) if x in variables]
    row = column.take(_ROW)
    painter.text("    ".join(brief), row.midleft, Type.CAPTION, width=row.width)
    if not (frontier := variables.get("frontier")):
        return
    painter.box(Rect(column.left, column.y, column.width, 1), theme.line)
    entries = [entry for _, entry in frontier.parts[: max(1, (bottom - column.y) // _ROW)]]
    for index, entry in enumerate(entries or [Value("empty")]):
        is_last = index == len(entries) - 1 and len(entries) < (frontier.size or 0)
        if is_last and index:
            entry = Value(f"and {(frontier.size or 0) - index:,} more")
        draw("frontier", "" if index else "frontier", entry)
