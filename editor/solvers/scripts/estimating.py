"""Finds a script's heuristic, and calls it on states of our choosing."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from editor.solvers.game import Game, State
from editor.solvers.scripts.calling import HEURISTIC_NAMES

_ARGUMENTS: tuple[Callable[[Game, State], tuple[Any, ...]], ...] = (
    lambda game, state: (game, state),
    lambda game, state: (state, game),
    lambda game, state: (state, game.exit),
    lambda game, state: (state.position, game.exit),
    lambda game, state: (state.position, game),
    lambda game, state: (game, state.position),
    lambda game, state: (state,),
    lambda game, state: (state.position,),
)
"""The handout's signature comes first, and then those of the textbooks."""


def estimates_of(
    heuristic: Callable[..., Any], game: Game, states: Sequence[State]
) -> dict[Any, float]:
    """Returns h for each state, or nothing if the function takes none of the usual arguments."""
    for arguments in _ARGUMENTS:
        with suppress(Exception, SystemExit):
            values = [float(heuristic(*arguments(game, state))) for state in states]
            if not any(map(math.isnan, values)):
                situations = ((s.position, s.health, s.taken) for s in states)
                return dict(zip(situations, values, strict=True))
    return {}


def heuristic_among(names: Mapping[str, Any]) -> Callable[..., Any] | None:
    """Returns the one function among a script's globals that clearly is its heuristic."""
    names = {**getattr(names.get("solve"), "__globals__", {}), **names}
    # The last pattern is left out, since a function that measures a distance may be for anything.
    for pattern in HEURISTIC_NAMES[:-1]:
        found = [
            value
            for name, value in names.items()
            if re.fullmatch(pattern, name, re.I) and callable(value) and not isinstance(value, type)
        ]
        if found:
            return found[0] if len(found) == 1 else None
    return None
