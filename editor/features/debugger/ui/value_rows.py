"""Draws a line's variables, and a state's history. Pointing at a value shows it on the board."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from editor.drawing import sprites
from editor.drawing.theme import Type, mix
from editor.features.debugger.lines.describing import THE_GAME
from editor.features.debugger.lines.history import place
from editor.features.debugger.lines.recording import Subject, Value
from editor.features.debugger.lines.wording import value_text
from editor.features.debugger.ui.stepper import Stepper
from editor.game.grid import Grid
from editor.game.words import cut_short
from editor.solvers.game import State
from editor.ui.kit.column import Column, cut_left, cut_right
from editor.ui.kit.controls import Spot

HISTORY_ROW = 20
_ICON = 16
_UNTOLD = ("function", "method", "module")


def draw_value(
    column: Column, row: Rect, value: Value, grid: Grid, style: Type, to: str = ""
) -> None:
    """Draws a state as its tile, its hearts and the items that are gone, and the rest as text."""
    painter, theme, row = column.painter, column.theme, row.copy()
    rest = " ".join(filter(None, (value.text, to and f"→ {to}")))
    if not isinstance(state := value.subject, State):
        painter.text(rest, row.midleft, style, width=row.width)
        return

    def word(text: str, gap: int = 6, colour: tuple[int, int, int] = theme.text) -> None:
        place = cut_left(row, painter.width_of(text, style), gap)
        painter.text(text, place.midleft, style, colour)

    def icon(name: str) -> None:
        image = sprites.sprite(name, sprites.size_within(max(16, painter.px(_ICON))))
        painter.image(image, cut_left(row, _ICON, 1).center)

    word("{}, {}".format(*state.position))
    icon("heart")
    word(str(state.health), 8)
    room = row.width - min(painter.width_of(rest, style) + 8, row.width // 2)
    gone = [cell for cell in sorted(state.taken) if cell in grid]
    for count, (x, y) in enumerate(gone):
        width = _ICON + painter.width_of(f"{x},{y}", style) + 5
        if width + (0 if count == len(gone) - 1 else 24) > room:
            word(f"+{len(gone) - count}", 8, theme.muted)
            break
        icon(grid[x, y].label)
        word(f"{x},{y}", 4, theme.muted)
        room -= width
    if rest:
        painter.text(rest, row.move(4, 0).midleft, style, width=max(12, row.width - 4))


def _value_row(
    column: Column, stepper: Stepper, name: str, row: Rect, value: Value, click: bool = True
) -> None:
    """Makes the row answer to the pointer."""
    follow = partial(stepper.follow, value.subject) if value.subject and click else None
    tip = cut_short(value_text(value, stepper.run.grid), 300)
    tip += "\nClick for its history" if follow else ""
    hover = partial(setattr, stepper, "pointed", value)
    if column.controls.spot(Spot(name, row.inflate(8, 0), follow, tip=tip, hover=hover)):
        column.painter.box(row.inflate(8, 0), column.theme.raised, radius=4)


def draw_variables(column: Column, stepper: Stepper, style: Type, entries: int) -> None:
    """`entries` is how many of a collection's first entries to list."""
    painter, theme, grid = column.painter, column.theme, stepper.run.grid
    changed, height = stepper.lines.changed(stepper.row), style.line_height + 3
    named: dict[str, Value] = {}
    for name, value in stepper.lines.variables(stepper.row).items():
        if name != "_" and value != THE_GAME and value.text not in _UNTOLD:
            named[name] = value
            if value.size is None:
                named |= {f"{name}.{part}": each for part, each in value.parts}
    if not named:
        column.note("No variable has a value yet.")
    widest = max((painter.width_of(name, style) for name in named), default=0)
    indent = min(widest + 22, column.width // 3)
    # Collections come last, so that their entries don't move the other rows about.
    for name, value in sorted(named.items(), key=lambda pair: pair[1].size is not None):
        row = column.take(height)
        if is_changed := name.split(".")[0] in changed:
            painter.box(row.inflate(8, 0), mix(theme.panel, theme.accent, 0.16), radius=4)
        _value_row(column, stepper, f"variable.{name}", row, value)
        if is_changed:
            painter.icon("dot", (row.left + 4, row.centery), theme.accent, 16)
        label = cut_left(row, indent, 0)
        painter.text(name, label.move(12, 0).midleft, style, theme.muted, width=indent - 16)
        draw_value(column, row, value, grid, style)
        for index, (to, entry) in enumerate(value.parts[:entries] if value.size else ()):
            row = column.take(height - 2)
            _value_row(column, stepper, f"variable.{name}.{index}", row, entry)
            cut_left(row, min(indent, 28), 0)
            painter.box(Rect(row.left - 8, row.top, 1, row.height), theme.line)
            draw_value(column, row, entry, grid, style, to)


def subject_value(subject: Subject) -> Value:
    if isinstance(subject, State):
        return Value("", subject, cells=frozenset({subject.position}))
    return Value(subject, subject)


def draw_history_heading(column: Column, stepper: Stepper, close: Callable[[], object]) -> None:
    row, painter = column.take(24, 2), column.painter
    column.controls.button(
        "history.close", cut_right(row, 22), close, "", "cross", "flat", tip="Close"
    )
    if stepper.followed is None:
        title = "STATES ON {}, {}".format(*stepper.tile or (0, 0))
        painter.text(title, row.midleft, Type.HEADING, column.theme.muted)
        return
    for name in "next", "previous":
        column.controls.command(f"history.{name}", cut_right(row, 24, 2), look="flat")
    label = cut_left(row, painter.width_of("HISTORY OF", Type.HEADING))
    painter.text("HISTORY OF", label.midleft, Type.HEADING, column.theme.muted)
    draw_value(column, row, subject_value(stepper.followed), stepper.run.grid, Type.STRONG)


def draw_states_on_the_tile(column: Column, stepper: Stepper) -> None:
    if not (states := stepper.states_on_the_tile):
        column.note("No line handled a state on this tile.")
    for index in column.rows_in_sight(range(len(states)), 21):
        row, value = column.take(21), subject_value(states[index])
        _value_row(column, stepper, f"tile.state.{index}", row, value)
        draw_value(column, row, value, stepper.run.grid, Type.BODY)


def draw_history(column: Column, stepper: Stepper, number_of: Callable[[int], str] | None) -> None:
    """`number_of` names a row's line, where the source isn't shown by its own numbers."""
    assert stepper.followed is not None
    painter, theme, lines = column.painter, column.theme, stepper.lines
    if not (events := stepper.history(stepper.followed)):
        column.note("No line handles this state in this run.")
        return
    widest = painter.width_of("returned False", Type.STRONG)
    for event in column.rows_in_sight(events, HISTORY_ROW):
        row, seek = column.take(HISTORY_ROW), partial(stepper.playback.seek, event.row)
        where = number_of(event.row) if number_of else place(lines, event.row)
        spot = Spot(
            f"history.{event.row}", row.inflate(8, 0), seek, tip=lines.source_line(event.row)
        )
        if column.controls.spot(spot) or event.row == stepper.row:
            painter.box(row.inflate(8, 0), theme.raised, radius=4)
        if event.row == stepper.row:
            painter.icon("play", (row.left + 4, row.centery), theme.accent, 10)
        cut_left(row, 14, 0)
        first = cut_left(row, max(48, painter.width_of(where, Type.SMALL)))
        painter.text(where, first.midleft, Type.SMALL, theme.muted)
        second = cut_left(row, max(widest, painter.width_of(event.what, Type.STRONG)))
        painter.text(event.what, second.midleft, Type.STRONG)
        code = lines.source_line(event.row)
        painter.text(code, row.midleft, Type.SMALL, theme.muted, width=max(12, row.width))
    column.note(stepper.run.histories.ending, indent=14)
