"""Holds a position on a timeline that can be played, stepped and scrubbed."""

from collections.abc import Sequence

SEARCH_SPEEDS = (2, 5, 20, 60, 200, 500, 1000, 5000)


class Playback:
    def __init__(self, speeds: Sequence[int], speed: int) -> None:
        self._speeds = speeds
        self.speed = speed
        """The speed is in steps a second."""
        self.length = 0
        self.position = 0.0
        self.playing = False
        self.played_out = False
        """If true, it reached the end by playing, and nobody has moved it since."""

    @property
    def index(self) -> int:
        """Returns the last completed step."""
        return int(self.position)

    def load(self, length: int, playing: bool = False) -> None:
        self.length, self.position, self.playing = length, 0.0, playing and length > 0
        self.played_out = False

    def resize(self, length: int) -> None:
        """Changes the length, and keeps the position if it still fits."""
        self.length, self.position = length, min(self.position, length)

    def fit_into(self, seconds: float, steps: int) -> None:
        """Chooses the slowest speed that plays these steps within this time."""
        enough = (speed for speed in self._speeds if speed * seconds >= steps)
        self.speed = next(enough, self._speeds[-1])

    def update(self, elapsed: float) -> None:
        if self.playing:
            self.position = min(self.length, self.position + elapsed * self.speed)
            self.playing = self.position < self.length
            self.played_out = not self.playing

    def toggle(self) -> None:
        if self.playing:
            self.seek(round(self.position))
        else:
            self.position = self.position if self.position < self.length else 0.0
            self.playing = self.length > 0

    def seek(self, index: int) -> None:
        self.position, self.playing = float(max(0, min(self.length, index))), False
        self.played_out = False

    def step(self, count: int) -> None:
        self.seek(self.index + count)

    def change_speed(self, steps: int) -> None:
        index = self._speeds.index(self.speed) + steps
        self.speed = self._speeds[max(0, min(len(self._speeds) - 1, index))]
