"""Unsaved work, kept where the next start will find it.

Each running copy writes one file, and holds a lock beside it for as long as it lives. A file
whose lock can be taken was therefore left by a copy that died.
"""

import contextlib
import json
import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Any

from editor.formats import own
from editor.formats.atomic import cause, write_atomically
from editor.game.level import Level
from editor.workspace.document import Document

if TYPE_CHECKING:
    from filelock import BaseFileLock

FORMAT_VERSION = 1
_SECONDS_BETWEEN_WRITES = 0.75


def _lock(path: Path) -> "BaseFileLock":
    """Raises OSError if another process has it."""
    from filelock import FileLock  # Slow to import, and most starts don't need it.

    lock = FileLock(path.with_suffix(".lock"), timeout=0)
    lock.acquire()
    return lock


def _remove(path: Path, lock: "BaseFileLock") -> None:
    with contextlib.suppress(OSError):
        path.unlink(missing_ok=True)
        lock.release()
        path.with_suffix(".lock").unlink(missing_ok=True)


class Recovery:
    def __init__(self, folder: Path) -> None:
        self._path = folder / f"{secrets.token_hex(8)}.json"
        self._own_lock: BaseFileLock | None = None
        self._claimed: dict[Path, BaseFileLock] = {}
        self._written: list[tuple[Level, Path | None]] = []
        self._wait = 0.0
        self.problem = ""

    def update(self, elapsed: float, documents: list[Document]) -> None:
        self._wait -= elapsed
        if self._wait <= 0:
            self._wait = _SECONDS_BETWEEN_WRITES
            self.write(documents)

    def write(self, documents: list[Document]) -> bool:
        """Returns whether all unsaved work is now on disk."""
        unsaved = [each for each in documents if each.modified or each.draft]
        state = [(each.shown, each.path) for each in unsaved]
        if state == self._written:
            return True
        data = {"format_version": FORMAT_VERSION, "tabs": list(map(_tab_data, unsaved))}
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._own_lock = self._own_lock or _lock(self._path)
            write_atomically(self._path, json.dumps(data).encode(), flush=False)
        except OSError as error:
            self.problem = f"Unsaved work can't be kept for recovery: {cause(error)}"
            return False
        self._written, self.problem = state, ""
        return True

    def discard(self) -> None:
        """After a quit in which the user has answered for every unsaved level."""
        if self._own_lock:
            _remove(self._path, self._own_lock)
        self._own_lock, self._written = None, []

    def claim(self) -> tuple[list[Document], list[Path]]:
        """The tabs that dead copies left, and the files that can't be read. Those are kept."""
        documents: list[Document] = []
        unreadable = []
        for path in sorted(self._path.parent.glob("*.json")):
            try:
                lock = _lock(path)
            except OSError:
                continue
            try:
                data = json.loads(path.read_bytes())
                own.check_version(data["format_version"], FORMAT_VERSION)
                documents += list(map(_document, data["tabs"]))
                self._claimed[path] = lock
            except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
                unreadable.append(path)
                lock.release()
        return documents, unreadable

    def drop_claimed(self) -> None:
        for path, lock in self._claimed.items():
            _remove(path, lock)
        self._claimed = {}


def _tab_data(document: Document) -> dict[str, Any]:
    return {
        "level": own.to_data(document.shown),
        "path": str(document.path) if document.path else None,
        "source": str(document.source) if document.source else None,
        "digest": document.digest,
    }


def _document(tab: dict[str, Any]) -> Document:
    path, source = (Path(tab[key]) if tab[key] else None for key in ("path", "source"))
    document = Document(own.from_data(tab["level"]).level, path, source, digest=tab["digest"])
    document.mark_unsaved()
    return document
