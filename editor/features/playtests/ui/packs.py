"""Provides the menu commands that play a pack, export its page and take in its results."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from editor.features.playtests.campaign import Campaign, pack_title, read_for_play
from editor.features.playtests.formats import page
from editor.features.playtests.results_log import usual_results_file
from editor.features.playtests.ui.pasting import paste_command
from editor.formats.gathering import SourcedLevel
from editor.game.errors import InputError
from editor.game.words import counted
from editor.resources import resource_folder
from editor.ui.common.context import Context
from editor.ui.common.exporter import Exporter
from editor.ui.common.file_dialogs import FileOrFolderDialog
from editor.ui.kit.commands import Command
from editor.ui.kit.message import Choice, MessageDialog, sentence
from editor.workspace.jobs.worker import Task


def pack_commands(context: Context) -> list[Command]:
    def play(title: str, levels: Sequence[SourcedLevel]) -> None:
        from editor.features.playtests.ui.pack_game import PackGame  # Its sounds need NumPy.

        path = usual_results_file(title, "")
        try:
            campaign = Campaign(title, levels, path, "")
        except InputError as error:
            advice = "minidungeons play PACK --results FILE keeps them somewhere else."
            context.shell.show(MessageDialog("Can't play the pack", f"{path}: {error}.\n{advice}"))
            return

        def rescue() -> None:
            told = sentence(campaign.log.rescue())
            context.shell.show(MessageDialog("Can't write the results", told))

        job = context.scheduler.new_job()
        context.shell.show(PackGame(campaign, context.settings, job, rescue))

    def play_path(path: Path) -> None:
        levels, warnings = read_for_play(str(path))
        begin = partial(play, pack_title(path, levels), levels)
        if warnings:
            text = "\n".join(map(sentence, warnings))
            choices = [Choice("Cancel"), Choice("Play", begin)]
            context.shell.show(MessageDialog("Not every level can be played", text, choices))
        else:
            begin()

    def ask() -> None:
        context.shell.show(
            FileOrFolderDialog("Play a pack", "Play", context.session.folder, play_path)
        )

    def play_shipped() -> None:
        levels = read_for_play(str(resource_folder("levels")))[0]
        play("The level pack", [each for each in levels if re.match(r"\d", Path(each.file).name)])

    def export_page() -> None:
        pack = context.navigator.pack_on_show()
        way_back = ". Paste the codes that its players send you."
        holds = counted(len(pack.levels), "level")
        if unplayable := sum(not level.grid.has_one_player for level in pack.levels):
            holds += f" ({unplayable} unplayable, without exactly one player)"
        Exporter(context, holds).make(Task(page.write, (pack,)), ".html", pack.name, way_back)

    return [
        Command("export.html", f"{page.FORMAT.title} (.html)…", export_page),
        Command("pack.play", "Play a pack…", ask),
        Command("pack.shipped", "Play the level pack", play_shipped),
        paste_command(context),
    ]
