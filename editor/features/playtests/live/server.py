"""Runs the web server, in a process of its own so that a busy class can't slow the window."""

import contextlib
import errno
import logging
import socket
import sys
from pathlib import Path

from waitress.server import create_server

from editor.features.playtests.live.addresses import Address
from editor.features.playtests.live.limits import Limits
from editor.features.playtests.live.record import InvitationRecord, write_record
from editor.features.playtests.live.roster import PlayerRoster
from editor.features.playtests.live.site import Site
from editor.formats.atomic import cause
from editor.formats.loaded import Pack
from editor.processes import Channel

_CONNECTIONS = 450  # On Windows, `select` watches at most 512.


def _listen(address: Address, ports: tuple[int, ...]) -> socket.socket:
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    if len(ports) > 1:
        with contextlib.suppress(OSError):
            return _listen(address, ports[:1])
    return socket.create_server((str(address), ports[-1]), family=family, backlog=1024)


def _why_not(error: OSError, address: Address, port: int, earlier: InvitationRecord | None) -> str:
    if error.errno == errno.EADDRINUSE:
        if earlier and earlier.port == port:
            return (
                f"port {port}, which this class's pages call, is in use by another program or "
                "host; close that and resume again, or invite at a new address"
            )
        return f"port {port} is in use by another program"
    if error.errno == errno.EADDRNOTAVAIL:
        if earlier and earlier.address == str(address):
            return (
                f"{address}, which this class's pages call, is no longer this computer's address; "
                "join that network again, or choose another address"
            )
        return f"{address} is not an address of this computer"
    return f"can't listen on {address}: {cause(error)}"


def _allow_open_files() -> None:
    """Raises the limit on open files, which starts at 256 on macOS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * _CONNECTIONS), hard))


def serve(
    parent: Channel,
    pack: Pack,
    folder: Path,
    address: Address,
    ports: tuple[int, ...],
    secret: str,
    earlier: InvitationRecord | None,
    limits: Limits,
) -> None:
    """Sends the parent the files that it resumes, its port, and then each changed file.

    Any text that it sends is a problem.
    """
    try:
        listener = _listen(address, ports)
    except OSError as error:
        parent.send(_why_not(error, address, ports[-1], earlier))
        return
    port, roster = listener.getsockname()[1], PlayerRoster(pack, folder, limits)
    try:
        write_record(folder, InvitationRecord(pack, str(address), port, secret))
    except OSError as error:
        parent.send(f"results can't be written in {folder}: {cause(error)}")
        return
    for file in roster.resume() if earlier else ():
        parent.send(file)
    _allow_open_files()
    logging.getLogger("waitress").setLevel(logging.ERROR)  # It warns whenever requests queue.
    parent.send(port)
    site = Site(secret, pack, roster, limits, parent.send)
    server = create_server(
        site,
        sockets=[listener],
        threads=1,
        ident="",
        connection_limit=_CONNECTIONS,
        channel_timeout=10,
        cleanup_interval=2,
        max_request_header_size=16_000,
        max_request_body_size=limits.request_bytes,
    )
    server.run()
