"""Lists each menu's commands, with those that the features add.

'-' is a separator, '+' is the place for the features' own, and '#name' is one of the headings.
'name.*' is every id that starts so and is not named in any menu. No entry depends on what is open,
so none ever moves.
"""

from editor import feature_table
from editor.ui.kit.commands import Command, Commands
from editor.ui.kit.menu import Items

_OWN = {
    "File": "file.new file.new_pack file.open file.recent file.folder file.examples - "
    "file.save file.save_as file.reload + - file.close file.close_all quit",
    "Edit": "undo redo - cut copy paste clear select.all - copy.text paste.new "
    "paste.route + - flip.* rotate* - mirror.*",
    "Level": "level.properties level.variant level.play_from + - file.duplicate pack.copy_into "
    "- #pack pack.add_level pack.add_file pack.rename_level pack.delete pack.earlier pack.later "
    "pack.previous pack.next pack.gallery",
    "Export": "+ export.png export.set - export.route export.search export.race - "
    "export.level export.tmx export.tmj",
    "View": "zoom.* - overlay.next what_if order_chart - view.* - scale.*",
    "Teach": "+",
    "Research": "view.research + - level.swap copy.python - #data export.*",
    "Help": "+ help find - about",
}
_HEADINGS = {"#pack": "In a pack", "#data": "Export the level as data"}
_JOINED = {
    title: own.replace("+", feature_table.menu_entries(title)).split()
    for title, own in _OWN.items()
}
MENUS = {title: names for title, names in _JOINED.items() if names}
_NAMED = {name for names in MENUS.values() for name in names}


def menu_items(commands: Commands, title: str) -> Items:
    """Returns the rows of the menu with this title."""
    items: list[Command | str | None] = []
    for name in MENUS[title]:
        if name.endswith("*"):
            matching = (command for command in commands if command.id.startswith(name[:-1]))
            items += [command for command in matching if command.id not in _NAMED]
        else:
            items.append(None if name == "-" else _HEADINGS.get(name) or commands[name])
    return items
