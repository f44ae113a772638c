"""Starts our own server on loopback, and talks to it as a player's browser does."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from editor.features.playtests.live.invitation import Invitation


@contextmanager
def hosting(pack, folder="class", port=0, **options):
    invitation = Invitation(pack, "127.0.0.1", port, Path(folder), **options)
    try:
        while invitation.running and not invitation.url:
            invitation.poll(0.1)
        assert invitation.url, invitation.problem
        yield invitation
    finally:
        invitation.stop()


def request(url, body=None, method=None, path=None):
    """Returns the status and the text. A body that isn't bytes is sent as JSON."""
    parts = urlsplit(url)
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    with closing(HTTPConnection(parts.netloc, timeout=30)) as connection:
        connection.request(method or ("GET" if body is None else "POST"), path or parts.path, data)
        response = connection.getresponse()
        return response.status, response.read().decode()


def message(player, *attempts, name=""):
    """Each attempt is an id, a level's index and moves, and perhaps an outcome."""
    listed = [
        {"id": key, "level": level, "moves": moves, "seconds": 1, "outcome": (*rest, "playing")[0]}
        for key, level, moves, *rest in attempts
    ]
    return {"player": player, "name": name, "attempts": listed}
