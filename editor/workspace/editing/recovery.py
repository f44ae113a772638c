"""Stores unsaved work where the next start will find it.

Each running editor writes one file, and holds a lock beside it until it exits. A file whose
lock can be taken was therefore left by an editor that crashed.

A thread writes and flushes the file, since a disk can take seconds. Only one write is ever in
flight, and whatever comes next waits for it, so older work never lands on top of newer.
"""

import contextlib
import json
import secrets
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

from editor.formats import level_file
from editor.formats.atomic import cause, write_atomically
from editor.formats.gathering import SourcedLevel
from editor.formats.loaded import Pack, check_count
from editor.game.level import Level
from editor.workspace.editing.document import Document
from editor.workspace.editing.older_recovery import packs_of_format_1
from editor.workspace.editing.pack_document import PackDocument
from editor.workspace.editing.session import AnyTab

if TYPE_CHECKING:
    from filelock import BaseFileLock

FORMAT_VERSION = 2
_NOTHING: object = [], ()


def _lock(path: Path) -> "BaseFileLock":
    """Takes the file's lock. Raises OSError if another process holds it."""
    from filelock import FileLock  # It is slow to import, and most starts don't need it.

    lock = FileLock(path.with_suffix(".lock"), timeout=0)
    lock.acquire()
    return lock


def _remove(path: Path, lock: "BaseFileLock") -> None:
    with contextlib.suppress(OSError):
        path.unlink(missing_ok=True)
        lock.release()
        path.with_suffix(".lock").unlink(missing_ok=True)


@dataclass(slots=True)
class Leftovers:
    """Holds the unsaved work that crashed editors left behind."""

    documents: list[AnyTab] = field(default_factory=list)
    batch: list[SourcedLevel] = field(default_factory=list)
    unreadable: list[Path] = field(default_factory=list)
    """These recovery files couldn't be read, and stay on disk."""


class Recovery:
    def __init__(self, folder: Path) -> None:
        self._path = folder / f"{secrets.token_hex(8)}.json"
        self._own_lock: BaseFileLock | None = None
        self._claimed: dict[Path, BaseFileLock] = {}
        self._written: object = _NOTHING
        self._batch: tuple[tuple[SourcedLevel, ...], str] = (), "[]"
        """This caches the batch's JSON, which is too slow to build for every edit."""
        self._writer: Thread | None = None
        self.problem = ""

    @property
    def writing(self) -> bool:
        return bool(self._writer and self._writer.is_alive())

    def wait(self) -> bool:
        """Waits for the write in flight. Returns whether the work last given is all on disk."""
        if self._writer:
            self._writer.join()
        return not self.problem

    def write(self, documents: list[AnyTab], batch: tuple[SourcedLevel, ...] = ()) -> None:
        """Starts to write the unsaved work if it has changed. It blocks only while `writing`."""
        self.wait()
        unsaved = {each: work for each in documents if (work := each.to_recover)}
        compared = [
            (work, each.path, each.digest, isinstance(each, Document) and each.variant_assumed)
            for each, work in unsaved.items()
        ]
        state = compared, batch
        if state == self._written:
            self.problem = ""
            return
        if batch != self._batch[0]:
            self._batch = batch, json.dumps(list(map(_batch_data, batch)))
        tabs = [_tab_data(document, work) for document, work in unsaved.items()]
        data = {"format_version": FORMAT_VERSION, "tabs": tabs}
        # The batch's cached JSON goes in before the closing brace.
        text = f'{json.dumps(data)[:-1]}, "batch": {self._batch[1]}}}'
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._own_lock = self._own_lock or _lock(self._path)  # A lock belongs to its thread.
        except OSError as error:
            self._report(error)
        else:
            self._writer = Thread(target=self._store, args=(text, state), name="recovery")
            self._writer.start()

    def _store(self, text: str, state: object) -> None:
        try:
            write_atomically(self._path, text.encode())
        except OSError as error:
            self._report(error)
        else:
            self._written, self.problem = state, ""

    def _report(self, error: OSError) -> None:
        self.problem = f"Unsaved work can't be kept for recovery: {cause(error)}"

    def discard(self) -> None:
        """Deletes the recovery file, once the user has saved or discarded every level."""
        self.wait()
        if self._own_lock:
            _remove(self._path, self._own_lock)
        self._own_lock, self._written = None, _NOTHING

    def claim(self) -> Leftovers:
        left = Leftovers()
        for path in sorted(self._path.parent.glob("*.json")):
            try:
                lock = _lock(path)
            except OSError:
                continue
            try:
                data = json.loads(path.read_bytes())
                level_file.check_version(data["format_version"], FORMAT_VERSION)
                documents = [_document(tab) for tab in data["tabs"] if not tab.get("slot")]
                batch = list(map(_batch_level, data.get("batch", [])))
                packs, batch = packs_of_format_1(data, batch)
                left.batch += batch
                left.documents += documents + packs
                self._claimed[path] = lock
            except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
                left.unreadable.append(path)
                lock.release()
        return left

    def drop_claimed(self) -> None:
        for path, lock in self._claimed.items():
            _remove(path, lock)
        self._claimed = {}


def _tab_data(document: AnyTab, work: Level | Pack) -> dict[str, Any]:
    data: dict[str, Any] = {
        "path": str(document.path) if document.path else None,
        "source": str(document.source) if document.source else None,
        "digest": document.digest,
    }
    if isinstance(work, Level):
        assumed = isinstance(document, Document) and document.variant_assumed
        return data | {"level": level_file.to_data(work), "variant_assumed": assumed}
    levels = list(map(_level_data, work.levels))
    pack = {"name": work.name, "foreign": work.foreign, "assumed": sorted(work.assumed)}
    return data | {"pack": pack | {"levels": levels}, "index": document.index}


_level_data = lru_cache(maxsize=4096)(level_file.to_data)
"""An edit changes one level of a pack, so the others needn't be converted again."""


def _document(tab: dict[str, Any]) -> AnyTab:
    path, source = (Path(tab[key]) if tab[key] else None for key in ("path", "source"))
    document: AnyTab
    if stored := tab.get("pack"):
        levels = tuple(level_file.from_data(each).level for each in stored["levels"])
        check_count(len(levels))
        foreign = json.dumps(dict(json.loads(stored["foreign"])))
        pack = Pack(levels, str(stored["name"]), foreign, frozenset(stored["assumed"]))
        document = PackDocument(pack, path, source, tab["digest"])
        document.go_to(int(tab["index"]))
    else:
        level, assumed = level_file.from_data(tab["level"]).level, tab.get("variant_assumed")
        document = Document(level, path, source, assumed is True, tab["digest"])
    document.mark_unsaved()
    return document


def _batch_data(found: SourcedLevel) -> dict[str, Any]:
    level = level_file.to_data(found.level)
    return {"level": level, "remark": found.remark, "variant_assumed": found.variant_assumed}


def _batch_level(data: dict[str, Any]) -> SourcedLevel:
    level, assumed = level_file.from_data(data["level"]).level, data["variant_assumed"] is True
    return SourcedLevel(level, variant_assumed=assumed, remark=str(data["remark"]))
