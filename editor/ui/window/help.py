"""Shows the About box, and a page of every shortcut in the command table."""

from editor.drawing.theme import Type
from editor.ui.kit import keys
from editor.ui.kit.column import Column, Scroller, split
from editor.ui.kit.commands import Commands
from editor.ui.kit.controls import Controls
from editor.ui.kit.dialog import Dialog, draw_buttons, draw_frame
from editor.ui.kit.message import MessageDialog
from editor.version import VERSION

_MOUSE = [
    ("Paint", "Left button"),
    ("Erase to floor", "Right button"),
    ("Pick a tile", "Alt+click"),
    ("Move a sprite", "Ctrl+drag"),
    ("Zoom", "Wheel"),
    ("Pan", "Middle button, Space+drag"),
    ("Close a tab", "Middle-click it"),
]
_SCROLL_KEYS = {"Up": -40, "Down": 40, "PageUp": -300, "PageDown": 300}


class HelpDialog(Dialog):
    def __init__(self, commands: Commands) -> None:
        self._sections = {"Mouse": [(what, keys.shown(how)) for what, how in _MOUSE]}
        for command in commands:
            if command.keys:
                title = f"In {command.mode}" if command.mode else "Everywhere"
                shortcuts = ", ".join(map(keys.shown, keys.easiest_first(command.keys)[:2]))
                self._sections.setdefault(title, []).append((command.title.rstrip("…"), shortcuts))
        self._scroller = Scroller("help")

    def press(self, chord: str) -> None:
        self._scroller.scroll(_SCROLL_KEYS.get(chord, 0))
        super().press("Esc" if chord == "?" else chord)

    def draw(self, controls: Controls) -> None:
        body, row = draw_frame(controls, "Keys and mouse", 1040, 860)
        with self._scroller.column(controls, body.inflate(24, 0)) as page:
            columns = [Column(controls, area) for area in split(page.take(0), 3, 28)]
            for title, rows in self._sections.items():
                column = min(columns, key=lambda each: each.y)
                column.heading(title)
                for action, shortcuts in rows:
                    line = column.take(20)
                    shown = page.painter.text(
                        shortcuts, line.midright, Type.SMALL, page.theme.accent, "midright"
                    )
                    page.painter.text(action, line.midleft, width=line.width - shown.width - 8)
                column.gap(16)
            page.y = max(column.y for column in columns)
        draw_buttons(controls, row, [("Close", self.close)])


def about_dialog() -> MessageDialog:
    return MessageDialog(
        f"MiniDungeons Editor {VERSION}",
        "A level editor and playtester for the MiniDungeons problem of PCG Benchmark "
        "(github.com/amidos2006/pcg_benchmark).\n\n"
        "The original MiniDungeons is by Holmgård, Liapis, Togelius and Yannakakis.",
    )
