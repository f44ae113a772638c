"""Every state of a tiny level, by `step` alone. No pruning, so it checks those that prune."""

from functools import cache

from editor.game.cell_set import CellSet
from editor.game.rules import MOVES, State, Status, start_state, step
from editor.game.tiles import ENEMIES, ITEMS, Tile


def _item_bits(grid):
    return {cell: 1 << index for index, cell in enumerate(grid.find(*ITEMS))}


def _walk(grid, lowest_health, start):
    """Yields the place, health, bits of the items taken and moves of each state, nearest first."""
    bit_at = _item_bits(grid)

    @cache
    def moves_from(position, health):
        afters = (step(grid, State(position, health), move)[0] for move in MOVES)
        return [
            (after.position, bit_at.get(after.position, 0), after.health)
            for after in afters
            if after.position != position
        ]

    first = start.position, start.health, sum(bit_at.get(cell, 0) for cell in start.taken)
    layer, seen, depth, exits = [first], {first}, 0, grid.find(Tile.EXIT)
    while layer:
        ahead = []
        for position, health, taken in layer:
            yield position, health, taken, depth
            if health and position not in exits:
                for near, bit, left in moves_from(position, health):
                    after = near, health if taken & bit else left, taken | bit
                    if after not in seen and after[1] >= lowest_health:
                        seen.add(after)
                        ahead.append(after)
        layer, depth = ahead, depth + 1


def all_states(grid, start=None):
    """Each living state, with the fewest moves to it."""
    bit_at, exits = _item_bits(grid), grid.find(Tile.EXIT)
    cells = cache(lambda taken: CellSet(cell for cell, bit in bit_at.items() if taken & bit))
    return {
        State(at, health, cells(taken), Status.WIN if at in exits else Status.RUNNING): depth
        for at, health, taken, depth in _walk(grid, 1, start or start_state(grid))
    }


def moves_to_win(grid, start=None, lowest_health=1):
    """The fewest moves from a state to the exit, or None."""
    exits, walk = grid.find(Tile.EXIT), _walk(grid, lowest_health, start or start_state(grid))
    return next((depth for at, _, _, depth in walk if at in exits), None)


def wins_and_ground(grid, lowest_health=1):
    """Moves, kills and treasure of each way to end on the exit, and the cells reached alive."""
    bit_at, exits, found, ground = _item_bits(grid), grid.find(Tile.EXIT), [], set()
    enemies, treasure = (sum(map(bit_at.get, grid.find(*k))) for k in (ENEMIES, [Tile.TREASURE]))
    for at, _, taken, moves in _walk(grid, lowest_health, start_state(grid)):
        ground.add(at)
        if at in exits:
            found.append((moves, (taken & enemies).bit_count(), (taken & treasure).bit_count()))
    return found, ground


def wins(grid, lowest_health=1):
    return wins_and_ground(grid, lowest_health)[0]
