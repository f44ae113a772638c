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
from editor.features.playtests.live.roster import PlayerRoster
from editor.features.playtests.live.site import Site, live_page
from editor.formats.atomic import cause
from editor.formats.loaded import Pack
from editor.processes import Channel

USUAL_PORT = 8642
"""A browser keeps progress by address and port, so the port stays the same when it can."""
_CONNECTIONS = 450  # On Windows, `select` watches at most 512.


def _listen(address: Address, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    if port is None:
        with contextlib.suppress(OSError):
            return _listen(address, USUAL_PORT)
    return socket.create_server((str(address), port or 0), family=family, backlog=1024)


def _why_not(error: OSError, address: Address, port: int | None) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"port {port} is in use by another program"
    if error.errno == errno.EADDRNOTAVAIL:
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
    port: int | None,
    secret: str,
    limits: Limits,
) -> None:
    """Sends the parent its port, then each changed file. Any text that it sends is a problem."""
    try:
        listener = _listen(address, port)
    except OSError as error:
        parent.send(_why_not(error, address, port))
        return
    _allow_open_files()
    logging.getLogger("waitress").setLevel(logging.ERROR)  # It warns whenever requests queue.
    parent.send(listener.getsockname()[1])
    site = Site(
        secret, live_page(pack, limits), PlayerRoster(pack, folder, limits), limits, parent.send
    )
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
