"""Takes the results out of a pasted chat, in whichever mode it is pasted."""

from editor.features.playtests.formats.results_code import read_chat
from editor.features.playtests.pasted_chats import save_codes
from editor.features.playtests.ui.state import ResultsState
from editor.game.errors import InputError
from editor.game.words import counted
from editor.ui.common.context import Context
from editor.ui.kit.clipboard import clipboard
from editor.ui.kit.commands import Command
from editor.ui.kit.message import MessageDialog, sentence

_MOST_NAMED = 10


def paste_command(context: Context) -> Command:
    def paste() -> None:
        if not paste_results(context, clipboard.get()):
            context.shell.notify("The clipboard holds no results code. A code starts with MDR1.")

    return Command("paste.results", "Paste results from a chat", paste, ("Ctrl+V",))


def paste_results(context: Context, text: str) -> bool:
    """Saves the results codes in pasted text, and shows them.

    Returns False if the text holds no code.
    """
    chat, shell = read_chat(text), context.shell
    try:
        for path in save_codes(chat) if chat.codes else ():
            context.shared(ResultsState).loader.add(path, shell.mode)
            shell.switch("results")
    except InputError as error:
        shell.show(MessageDialog("Can't paste the results", sentence(error)))
        return True
    if count := len(chat.problems):
        lines = [sentence(problem) for problem in chat.problems[:_MOST_NAMED]]
        lines += [f"There are {count - _MOST_NAMED} more."] if count > _MOST_NAMED else []
        advice = "Ask for it again." if count == 1 else "Ask for them again."
        lines += ["", advice + (" The other codes count." if chat.codes else "")]
        shell.show(MessageDialog(f"Can't read {counted(count, 'code')}", "\n".join(lines)))
    return bool(chat.codes or chat.problems)
