"""Lists the modes and the other features. Each brings its commands, and none imports another."""

from functools import partial

from editor.game.level import Level
from editor.game.pulse import Pulse
from editor.ui.common.context import Context
from editor.ui.common.navigator import ScreenOf
from editor.ui.files.file_commands import FileCommands
from editor.ui.files.safekeeping import Safekeeping
from editor.ui.kit.commands import Command, Commands
from editor.ui.teach.authoring import Authoring
from editor.ui.teach.card import LessonCard
from editor.ui.teach.lessons import Teaching
from editor.ui.teach.presentation import Presentation
from editor.ui.window.appearance import Appearance
from editor.ui.window.general_commands import general_commands
from editor.workspace.editing.recovery import Recovery

# Each mode gets a button, and keys by its position here. It is imported when it is first needed.
MODES = {
    "edit": "editor.ui.edit.screen:EditScreen",
    "solve": "editor.ui.solve.screen:SolveScreen",
    "play": "editor.ui.play.screen:PlayScreen",
    "gallery": "editor.ui.gallery.screen:GalleryScreen",
    "results": "editor.ui.results.screen:ResultsScreen",
    "generations": "editor.ui.generations.screen:GenerationsScreen",
}


def _is_offered(context: Context, mode: str) -> bool:
    """Returns whether the mode has a button. Two modes have none until they have content."""
    if mode == "results":
        return context.results.in_use or context.shell.mode == mode
    return mode != "generations" or context.generations.lineage is not None


def _slides_pdf(level: Level, title: str, light: bool, pulse: Pulse) -> tuple[bytes, list[str]]:
    from editor.ui.window.slides import slides_pdf  # It imports the app, and so this module.

    return slides_pdf(level, title, light, pulse)


def _commands_for_files_and_sets(context: Context) -> list[Command]:
    from editor.ui.files.exporting import Exporting
    from editor.ui.gallery.batches import Batches
    from editor.ui.play.packs import pack_commands
    from editor.ui.results.inviting import invitation_commands

    return [
        *Exporting(context, _slides_pdf).commands(),
        *Batches(context).commands(),
        *pack_commands(context),
        *invitation_commands(context),
    ]


class Features:
    def __init__(
        self, context: Context, commands: Commands, recovery: Recovery, screen_of: ScreenOf
    ) -> None:
        self.files = FileCommands(context)
        self.safekeeping = Safekeeping(context, recovery)
        self.appearance = Appearance(context)
        self.teaching = Teaching(context)
        self.presentation = Presentation(context, self.teaching)
        self.lesson_card = LessonCard(context, self.teaching)

        def screen_commands(mode: str) -> list[Command]:
            return screen_of(mode).commands()

        commands.add(partial(general_commands, context, commands, partial(_is_offered, context)))
        commands.add(self.files.commands)
        commands.add(partial(_commands_for_files_and_sets, context), "gallery")
        commands.add(self.appearance.commands)
        commands.add(self.teaching.commands)
        commands.add(Authoring(context, self.teaching, lambda: context.navigator.screen).commands)
        for mode in MODES:
            commands.add(partial(screen_commands, mode), mode)
