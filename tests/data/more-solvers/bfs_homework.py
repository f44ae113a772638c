from collections import deque

def solve(game):
    q = deque([(game.start, [])])
    seen = {game.start.position}
    while q:
        s, path = q.popleft()
        if game.is_goal(s):
            return path
        for move, n in game.successors(s):
            if n.position not in seen:
                seen.add(n.position)
                q.append((n, path + [move]))
    return None
