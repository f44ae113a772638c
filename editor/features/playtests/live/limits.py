"""Sets what the players of one invitation may send, and how fast."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus


@dataclass(frozen=True, slots=True)
class Limits:
    players: int = 300
    request_bytes: int = 64_000
    attempts_a_request: int = 100
    moves_an_attempt: int = 20_000
    attempts_a_player: int = 2_000
    moves_a_player: int = 300_000
    requests_a_second: float = 5
    """Each player may send this many. The page sends at most four."""
    requests_a_second_by_address: float = 600
    """A whole class can be behind one router, and so have one address."""


class Refusal(Exception):
    """Says why a request isn't taken, in a sentence that the page shows to the player."""

    def __init__(self, status: HTTPStatus, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


class RateLimit:
    """Keeps a token bucket for each sender. A bucket holds four seconds' worth."""

    _SECONDS = 4
    _MOST_SENDERS = 10_000

    def __init__(self, rate: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._full_at: dict[str, float] = {}

    def spend(self, sender: str, cost: float = 1) -> None:
        now = self._clock()
        full_at = max(now, self._full_at.get(sender, now)) + cost / self._rate
        if full_at > now + self._SECONDS:
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, "Too many requests. Wait a few seconds.")
        if len(self._full_at) >= self._MOST_SENDERS:
            self._full_at = {key: at for key, at in self._full_at.items() if at > now}
        self._full_at[sender] = full_at
