from collections import deque

DIRS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
EFFECT = {4: 2, 6: -1, 7: -2}

def solve(game):
    grid = game.content
    start = (*game.start.position, 5, frozenset())
    q, seen = deque([(start, [])]), {start}
    while q:
        (x, y, hp, used), path = q.popleft()
        if grid[y][x] == 3:
            return path
        for name, (dx, dy) in DIRS.items():
            a, b = x + dx, y + dy
            if not (0 <= b < len(grid) and 0 <= a < len(grid[0])) or grid[b][a] == 0:
                continue
            h, u = hp, used
            if grid[b][a] in EFFECT and (a, b) not in used:
                h += EFFECT[grid[b][a]]
                u = used | {(a, b)}
            if h > 0 and (a, b, h, u) not in seen:
                seen.add((a, b, h, u))
                q.append(((a, b, h, u), path + [name]))
