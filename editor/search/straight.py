"""Walks to the exit of least length, which take no notice of what lies on the way."""

from editor.game.tiles import HEALTH_CHANGE
from editor.search.dungeon import Dungeon


def straight_walk(dungeon: Dungeon) -> tuple[str, bool]:
    """Returns the straight walk that gets farthest, and whether it arrives alive.

    No such walk meets a tile twice, so the healthiest way to each place is all that counts.
    """
    if not dungeon.connected:
        return "", False
    terrain, to_exit = dungeon.terrain, dungeon.to_exit
    came_from: dict[int, int] = {}
    layer = {dungeon.start: dungeon.health}
    while dungeon.exit not in layer and max(layer.values()) > 0:
        ahead: dict[int, int] = {}
        for place, health in layer.items():
            for step in terrain.steps:
                near = place + step
                if health > 0 and to_exit[near] < to_exit[place]:
                    tile = terrain.tiles[near]
                    # Of fatal fights, the one that is lost most narrowly ranks highest.
                    after = dungeon.health_table[tile][health] or health + HEALTH_CHANGE[tile]
                    if near not in ahead or after > ahead[near]:
                        ahead[near], came_from[near] = after, place
        layer = ahead
    places = [max(layer, key=layer.__getitem__)]
    while places[-1] != dungeon.start:
        places.append(came_from[places[-1]])
    return terrain.moves(places[::-1]), dungeon.exit in layer
