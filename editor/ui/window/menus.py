"""Lists each menu's commands, with those that the features add.

'-' is a separator, 'name.*' is every id that starts so, and '+' is the place for the features' own.
"""

from collections.abc import Sequence

from editor import feature_table
from editor.ui.kit.commands import Command, Commands
from editor.ui.kit.menu import Items

_OWN = {
    "File": "file.new file.open file.folder file.examples - recent "
    "file.save file.save_as file.duplicate file.reload - pack.add + - file.close* quit",
    "Edit": "undo redo - cut copy paste clear select.all - copy.text copy.python paste.new "
    "paste.route + - flip.* rotate* level.swap - mirror.* - find",
    "Level": "level.properties level.variant level.play_from +",
    "Export": "export.*",
    "View": "zoom.* - overlay.next what_if - view.* - scale.*",
    "Teach": "+",
    "Help": "help + - about",
}
_JOINED = {
    title: own.replace("+", feature_table.menu_entries(title)).split()
    for title, own in _OWN.items()
}
MENUS = {title: names for title, names in _JOINED.items() if names}


def menu_items(commands: Commands, recent: Sequence[Command], title: str) -> Items:
    items: list[Command | None] = []
    for name in MENUS[title]:
        if name == "recent":
            items += [*recent, None] if recent else []
        elif name.endswith("*"):
            items += [command for command in commands if command.id.startswith(name[:-1])]
        else:
            items.append(None if name == "-" else commands[name])
    return items
