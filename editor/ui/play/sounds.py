"""Synthesises short sound effects. They are silent if there is no sound device."""

import contextlib
import os
from functools import cache

import numpy as np
import pygame

_RATE, _VOLUME = 22050, 0.16
_NOTES: dict[str, list[tuple[int, int, int]]] = {
    # A note is its first and last pitch in hertz, and its milliseconds. A pitch of 0 is noise.
    "bump": [(110, 70, 45)],
    "hit": [(0, 0, 40), (220, 90, 90)],
    "potion": [(330, 520, 70), (440, 780, 110)],
    "treasure": [(988, 988, 50), (1319, 1319, 140)],
    "death": [(0, 0, 50), (294, 277, 140), (220, 208, 140), (147, 70, 380)],
    "win": [(523, 523, 80), (659, 659, 80), (784, 784, 80), (1047, 1047, 260)],
}


def samples(name: str) -> bytes:
    notes = []
    for start, end, milliseconds in _NOTES[name]:
        count = _RATE * milliseconds // 1000
        phase = np.cumsum(np.linspace(start, end, count)) / _RATE
        triangle = 4 * abs(phase % 1 - 0.5) - 1
        wave = triangle if start else np.random.default_rng(0).uniform(-1, 1, count)
        attack = np.minimum(1, np.arange(count) / 40)  # A sudden start would click.
        notes.append(wave * attack * np.linspace(1, 0, count) ** 0.7)
    return (np.concatenate(notes) * _VOLUME * 32767).astype(np.int16).tobytes()


def _open_mixer() -> None:
    """Opens the mixer with stderr silenced, since the system's sound library prints there."""
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        errors = os.dup(2)
        try:
            os.dup2(nowhere.fileno(), 2)
            pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
        finally:
            os.dup2(errors, 2)
            os.close(errors)


@cache
def _sounds() -> dict[str, "pygame.mixer.Sound"]:
    with contextlib.suppress(pygame.error, OSError, NotImplementedError):
        _open_mixer()
        return {name: pygame.mixer.Sound(buffer=samples(name)) for name in _NOTES}
    return {}


def play(name: str) -> None:
    if sound := _sounds().get(name):
        sound.play()
