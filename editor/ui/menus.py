"""Which commands each menu lists. '-' is a separator."""

from editor.ui.commands import Commands
from editor.ui.dialogs.menu import Items

MENUS = {
    "File": "file.new file.open file.examples - file.save file.save_as - file.close quit",
    "Edit": "undo redo - tool.brush tool.erase tool.pick",
    "Level": "level.variant",
    "View": "mode.edit mode.solve mode.play - zoom.in zoom.out zoom.fit - "
    "overlay.next - tab.next tab.previous",
    "Help": "help about",
}


def menu_items(commands: Commands, title: str) -> Items:
    return [None if name == "-" else commands[name] for name in MENUS[title].split()]
