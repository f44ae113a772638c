"""MiniDungeons Editor. The names in __all__ are public; every submodule is internal."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from editor.version import VERSION

if TYPE_CHECKING:
    from editor.api.analysis import analyse, what_if
    from editor.api.designing import generate, repair
    from editor.api.problem import MiniDungeonProblem, make, register
    from editor.api.proving import prove
    from editor.api.solving import counterexample, expansions, lines, load, picture, review, solve
    from editor.solvers.game import Game

__version__ = VERSION
__all__ = [
    "Game",
    "MiniDungeonProblem",
    "analyse",
    "counterexample",
    "expansions",
    "generate",
    "lines",
    "load",
    "make",
    "picture",
    "prove",
    "register",
    "repair",
    "review",
    "solve",
    "what_if",
]
_NAMES_BY_MODULE = {
    "api.analysis": ("analyse", "what_if"),
    "api.designing": ("generate", "repair"),
    "api.problem": ("MiniDungeonProblem", "make", "register"),
    "api.proving": ("prove",),
    "api.solving": ("counterexample", "expansions", "lines", "load", "picture", "review", "solve"),
    "solvers.game": ("Game",),
}


def __getattr__(name: str) -> Any:
    """Imports a public name on its first use, so that a short script loads only what it needs."""
    for module, names in _NAMES_BY_MODULE.items():
        if name in names:
            return getattr(import_module(f"editor.{module}"), name)
    raise AttributeError(f"module 'editor' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
