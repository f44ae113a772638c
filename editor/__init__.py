"""MiniDungeons Editor. The names in __all__ are public; every submodule is internal."""

from typing import TYPE_CHECKING, Any

from editor.version import VERSION

if TYPE_CHECKING:
    from editor.api import (
        MiniDungeonProblem,
        analyse,
        counterexample,
        expansions,
        generate,
        load,
        make,
        picture,
        prove,
        register,
        repair,
        review,
        solve,
        what_if,
    )
    from editor.solvers.game import Game

__version__ = VERSION
__all__ = [
    "Game",
    "MiniDungeonProblem",
    "analyse",
    "counterexample",
    "expansions",
    "generate",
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


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that worker processes start without numpy.
    if name == "Game":
        from editor.solvers.game import Game

        return Game
    if name in __all__:
        import editor.api

        return getattr(editor.api, name)
    raise AttributeError(f"module 'editor' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
