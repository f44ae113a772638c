from collections import deque

def rebuild(parent, s):
    moves = []
    while parent[s] is not None:
        s, m = parent[s]
        moves.append(m)
    return moves

def solve(game):
    parent = {game.start: None}
    q = deque([game.start])
    while q:
        s = q.popleft()
        if game.is_goal(s):
            return rebuild(parent, s)
        for m, n in game.successors(s):
            if n not in parent:
                parent[n] = (s, m)
                q.append(n)
