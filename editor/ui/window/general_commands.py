"""Lists the commands that belong to no one mode, apart from those about files."""

from functools import partial

from editor.ui.common.context import Context
from editor.ui.kit.commands import Command, Commands
from editor.ui.kit.finder import FinderDialog
from editor.ui.window.help import HelpDialog, about_dialog

_PRESENT_KEY = 5
"""F5 starts a presentation, so only the modes before the fifth get a function key."""


def general_commands(context: Context, commands: Commands) -> list[Command]:
    shell, board, session = context.shell, context.board, context.session

    def offered(mode: str) -> bool:
        return all(plugin.offers(mode) for plugin in context.plugins)

    def in_mode(mode: str) -> bool:
        return shell.mode == mode

    def cycle(step: int) -> None:
        session.cycle(step)
        context.navigator.show_tab(session.document)

    def run_found(command: Command) -> None:
        def run() -> None:
            if commands.available(command):
                commands.run(command)
            else:
                shell.notify(f"“{command.title.rstrip('…')}” can't be used just now.")

        context.navigator.enter(command.mode or shell.mode)
        shell.defer(run)

    modes = [
        Command(
            f"mode.{mode}",
            mode.title(),
            partial(context.navigator.enter, mode),
            (f"F{number}", f"Ctrl+{number}") if number < _PRESENT_KEY else (f"Ctrl+{number}",),
            enabled=partial(offered, mode),
            checked=partial(in_mode, mode),
            while_typing=True,
        )
        for number, mode in enumerate(shell.modes, 1)
    ]
    viewing = partial(Command, repeats=True, during_gesture=True, enabled=lambda: board.shown)
    return [
        *modes,
        Command(
            "back",
            "Back to editing",
            shell.back_out,
            ("Esc",),
            enabled=lambda: shell.mode != "edit" or shell.presenting,
        ),
        viewing(
            "zoom.in", "Zoom in", partial(board.zoom, 1), ("+", "=", "Ctrl++", "Ctrl+="), "plus"
        ),
        viewing("zoom.out", "Zoom out", partial(board.zoom, -1), ("-", "Ctrl+-"), "minus"),
        viewing("zoom.fit", "Fit the level", lambda: board.camera.fit(), ("Ctrl+0",), "fit"),
        Command("tab.next", "Next tab", partial(cycle, 1), ("Ctrl+Tab", "Ctrl+PageDown")),
        Command(
            "tab.previous",
            "Previous tab",
            partial(cycle, -1),
            ("Ctrl+Shift+Tab", "Ctrl+PageUp"),
        ),
        Command(
            "find",
            "Find a command…",
            lambda: shell.show(FinderDialog(commands, run_found)),
            ("Ctrl+K",),
            while_typing=True,
        ),
        Command("help", "Keys and mouse", lambda: shell.show(HelpDialog(commands)), ("?",)),
        Command("about", "About", lambda: shell.show(about_dialog())),
    ]
