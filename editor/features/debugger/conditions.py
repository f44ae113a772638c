"""Keeps with a counterexample's level what else it took to break the solver."""

import json
from dataclasses import dataclass, replace
from typing import Self

from editor.game.errors import InputError
from editor.game.grid import Grid
from editor.game.level import Level

_KEY = "counterexample"


@dataclass(frozen=True, slots=True)
class Conditions:
    seed: int | None = None
    """The seed of Python's and NumPy's shared generators."""
    before: tuple[Grid, ...] = ()
    """The levels that the same process had to solve first."""
    any_win: bool = False
    was_endless: bool = False

    @classmethod
    def of(cls, level: Level) -> Self:
        """A level that has none, or unusable ones, is run plainly."""
        try:
            stored = json.loads(level.foreign)[_KEY]
            before = tuple(map(Grid.from_rows, stored.get("before", ())))
            seed = None if stored.get("seed") is None else int(stored["seed"]) % 2**32
        except (KeyError, TypeError, AttributeError, ValueError, OverflowError, InputError):
            return cls()
        switches = (stored.get(key) is True for key in ("any_win", "endless"))
        return cls(seed, tuple(x for x in before if x.has_ends), *switches)

    def stored_in(self, level: Level) -> Level:
        stored = {
            "seed": self.seed,
            "before": [grid.rows() for grid in self.before],
            "any_win": self.any_win,
            "endless": self.was_endless,
        }
        return replace(level, foreign=json.dumps(json.loads(level.foreign) | {_KEY: stored}))
