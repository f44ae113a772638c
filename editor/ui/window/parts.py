"""Lists the modes, and gathers the commands of the editor and of its features."""

from functools import partial
from pkgutil import resolve_name

from editor import feature_table
from editor.ui.common.context import Context
from editor.ui.common.navigator import ScreenOf
from editor.ui.files.file_commands import FileCommands
from editor.ui.files.pack_commands import PackCommands
from editor.ui.files.safekeeping import Safekeeping
from editor.ui.kit.commands import Command, Commands
from editor.ui.window.appearance import Appearance
from editor.ui.window.general_commands import general_commands
from editor.ui.window.pack_list import PackList
from editor.workspace.editing.recovery import Recovery

# Each mode gets a button, and keys by its position here. It is imported when it is first needed.
MODES = {
    "edit": "editor.ui.edit.screen:EditScreen",
    "solve": "editor.ui.solve.screen:SolveScreen",
    "play": "editor.ui.play.screen:PlayScreen",
    "gallery": "editor.ui.gallery.screen:GalleryScreen",
    **dict(reversed(feature_table.added("modes").items())),
}


def _export_commands(context: Context) -> list[Command]:
    from editor.ui.files.exporting import Exporting

    return Exporting(context).commands()


class Parts:
    def __init__(
        self, context: Context, commands: Commands, recovery: Recovery, screen_of: ScreenOf
    ) -> None:
        self.files = FileCommands(context)
        self.safekeeping = Safekeeping(context, recovery)
        self.pack_list = PackList(context)
        self.appearance = Appearance(context)
        plugins = feature_table.extensions("window")
        context.plugins += (context.shared(resolve_name(each)) for each in plugins)

        def screen_commands(mode: str) -> list[Command]:
            return screen_of(mode).commands()

        commands.add(partial(general_commands, context, commands))
        commands.add(self.files.commands)
        commands.add(PackCommands(context).commands)
        commands.add(self.pack_list.commands)
        commands.add(self.appearance.commands)
        for mode in MODES:
            commands.add(partial(screen_commands, mode), mode)
        # The later features come first, since the first start's offer of a tour needs one of them.
        for plugin in reversed(context.plugins):
            commands.add(plugin.commands)
        commands.add(partial(_export_commands, context), "gallery")
