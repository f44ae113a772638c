"""Careful players who go tile by tile, and share no code with the generator's own."""

from collections import defaultdict
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product
from random import Random

from editor.game.rules import MOVES, Status, neighbour, start_state, step
from editor.game.tiles import ENEMIES, HEALTH_CHANGE, Tile


def careful_games(grid, seeds=3):
    """Whether each wins: hurt at 3 or only before a fatal fight, fighting for potions or not."""
    for hurt, fights, seed in product((0, 3), (False, True), range(seeds)):
        yield _wins(grid, hurt, fights, Random(seed))


def _wins(grid, hurt, fights, chance):
    state, ties = start_state(grid), {cell: 1 + chance.random() for cell in grid.cells()}
    while state.status is Status.RUNNING:
        _, moves = _gentlest(grid, state, Tile.EXIT, ties)
        after = _to_next_event(grid, state, moves)
        if state.health <= hurt or after.status is Status.LOSE:
            damage, moves = _gentlest(grid, state, Tile.POTION, ties)
            if moves and damage < (state.health if fights else 1):
                after = _to_next_event(grid, state, moves)
        state = after
    return state.status is Status.WIN


def rule_wins(grid, way, drinks_when_down, fights):
    """Whether keeping to one way wins, with a turn aside for the least guarded potion."""
    state = start_state(grid)
    bare = grid.painted(dict.fromkeys(grid.find(*HEALTH_CHANGE), Tile.EMPTY))
    while state.status is Status.RUNNING:
        _, moves = _evenly(bare if way == "SHORTEST" else grid, state, Tile.EXIT)
        after = _to_next_event(grid, state, moves)
        if after.status is Status.WIN:
            return True
        if way == "NEAREST":
            after = _nearest_fight(grid, state) or after
        if 5 - state.health >= drinks_when_down or after.status is Status.LOSE:
            damage, moves = _evenly(grid, state, Tile.POTION)
            if moves and damage < (state.health if fights else 1):
                after = _to_next_event(grid, state, moves)
        state = after
    return False


@lru_cache(maxsize=512)
def _evenly(grid, state, goal):
    return _gentlest(grid, state, goal, defaultdict(lambda: 1))


def _nearest_fight(grid, state):
    walked = [state]
    for here in walked:
        for after, met in (step(grid, here, move) for move in MOVES):
            if met in ENEMIES:
                return after
            if met is not Tile.POTION and all(after.position != s.position for s in walked):
                walked.append(after)
    return None


def _to_next_event(grid, state, moves):
    for move in moves:
        state, met = step(grid, state, move)
        if met in HEALTH_CHANGE:
            break
    return state


def _gentlest(grid, state, goal, ties):
    queue, seen = [(0, 0, "", state.position)], {state.position}
    while queue:
        damage, length, moves, cell = heappop(queue)
        if grid[cell] is goal and cell not in state.taken:
            return damage, moves
        for move in MOVES:
            near = neighbour(cell, move)
            if grid[near] and near not in seen and grid[cell] is not Tile.EXIT:
                seen.add(near)
                cost = 0 if near in state.taken else max(0, -HEALTH_CHANGE.get(grid[near], 0))
                heappush(queue, (damage + cost, length + ties[near], moves + move, near))
    return 0, ""
