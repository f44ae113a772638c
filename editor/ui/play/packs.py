"""Playing a pack from the editor's menus."""

import re
from collections.abc import Sequence
from pathlib import Path

from editor.formats.gathering import SourcedLevel
from editor.game.errors import InputError
from editor.resources import resource_folder
from editor.ui.common.context import Context
from editor.ui.common.file_dialogs import FileOrFolderDialog
from editor.ui.kit.commands import Command
from editor.ui.kit.message import MessageDialog, sentence
from editor.ui.play.pack_game import PackGame
from editor.workspace.campaign import Campaign, pack_title, playable_levels, usual_results_file


def pack_commands(context: Context) -> list[Command]:
    def play(title: str, levels: Sequence[SourcedLevel]) -> None:
        campaign = Campaign(title, levels, usual_results_file(title, ""), "")
        context.shell.show(PackGame(campaign, context.settings, context.scheduler.new_job()))

    def play_path(path: Path) -> None:
        levels = playable_levels(str(path))
        play(pack_title(path, levels), levels)

    def ask() -> None:
        context.shell.show(
            FileOrFolderDialog("Play a pack", "Play", context.session.folder, play_path)
        )

    def play_shipped() -> None:
        levels = playable_levels(str(resource_folder("levels")))
        try:
            play(
                "The level pack", [each for each in levels if re.match(r"\d", Path(each.file).name)]
            )
        except InputError as error:
            context.shell.show(MessageDialog("Can't play the pack", sentence(error)))

    return [
        Command("pack.play", "Play a pack…", ask),
        Command("pack.shipped", "Play the level pack", play_shipped),
    ]
