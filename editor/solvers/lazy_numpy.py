"""Imports NumPy when it is first used, since it would take a sixth of the window's launch."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["NDArray", "np"]

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
else:

    class _NumPy:
        def __getattr__(self, name: str) -> object:
            value = vars(self)[name] = getattr(import_module("numpy"), name)
            return value

    np = _NumPy()
    NDArray = None  # Only annotations use it, and their modules don't evaluate them.
