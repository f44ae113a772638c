"""A* with the Manhattan distance, which never overestimates, so the win is a shortest one."""

from heapq import heappop, heappush


def solve(game):
    frontier = [(0, game.start, "")]
    fewest_moves = {game.start: 0}
    while frontier:
        _, state, route = heappop(frontier)
        if game.is_goal(state):
            return route
        if len(route) > fewest_moves[state]:
            continue  # A shorter way to this state has been found since.
        for move, after in game.successors(state):
            g = len(route) + 1
            if after not in fewest_moves or g < fewest_moves[after]:
                fewest_moves[after] = g
                (x, y), (exit_x, exit_y) = after.position, game.exit
                h = abs(x - exit_x) + abs(y - exit_y)
                game.note(after, h=h, f=g + h)  # Optional: the debugger shows these.
                heappush(frontier, (g + h, after, route + move))
    return None
