"""Keeps an invitation's address and levels in its results folder, so that it can be resumed."""

import ipaddress
import json
import os
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from editor.features.playtests.results_files import RECORD_NAME
from editor.formats import files, pack
from editor.formats.atomic import write_atomically
from editor.formats.loaded import Pack
from editor.formats.reading import read_bytes
from editor.game.errors import InputError

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class InvitationRecord:
    pack: Pack
    address: str
    """The server listened on this address."""
    port: int
    secret: str


def edition(served: Pack) -> int:
    """Returns a checksum of the levels in order, since a page names a level by its place."""
    return zlib.crc32(json.dumps([level.grid.digit_rows() for level in served.levels]).encode())


def write_record(folder: Path, record: InvitationRecord) -> None:
    """Raises OSError."""
    data = {
        "format_version": FORMAT_VERSION,
        "address": record.address,
        "port": record.port,
        "secret": record.secret,
        "pack": pack.write(record.pack).decode(),
    }
    write_atomically(folder / RECORD_NAME, json.dumps(data, indent=2).encode())


def read_record(folder: Path) -> InvitationRecord | None:
    """Returns None if no class has played into the folder. Raises InputError."""
    if not os.path.lexists(path := folder / RECORD_NAME):
        return None
    try:
        data = json.loads(files.raw_bytes(path))
        served, port, secret = read_bytes(data["pack"].encode()).pack, data["port"], data["secret"]
        if served and type(port) is int and 0 < port < 2**16 and re.fullmatch("[a-z0-9]+", secret):
            return InvitationRecord(
                served, str(ipaddress.ip_address(data["address"])), port, secret
            )
    except (InputError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass
    raise InputError(f"{path} can't be read; delete it to invite the class at a new address")
