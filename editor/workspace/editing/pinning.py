"""Pins intentions to a level, and takes them off."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from editor.game.grid import Cell
from editor.game.intentions import Claim, Intention
from editor.game.level import Level
from editor.game.tiles import HEALTH_CHANGE
from editor.workspace.editing.gestures import Gesture

_CYCLE = (), (Claim.NEEDED,), (Claim.TRAP,), (Claim.NEEDED, Claim.TRAP)


def unpinned(level: Level, intentions: Collection[Intention]) -> Level:
    return replace(level, intentions=tuple(x for x in level.intentions if x not in intentions))


def toggled(level: Level, intentions: Collection[Intention]) -> Level:
    """Pins these, or takes them off if they are all pinned already."""
    if new := tuple(each for each in intentions if each not in level.intentions):
        return replace(level, intentions=level.intentions + new)
    return unpinned(level, intentions)


@dataclass
class Pinning(Gesture):
    """A click steps an item through needed, trap, both and neither. A drag orders two items."""

    origin: Cell
    erase: bool

    def reach(self, cell: Cell) -> Level:
        level, origin = self.level, self.origin
        if self.erase:
            return unpinned(level, [each for each in level.intentions if origin in each.cells])
        if cell != origin and self._holds_an_item(origin) and self._holds_an_item(cell):
            return toggled(level, [Intention(Claim.BEFORE, (origin, cell))])
        return level

    def release(self, cell: Cell) -> Level:
        if self.erase or cell != self.origin or not self._holds_an_item(cell):
            return self.reach(cell)
        both = [Intention(claim, (cell,)) for claim in _CYCLE[-1]]
        now = _CYCLE.index(tuple(each.claim for each in both if each in self.level.intentions))
        claims = _CYCLE[(now + 1) % len(_CYCLE)]
        return toggled(unpinned(self.level, both), [x for x in both if x.claim in claims])

    def _holds_an_item(self, cell: Cell) -> bool:
        return cell in self.level.grid and self.level.grid[cell] in HEALTH_CHANGE
