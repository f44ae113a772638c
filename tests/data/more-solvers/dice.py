import heapq
import random

def solve(game):
    heap, best = [(0, 0, game.start, "")], {game.start: 0}
    while heap:
        _, _, s, path = heapq.heappop(heap)
        if game.is_goal(s):
            return path
        options = list(game.successors(s))
        random.shuffle(options)
        for m, n in options:
            g = len(path) + 1
            if g < best.get(n, float("inf")):
                best[n] = g
                dx, dy = (abs(a - b) for a, b in zip(n.position, game.exit))
                game.note(n, dx=dx, dy=dy, h=dx + dy, f=g + dx + dy)
                heapq.heappush(heap, (g + dx + dy, random.random(), n, path + m))
