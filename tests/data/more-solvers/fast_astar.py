from heapq import heappush, heappop
from itertools import count

WEIGHT = 2.5

def solve(game):
    tick = count()
    todo = [(0, next(tick), game.start, ())]
    best = {game.start: 0}
    while todo:
        _, _, s, moves = heappop(todo)
        if game.is_goal(s):
            return list(moves)
        for m, n in game.successors(s):
            g = len(moves) + 1
            if g < best.get(n, 10**9):
                best[n] = g
                h = sum(abs(a - b) for a, b in zip(n.position, game.exit))
                game.note(n, h=h, f=g + WEIGHT * h)
                heappush(todo, (g + WEIGHT * h, next(tick), n, moves + (m,)))
