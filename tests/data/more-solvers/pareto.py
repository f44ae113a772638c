from collections import defaultdict, deque

def solve(game):
    def of(s, *kinds):
        return {(x, y) for x, y in s.taken if game.content[y][x] in kinds}

    fronts = defaultdict(list)
    q = deque([(game.start, [])])
    while q:
        s, path = q.popleft()
        if game.is_goal(s):
            return path
        drunk, dead = of(s, 4), of(s, 6, 7)
        if any(hp >= s.health and p <= drunk and k >= dead for hp, p, k in fronts[s.position]):
            continue
        fronts[s.position].append((s.health, drunk, dead))
        q.extend((n, path + [m]) for m, n in game.successors(s))
