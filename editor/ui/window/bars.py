"""Draws what surrounds every mode: the top bar, the tabs, the status bar and tooltips."""

from functools import partial

from pygame import Rect

from editor.drawing.theme import Type
from editor.formats.gathering import SourcedLevel
from editor.game.tiles import Tile
from editor.ui.common.context import Context
from editor.ui.files.file_commands import FileCommands
from editor.ui.kit.column import PAD, cut_left, cut_right, draw_left_edge
from editor.ui.kit.controls import Controls, Spot
from editor.ui.kit.layout import Layout
from editor.ui.kit.menu import MenuDialog
from editor.ui.kit.shell import Shell
from editor.ui.window.menus import MENUS, menu_items
from editor.workspace.editing.document import Document
from editor.workspace.editing.session import AnyTab

_TAB_WIDTHS = (96, 190)


def clear_sides(controls: Controls, layout: Layout) -> None:
    for area in (layout.left, layout.tabs, layout.right):
        controls.paint_over(area)
    draw_left_edge(controls, layout.right)


def draw_bars(
    controls: Controls, layout: Layout, context: Context, files: FileCommands, status: str
) -> None:
    shell, session, document = context.shell, context.session, context.navigator.subject
    state = shell.mode, _offered(controls, shell), document.level.variant, document.variant_assumed
    draw = partial(_draw_top, controls, layout.top, shell, document)
    controls.region("top", layout.top, state, draw)
    tabs = [(each, each.title, each.source, each.modified) for each in session.tabs]
    draw = partial(_draw_tabs, controls, layout.tabs.copy(), context, files)
    controls.region("tabs", layout.tabs, (tabs, document, context.board.shown), draw)
    _draw_status(controls, layout.status.copy(), context, status)
    for edge in (
        Rect(0, layout.top.bottom - 1, layout.top.width, 1),
        Rect(layout.status.topleft, (layout.status.width, 1)),
        Rect(layout.left.right - 1, layout.left.top, 1, layout.left.height),
    ):
        controls.painter.box(edge, controls.theme.line)


def _offered(controls: Controls, shell: Shell) -> list[str]:
    return [mode for mode in shell.modes if controls.commands[f"mode.{mode}"].enabled()]


def _draw_top(
    controls: Controls, area: Rect, shell: Shell, document: Document | SourcedLevel
) -> None:
    painter, commands = controls.painter, controls.commands
    row = area.inflate(-12, -12)
    titles = {title: cut_left(row, painter.width_of(title) + 14, 0) for title in MENUS}

    def open_menu(title: str) -> None:
        menus = {each: partial(menu_items, commands, each) for each in MENUS}
        shell.show(MenuDialog(commands, dict(menus), titles, title))

    for title, place in titles.items():
        controls.button(f"menu.{title}", place, partial(open_menu, title), title, look="flat")
    offered = _offered(controls, shell)
    widths = {mode: max(72, painter.width_of(mode.title(), Type.STRONG) + 16) for mode in offered}
    modes = Rect(0, row.top, sum(widths.values()) + 4 * len(offered), row.height)
    modes.centerx = area.centerx
    modes.left = max(modes.left, row.left + PAD)
    for mode, width in widths.items():
        controls.command(f"mode.{mode}", cut_left(modes, width, 4), mode.title())
    name = document.level.variant.name + (" (assumed)" if document.variant_assumed else "")
    width = min(painter.width_of(name) + 44, row.right - modes.right - PAD)
    controls.command("level.variant", cut_right(row, width), name, "flat", icon="down")


