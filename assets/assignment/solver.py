"""A* for MiniDungeons. Complete the three parts marked TODO; README.md has the task."""

from heapq import heappop, heappush


def heuristic(game, state):
    """An estimate of the moves from `state` to a win. It must never be too high."""
    # TODO 1: 0 is no help. Return the Manhattan distance from state.position to game.exit.
    return 0


def key(state):
    """What the search remembers a state by. States with equal keys count as the same."""
    # TODO 2: return all that decides how the game can go on.
    raise NotImplementedError("TODO 2, key(state), is still to do")


def solve(game):
    """A shortest win as a string of the moves L, R, U and D, or None if there is no win."""
    frontier = []
    fewest_moves = {}  # For each key, the length of the shortest route to it so far.

    def push(state, route):
        g, h = len(route), heuristic(game, state)
        fewest_moves[key(state)] = g
        game.note(state, h=h, f=g + h)  # Optional: the debugger shows these.
        heappush(frontier, (g + h, h, state, route))

    push(game.start, "")
    while frontier:
        *_, state, route = heappop(frontier)
        # TODO 3: if game.is_goal(state), you are done. Otherwise look at each (move, after) in
        # game.successors(state), and push those that are worth it.
        raise NotImplementedError(f"TODO 3 is still to do, at {state.position} after {route!r}")
    return
