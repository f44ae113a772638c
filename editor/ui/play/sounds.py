"""Synthesises short sound effects. They are silent if there is no sound device."""

import contextlib
import json
import os
from functools import cache

import numpy as np
import pygame

from editor.resources import resource_folder

_SOUNDS = json.loads((resource_folder("assets") / "sounds.json").read_bytes())
_RATE, _VOLUME = _SOUNDS["rate"], _SOUNDS["volume"]
_NOTES: dict[str, list[list[int]]] = _SOUNDS["notes"]
"""A note is its first and last pitch in hertz, and its milliseconds. A pitch of 0 is noise."""


def samples(name: str) -> bytes:
    notes = []
    for start, end, milliseconds in _NOTES[name]:
        count = _RATE * milliseconds // 1000
        phase = np.cumsum(np.linspace(start, end, count)) / _RATE
        triangle = 4 * abs(phase % 1 - 0.5) - 1
        wave = triangle if start else np.random.default_rng(0).uniform(-1, 1, count)
        attack = np.minimum(1, np.arange(count) / 40)  # A sudden start would click.
        notes.append(wave * attack * np.linspace(1, 0, count) ** 0.7)
    return bytes((np.concatenate(notes) * _VOLUME * 32767).astype(np.int16))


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
