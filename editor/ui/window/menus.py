"""Lists each menu's commands. '-' is a separator, and 'name.*' is every id that starts so."""

from collections.abc import Sequence

from editor.ui.kit.commands import Command, Commands
from editor.ui.kit.menu import Items

MENUS = {
    "File": "file.new file.open file.folder file.examples - recent "
    "file.save file.save_as file.duplicate file.reload - pack.add pack.play invite* - "
    "file.run level.evolve - file.close* quit",
    "Edit": "undo redo - cut copy paste clear select.all - copy.text copy.python paste.new "
    "paste.route paste.results - flip.* rotate* level.swap - mirror.* - find",
    "Level": "level.properties level.variant - level.fix level.play_from - level.generate",
    "Export": "export.*",
    "View": "zoom.* - overlay.next what_if - view.* - scale.*",
    "Teach": "present - lessons.* - lesson.start step.*",
    "Help": "help tour pack.shipped - about",
}


def menu_items(commands: Commands, recent: Sequence[Command], title: str) -> Items:
    items: list[Command | None] = []
    for name in MENUS[title].split():
        if name == "recent":
            items += [*recent, None] if recent else []
        elif name.endswith("*"):
            items += [command for command in commands if command.id.startswith(name[:-1])]
        else:
            items.append(None if name == "-" else commands[name])
    return items