def _draw_tabs(controls: Controls, area: Rect, context: Context, files: FileCommands) -> None:
    painter, theme, session = controls.painter, controls.theme, context.session
    for command_id in ("zoom.fit", "zoom.in", "zoom.out"):
        controls.command(command_id, cut_right(area, 28, 0).inflate(-2, -4), look="flat")
    documents = session.tabs
    room = max(1, area.width // _TAB_WIDTHS[0])
    if len(documents) > room:
        controls.command("tab.next", cut_right(area, 24, 0), look="flat", icon="right")
        controls.command("tab.previous", cut_right(area, 24, 0), look="flat", icon="left")
        room = max(1, area.width // _TAB_WIDTHS[0])
        first = max(0, min(len(documents) - room, documents.index(session.tab) - room // 2))
        documents = documents[first : first + room]
    width = min(_TAB_WIDTHS[1], area.width // len(documents))
    for document in documents:
        tab, name = cut_left(area, width, 0), f"tab:{session.tabs.index(document)}"
        current = document is session.tab and context.navigator.subject is session.document
        show = partial(context.navigator.show_tab, document)
        tip = str(document.source or document.title)
        close = partial(files.close, document)
        menu = partial(_show_tab_menu, controls, context, document, tab)
        spot = partial(Spot, middle_click=close, right_click=menu)
        if controls.spot(spot(name, tab, show, tip=tip)) or current:
            painter.box(tab, theme.backdrop if current else theme.raised)
        if current:
            painter.box(Rect(tab.topleft, (tab.width, 2)), theme.accent)
        colour = theme.text if current else theme.muted
        painter.text(document.title, (tab.left + 10, tab.centery), colour=colour, width=width - 36)
        cross = Rect(tab.right - 24, tab.top + 4, 20, 20)
        closing = controls.spot(spot(f"{name}.close", cross, close, tip="Close"))
        if document.modified and not closing:
            painter.icon("dot", cross.center, theme.accent)
        else:
            painter.icon("cross", cross.center, theme.text if closing else theme.faint, 12)


def _show_tab_menu(controls: Controls, context: Context, document: AnyTab, tab: Rect) -> None:
    context.navigator.show_tab(document)
    items = [command for command in controls.commands if command.id.startswith("file.close")]
    context.shell.show(MenuDialog(controls.commands, {"tab": lambda: items}, {"tab": tab}, "tab"))


def _draw_status(controls: Controls, area: Rect, context: Context, status: str) -> None:
    painter, theme, document = controls.painter, controls.theme, context.document
    cell, notice, pointed = context.board.hovered, context.shell.notice, ""
    if cell:
        tile = Tile.EMPTY if context.navigator.screen.is_emptied(cell) else document.grid[cell]
        pointed = f"{cell[0]}, {cell[1]}   {tile.label}, {tile.effect}"
    controls.paint_over(left := cut_left(area, PAD + 204, 0))
    painter.text(pointed, left.move(PAD, 0).midleft, Type.SMALL, width=204)
    tab = document.tab
    saved = "unsaved changes" if tab.modified else "saved" if tab.path else "no changes"
    saved = saved if document is context.navigator.subject else ""

    buttons = [button for plugin in context.plugins if (button := plugin.status_button)]

    def draw() -> None:
        row = Rect(area.topleft, (area.width - PAD, area.height))
        button = cut_right(row, 64, 16)
        lit = controls.spot(Spot("help", button, controls.commands["help"].run))
        colour = theme.text if lit else theme.muted
        painter.text("? for help", button.midright, Type.SMALL, colour, "midright")
        for each in buttons:
            place = cut_right(row, painter.width_of(each.label, Type.STRONG) + 20).inflate(0, -4)
            controls.button(
                each.label, place, each.action, each.label, None, "primary", tip=each.tip
            )
        if saved:
            colour = theme.accent if tab.modified else theme.muted
            painter.text(saved, cut_right(row, 104).midright, Type.SMALL, colour, "midright")
        colour = theme.accent if notice else theme.muted
        painter.text(notice or status, row.midleft, Type.SMALL, colour, width=row.width)

    controls.region("status", area, (notice, status, saved, buttons), draw)


def draw_tip(controls: Controls) -> None:
    if not (spot := controls.tip()):
        return
    painter, theme = controls.painter, controls.theme
    lines = painter.wrap(spot.tip, Type.SMALL, 280)
    width = max(painter.width_of(line, Type.SMALL) for line in lines)
    box = Rect(0, 0, width + 16, len(lines) * Type.SMALL.line_height + 10)
    box.midtop = controls.pointer[0], min(spot.area.bottom, controls.pointer[1] + 24) + 6
    if box.bottom > painter.area.bottom:
        box.bottom = spot.area.top - 6
    box.clamp_ip(painter.area.inflate(-8, -8))
    painter.box(box, theme.hovered, theme.faint, radius=5)
    for index, line in enumerate(lines):
        painter.text(
            line, (box.left + 8, box.top + 13 + index * Type.SMALL.line_height), Type.SMALL
        )
