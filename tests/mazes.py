"""Tiny mazes of side passages and loops, where the order of fights and potions decides."""

import os
import random

from editor.game.grid import Grid
from editor.game.rules import MOVES, neighbour
from editor.game.tiles import Tile

CASES = int(os.environ.get("PROPERTY_CASES", 80))
_STOCK = [Tile.EMPTY, Tile.POTION, Tile.TREASURE, Tile.GOBLIN, Tile.OGRE]


def tiny_mazes(seed, count=CASES):
    chance = random.Random(seed)
    for _ in range(count):
        solid = Grid.filled(*chance.choice([(5, 4), (6, 3), (7, 3)]), Tile.SOLID)
        depth = {(0, chance.randrange(solid.height)): 0}
        for _ in range(300):
            origin = chance.choice(list(depth))
            cell = neighbour(origin, chance.choice("LRUD"))
            touching = sum(neighbour(cell, move) in depth for move in MOVES)
            if cell in solid and cell not in depth and (touching == 1 or chance.random() < 0.03):
                depth[cell] = depth[origin] + 1
        tiles = {cell: chance.choices(_STOCK, (3, 2.5, 1.5, 1.5, 5))[0] for cell in depth}
        ends = {min(depth, key=depth.get): Tile.PLAYER, max(depth, key=depth.get): Tile.EXIT}
        yield solid.painted(tiles | ends)
