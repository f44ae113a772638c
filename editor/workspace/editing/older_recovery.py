"""Rebuilds packs from a recovery file of format 1.

That kept a pack's name and order as a draft over the gallery's batch, and each edited level as a
tab with a "slot" in its pack. They become one unsaved pack a file. An edited level replaces only
the very level that it was opened from. If that is not there, it is added, so both are kept.
"""

import hashlib
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from editor.formats import level_file
from editor.formats.gathering import SourcedLevel
from editor.formats.loaded import Pack
from editor.game.errors import InputError
from editor.game.level import Level
from editor.workspace.editing.pack_document import PackDocument
from editor.workspace.editing.session import open_file

_NO_FILES_DIGEST = "unknown"
"""No file matches this, so Save asks before it overwrites one."""


def packs_of_format_1(
    data: dict[str, Any], batch: list[SourcedLevel]
) -> tuple[list[PackDocument], list[SourcedLevel]]:
    """Returns the packs, and what is left of the batch."""
    edits: dict[Path, list[dict[str, Any]]] = {}
    for tab in data["tabs"]:
        if tab.get("slot"):
            edits.setdefault(Path(tab["source"]), []).append(tab)
    packs = []
    if draft := data.get("pack"):
        chosen = [range(len(batch))[index] for index in draft["chosen"]]
        if file := draft.get("file"):
            pack = _as_last_read(file, batch)
            _put_back(pack, edits.pop(Path(file["path"]), []), chosen, str(draft["name"]))
            batch = []
        else:
            pack = PackDocument(Pack(tuple(batch[i].level for i in chosen), str(draft["name"])))
            batch = [found for index, found in enumerate(batch) if index not in chosen]
        packs.append(pack)
    for path, tabs in edits.items():
        if on_disk := _pack_in(path):
            _put_back(on_disk, tabs, list(range(len(on_disk.documents))), on_disk.name)
        packs.append(on_disk or PackDocument(Pack(tuple(map(_level, tabs)), path.stem)))
    for pack in packs:
        pack.mark_unsaved()
    return packs, batch


def _level(tab: dict[str, Any]) -> Level:
    return level_file.from_data(tab["level"]).level


def _pack_in(path: Path) -> PackDocument | None:
    try:
        opened = open_file(path)
    except InputError:
        return None
    return opened if isinstance(opened, PackDocument) else None


def _as_last_read(file: dict[str, Any], batch: list[SourcedLevel]) -> PackDocument:
    path, levels = Path(file["path"]), tuple(found.level for found in batch)
    pack = Pack(levels, str(file["name"]), json.dumps(dict(file["foreign"])))
    if (on_disk := _pack_in(path)) and on_disk.own.pack == pack:
        return on_disk
    return PackDocument(pack, path if file["in_place"] is True else None, path, _NO_FILES_DIGEST)


def _put_back(pack: PackDocument, tabs: list[dict[str, Any]], order: list[int], name: str) -> None:
    """Applies the order, the name and the edited levels, as one step that can be undone."""
    levels = {index: pack.own.pack.levels[index] for index in order}
    unedited = {
        index: hashlib.blake2b(level_file.write(level), digest_size=10).hexdigest()
        for index, level in levels.items()
    }
    added = []
    for tab in tabs:
        was = tab["slot"]["index"]
        digest = tab["slot"]["marks"][was][2]
        places = [index for index, each in unedited.items() if each == digest]
        if was in places or len(places) == 1:
            index = was if was in places else places[0]
            levels[index] = _level(tab)
            del unedited[index]
        else:
            added.append(_level(tab))
    restored = (*levels.values(), *added) or pack.own.pack.levels
    pack.change_all(replace(pack.own.pack, levels=restored, name=name), "restore")
    if tabs:
        pack.go_to(restored.index(_level(tabs[-1])))
