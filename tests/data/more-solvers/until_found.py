from collections import deque

def solve(game):
    q, seen = deque(), {game.start}
    state, path = game.start, ""
    while not game.is_goal(state):
        for m, n in game.successors(state):
            if n not in seen:
                seen.add(n)
                q.append((n, path + m))
        state, path = q.popleft()
    return path
