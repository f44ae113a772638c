"""Answers the players' browsers. One path serves the page and takes attempts, and no other does."""

import gzip
import hmac
import json
import secrets
from collections.abc import Callable, Iterator
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIEnvironment

from editor.features.playtests.attempt_merging import ResultsFile
from editor.features.playtests.formats import page
from editor.features.playtests.live.limits import Limits, RateLimit, Refusal
from editor.features.playtests.live.record import edition
from editor.features.playtests.live.roster import PlayerRoster
from editor.formats.loaded import Pack

_SECONDS_FOR_PAR = 5  # The class is waiting.
_COST_OF_THE_PAGE = 4
_HEADERS = [
    ("Cache-Control", "no-store"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
]
_TEXT = [("Content-Type", "text/plain; charset=utf-8")]
_HTML = [("Content-Type", "text/html; charset=utf-8")]
Response = tuple[HTTPStatus, list[tuple[str, str]], bytes]


def live_page(pack: Pack, limits: Limits) -> bytes:
    """Returns the game page that the host serves."""
    told = {"attemptsARequest": limits.attempts_a_request, "moves": limits.moves_an_attempt}
    told["edition"] = edition(pack)
    return page.write(pack, live_limits=told, seconds=_SECONDS_FOR_PAR)


class Site:
    """Serves the game page and receives players' attempts, as a WSGI application.

    It must be called from one thread at a time.
    """

    def __init__(
        self,
        secret: str,
        pack: Pack,
        roster: PlayerRoster,
        limits: Limits,
        report: Callable[[ResultsFile | str], None],
    ) -> None:
        """Serves the pack's page at the secret path.

        `report` gets each changed file, and each refusal that the host should hear of.
        """
        self._path, self._roster, self._report = f"/{secret}".encode(), roster, report
        self._html, self._edition = live_page(pack, limits), str(edition(pack))
        self._zipped = gzip.compress(self._html)
        self._rate = RateLimit(limits.requests_a_second_by_address)
        self._run = secrets.token_hex(4)
        """A page sends everything again when this changes."""

    def __call__(self, request: WSGIEnvironment, start: StartResponse) -> Iterator[bytes]:
        try:
            status, headers, body = self._answer(request)
        except Refusal as refusal:
            status, headers, body = refusal.status, _TEXT, str(refusal).encode()
            if status in (HTTPStatus.FORBIDDEN, HTTPStatus.INSUFFICIENT_STORAGE):
                self._report(str(refusal))
        # Without a Content-Length the server closes the connection, which frees it for the next.
        start(f"{status.value} {status.phrase}", [*headers, *_HEADERS])
        yield b"" if request["REQUEST_METHOD"] == "HEAD" else body

    def _answer(self, request: WSGIEnvironment) -> Response:
        method, sender = request["REQUEST_METHOD"], request["REMOTE_ADDR"]
        self._rate.spend(sender, _COST_OF_THE_PAGE if method == "GET" else 1)
        # People type the address from a projector, and a phone may capitalise it.
        path = request["PATH_INFO"].lower().removesuffix("/").encode()
        if not hmac.compare_digest(path, self._path):
            raise Refusal(HTTPStatus.NOT_FOUND, "No game is at this address. Check its last part.")
        if method in ("GET", "HEAD"):
            if "gzip" in request.get("HTTP_ACCEPT_ENCODING", ""):
                return HTTPStatus.OK, [*_HTML, ("Content-Encoding", "gzip")], self._zipped
            return HTTPStatus.OK, _HTML, self._html
        if method != "POST":
            allowed = [*_TEXT, ("Allow", "GET, HEAD, POST")]
            return HTTPStatus.METHOD_NOT_ALLOWED, allowed, b"This address only takes attempts."
        if request.get("HTTP_EDITION", self._edition) != self._edition:
            raise Refusal(HTTPStatus.CONFLICT, "The host has other levels now: reload this page.")
        try:
            message = json.loads(request["wsgi.input"].read())
        except (ValueError, RecursionError):
            raise Refusal(HTTPStatus.BAD_REQUEST, "The request is not JSON.") from None
        if changed := self._roster.take(message):
            self._report(changed)
        return HTTPStatus.OK, [*_TEXT, ("Host-Run", self._run)], b"kept"
