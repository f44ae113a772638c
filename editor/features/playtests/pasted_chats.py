"""Keeps the codes of a pasted chat as results files. The talk around them isn't stored."""

import hashlib
from pathlib import Path

from editor.features.playtests.formats import results
from editor.features.playtests.formats.results_code import Chat
from editor.formats import files
from editor.game.errors import InputError
from editor.workspace.storage.folders import results_folder


def save_codes(chat: Chat) -> list[Path]:
    """Names each file by its contents, so that a second paste adds none. Raises InputError."""
    folder, paths = results_folder() / "pasted", []
    try:
        files.make_folder(folder)
        for data in dict.fromkeys(results.write(found) for _, found in chat.codes):
            paths.append(folder / f"code {hashlib.sha256(data).hexdigest()[:10]}.json")
            files.write(paths[-1], data)
    except InputError as error:
        raise InputError(f"the results can't be kept in {folder}: {error}") from None
    return paths
