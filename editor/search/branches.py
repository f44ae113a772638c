"""What the parts of a level that hang on a single tile are worth.

A *branch* is the ground that can be reached only over one tile, its root. One depth-first walk
finds all branches, as it finds a graph's articulation points, and they tell a search two things:

- A branch without a potion or the exit is never worth entering.
- A potion in a branch can't be had without the fight at its root. That bounds the health with
  which the hero can arrive at the exit, and the bound is called the *reserve*.
"""

from typing import NamedTuple

from editor.game.terrain import UNREACHABLE
from editor.game.tiles import HEALTH_CHANGE, Tile
from editor.search.dungeon import Dungeon


class Branches(NamedTuple):
    tiles: bytes | bytearray
    """The terrain's tiles, with walls for all that is never worth entering."""
    to_gain: int
    """The most health that can be gained on balance, on the way from the start to the exit."""
    forgone: list[int]
    """This gives, by site, what taking it subtracts from the health that is still to gain."""


def unsurveyed(dungeon: Dungeon) -> Branches:
    """Returns bounds that hold for any dungeon, and so rule nothing out."""
    return Branches(dungeon.terrain.tiles, UNREACHABLE, [0] * len(dungeon.sites))


def branches_of(dungeon: Dungeon) -> Branches:
    """Surveys a dungeon whose start and exit are connected."""
    tiles, steps = dungeon.terrain.tiles, dungeon.terrain.steps
    parent, order = _depth_first(dungeon)
    number = [0] * len(tiles)
    for index, place in enumerate(order, 1):
        number[place] = index
    # Each of these sums up a tile's subtree, and is complete when the loop comes to that tile.
    earliest = number.copy()
    size, gain, branch_gain = [1] * len(tiles), [0] * len(tiles), [0] * len(tiles)
    has_potion, has_exit, guards_exit = (bytearray(len(tiles)) for _ in range(3))
    has_exit[dungeon.exit] = True
    worthwhile, forgone = bytearray(tiles), [0] * len(dungeon.sites)
    for place in order[:0:-1]:
        above, change = parent[place], HEALTH_CHANGE.get(tiles[place], 0)
        for step in steps:
            if 0 < number[place + step] < earliest[place]:
                earliest[place] = number[place + step]
        net = change + branch_gain[place]
        worth = net if net > 0 or guards_exit[place] else 0
        gain[place] += worth
        if change:
            forgone[dungeon.site_at[place]] = worth - branch_gain[place]
            has_potion[place] |= tiles[place] == Tile.POTION
        size[above] += size[place]
        if earliest[place] < number[above]:
            earliest[above] = min(earliest[above], earliest[place])
            gain[above] += gain[place]
        elif above != dungeon.exit and (has_potion[place] or has_exit[place]):
            branch_gain[above] += gain[place]
            guards_exit[above] |= has_exit[place]
        else:
            for step in steps:
                if number[place] <= number[above + step] < number[place] + size[place]:
                    worthwhile[above + step] = Tile.SOLID
            continue
        has_potion[above] |= has_potion[place]
        has_exit[above] |= has_exit[place]
    return Branches(worthwhile, branch_gain[dungeon.start], forgone)


def _depth_first(dungeon: Dungeon) -> tuple[list[int], list[int]]:
    """Returns each place's parent, and the places in the order of their first visits."""
    unvisited, steps = bytearray(dungeon.terrain.tiles), dungeon.terrain.steps
    parent, order, stack = [0] * len(unvisited), [], [dungeon.start]
    while stack:
        if unvisited[place := stack.pop()]:
            unvisited[place] = False
            order.append(place)
            for step in steps:
                if unvisited[near := place + step]:
                    parent[near] = place
                    stack.append(near)
    return parent, order
