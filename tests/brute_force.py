"""Every state of a tiny level, by `step` alone. No pruning, so it checks those that prune."""

from editor.game.rules import MOVES, Status, start_state, step
from editor.game.tiles import ENEMIES, Tile


def all_states(grid, lowest_health=1, start=None):
    """Each living state, with the fewest moves to it."""
    depths = {start or start_state(grid): 0}
    queue = list(depths.items())
    for state, depth in queue:
        for move in MOVES:
            after, _ = step(grid, state, move)
            if after is not state and after.health >= lowest_health and after not in depths:
                depths[after] = depth + 1
                queue.append((after, depth + 1))
    return depths


def wins(grid, states):
    """Moves, kills and treasure of each way to end on the exit."""
    return [
        (
            moves,
            sum(grid[cell] in ENEMIES for cell in state.taken),
            sum(grid[cell] is Tile.TREASURE for cell in state.taken),
        )
        for state, moves in states.items()
        if state.status is Status.WIN
    ]
