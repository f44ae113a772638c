"""The one list of features. Each brings its own commands, and none imports another."""

from editor.ui.common.context import Context
from editor.ui.common.screen import Screen
from editor.ui.edit.screen import EditScreen
from editor.ui.files.exporting import Exporting
from editor.ui.files.file_commands import FileCommands
from editor.ui.files.safekeeping import Safekeeping
from editor.ui.gallery.batches import Batches
from editor.ui.gallery.screen import GalleryScreen
from editor.ui.generations.screen import GenerationsScreen
from editor.ui.kit.commands import Commands
from editor.ui.play.packs import pack_commands
from editor.ui.play.screen import PlayScreen
from editor.ui.results.screen import ResultsScreen
from editor.ui.solve.screen import SolveScreen
from editor.ui.teach.authoring import Authoring
from editor.ui.teach.card import LessonCard
from editor.ui.teach.lessons import Teaching
from editor.ui.teach.presentation import Presentation
from editor.ui.window.appearance import Appearance
from editor.ui.window.general_commands import general_commands
from editor.workspace.editing.recovery import Recovery

MODES: tuple[type[Screen], ...] = (
    EditScreen,
    SolveScreen,
    PlayScreen,
    GalleryScreen,
    ResultsScreen,
    GenerationsScreen,
)
"""Each gets a button, and keys by its place."""


class Features:
    def __init__(self, context: Context, commands: Commands, recovery: Recovery) -> None:
        self.screens = {mode.name: mode(context) for mode in MODES}
        self.files = FileCommands(context)
        self.safekeeping = Safekeeping(context, recovery)
        self.appearance = Appearance(context)
        self.teaching = Teaching(context)
        self.presentation = Presentation(context, self.teaching)
        self.lesson_card = LessonCard(context, self.teaching)
        commands.add(general_commands(context, commands, lambda mode: self.screens[mode].offered))
        commands.add(self.files.commands())
        commands.add(Exporting(context).commands())
        commands.add(Batches(context).commands())
        commands.add(pack_commands(context))
        commands.add(self.appearance.commands())
        commands.add(self.teaching.commands())
        authoring = Authoring(context, self.teaching, lambda: self.screens[context.shell.mode])
        commands.add(authoring.commands())
        for screen in self.screens.values():
            commands.add(screen.commands())
