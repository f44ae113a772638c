"""Breadth-first search with a classic bug. Try it on the lesson "Going back to heal"."""

from collections import deque


def solve(game):
    frontier = deque([(game.start, "")])
    visited = {game.start.position}
    while frontier:
        state, route = frontier.popleft()
        if game.is_goal(state):
            return route
        for move, after in game.successors(state):
            if after.position not in visited:
                visited.add(after.position)
                frontier.append((after, route + move))
    return None
