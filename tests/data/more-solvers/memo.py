from collections import deque

CACHE = {}
calls = 0

def solve(game):
    global calls
    calls += 1
    key = tuple(tuple(row) for row in game.content)
    if key not in CACHE:
        CACHE[key] = search(game)
    return CACHE[key]

def search(game):
    paths, q = {game.start: ""}, deque([game.start])
    while q:
        s = q.popleft()
        for m, n in game.successors(s):
            if game.is_goal(n):
                return paths[s] + m
            if n not in paths:
                paths[n] = paths[s] + m
                q.append(n)
