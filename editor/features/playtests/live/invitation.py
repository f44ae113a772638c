"""Starts, follows and stops the server that a class plays on."""

import os
import secrets
import tempfile
from datetime import datetime
from itertools import count
from pathlib import Path

from editor.features.playtests.attempt_merging import ResultsFile
from editor.features.playtests.live.addresses import listening_and_shown, network_of
from editor.features.playtests.live.limits import Limits
from editor.features.playtests.live.record import read_record
from editor.formats import files
from editor.formats.atomic import cause
from editor.formats.loaded import Pack
from editor.game.errors import InputError
from editor.game.words import file_stem
from editor.processes import Child, ProcessEnded
from editor.workspace.storage.folders import results_folder

_SECRET_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # None of these is mistaken for another.
_SECRET_LENGTH = 10
_USUAL_LIMITS = Limits()
_USUAL_PORT = 8642
"""A browser keeps progress by address and port, so the port stays the same when it can."""


class Invitation:
    """Serves the pack from its construction until `stop`. Call `poll` in every frame."""

    def __init__(
        self,
        pack: Pack,
        address: str | None = None,
        port: int | None = None,
        folder: Path | None = None,
        limits: Limits = _USUAL_LIMITS,
    ) -> None:
        """Starts a server for the pack, and doesn't wait for it.

        Raises InputError if the pack, the address or the folder is unusable.

        A folder that a class has played into resumes that invitation, at its address and port
        unless others are given. The defaults are otherwise the only adapter, the usual port or
        else a free one, and a new folder among the user's results.
        """
        if not any(level.grid.has_one_player for level in pack.levels):
            raise InputError("there is no level with exactly one player")
        self.pack, self.folder = pack, (folder or _new_folder(pack)).absolute()
        self.resumed = earlier = read_record(self.folder)
        self._listening, self._shown = listening_and_shown(
            address or (earlier.address if earlier else None)
        )
        self.network = network_of(self._shown)
        _check_writable(self.folder)
        self.has_moved = False
        """If true, it was resumed at another address, which open pages don't know."""
        self.returning: dict[Path, ResultsFile] = {}
        """These players had joined before it was resumed."""
        self.url = ""
        """Players open this address. It is empty until the server listens."""
        self.players: dict[Path, ResultsFile] = {}
        """Everyone who has joined has a file, even before their first attempt."""
        self.problem = ""
        """This says why the server ended or, while it runs, why it last turned a player away."""
        self.running = True
        self._secret = earlier.secret if earlier else _new_secret()
        ports = _ports_to_try(port, earlier.port if earlier else None)
        arguments = pack, self.folder, self._listening, ports, self._secret, earlier, limits
        self._server = Child("editor.features.playtests.live.server", *arguments)

    def poll(self, seconds: float = 0) -> list[ResultsFile]:
        """Returns the files that have changed since the last call, which are on disk already."""
        changed: dict[Path, ResultsFile] = {}
        while self._server.wait(seconds):
            seconds = 0
            try:
                message = self._server.receive()
            except ProcessEnded:
                if self.running and (self.url or not self.problem):
                    self.problem = "the server ended unexpectedly"
                self.stop()
                break
            if isinstance(message, int):
                host = f"[{self._shown}]" if self._shown.version == 6 else self._shown
                self.url = f"http://{host}:{message}/{self._secret}"
                self.returning = self.players | changed
                if earlier := self.resumed:
                    now = str(self._listening), message
                    self.has_moved = now != (earlier.address, earlier.port)
            elif isinstance(message, str):
                self.problem = message
            else:
                changed[message.path] = message
        self.players |= changed
        return list(changed.values())

    def stop(self) -> None:
        """Closes the port at once. One more `poll` returns what arrived just before."""
        if self.running:
            self.running = False
            self._server.close()


def _new_secret() -> str:
    return "".join(secrets.choice(_SECRET_LETTERS) for _ in range(_SECRET_LENGTH))


def _new_folder(pack: Pack) -> Path:
    name = f"{file_stem(pack.name or 'class')} {datetime.now():%Y-%m-%d %H.%M.%S}"
    folders = (results_folder() / (f"{name} ({n})" if n > 1 else name) for n in count(1))
    return next(folder for folder in folders if not os.path.lexists(folder))


def _ports_to_try(asked: int | None, earlier: int | None) -> tuple[int, ...]:
    """Port 0 is any free one. A class that is resumed leaves its port only if asked to."""
    if asked is None:
        return (earlier,) if earlier else (_USUAL_PORT, 0)
    return (earlier, 0) if earlier and asked == 0 else (asked,)


def _check_writable(folder: Path) -> None:
    try:
        files.make_folder(folder)
        tempfile.TemporaryFile(dir=folder).close()
    except (InputError, OSError) as error:
        raise InputError(f"results can't be written in {folder}: {cause(error)}") from None
