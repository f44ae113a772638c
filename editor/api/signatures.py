"""Caches each info's diversity signature, which the benchmark asks for twice a pair.

An info is found by its identity, but trusted only while it still equals a private copy, so
changing it in place never gives a stale answer.
"""

from copy import deepcopy
from typing import Any

import numpy as np

from editor.api import arguments
from editor.benchmark.diversity import Signature
from editor.game.grid import Grid
from editor.game.variants import Variant

MOST_BYTES = 50_000_000
_BYTES_AN_INFO, _BYTES_A_TILE, _BYTES_A_POSITION = 1000, 10, 400


def signature_of(info: Any, variant: Variant) -> Signature:
    grid = Grid.from_rows(arguments.entry(info, "content"))
    variant.check_fits(grid)
    return Signature.along(grid, arguments.positions(info))


class SignatureCache:
    """Holds the signatures of one variant's infos, and empties itself at MOST_BYTES."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self._known: dict[int, tuple[Any, Any, Signature]] = {}
        self._bytes = 0

    def __len__(self) -> int:
        return len(self._known)

    def of(self, info: Any) -> Signature:
        try:
            content, solution, signature = self._known[id(info)]
            if info["solution"] == solution and _comparable(info["content"]) == content:
                return signature
        except (LookupError, TypeError, ValueError):
            pass  # The info is new, or has changed in a way that the checks below will name.
        signature = signature_of(info, self.variant)
        self._remember(info, signature)
        return signature

    def _remember(self, info: Any, signature: Signature) -> None:
        solution = info["solution"]
        if type(solution) is not list or any(type(position) is not dict for position in solution):
            return
        size = _BYTES_AN_INFO + _BYTES_A_TILE * len(signature.tiles)
        size += _BYTES_A_POSITION * len(solution)
        if self._bytes + size > MOST_BYTES:
            self._known, self._bytes = {}, 0
        self._bytes += size
        # An action is shared rather than copied: it isn't read, and identity compares fastest.
        copied = [position.copy() for position in solution]
        self._known[id(info)] = deepcopy(_comparable(info["content"])), copied, signature


def _comparable(content: Any) -> Any:
    if type(content) is np.ndarray:
        dtype = content.dtype
        return content.tolist() if dtype.hasobject else (content.tobytes(), content.shape, dtype)
    return content
