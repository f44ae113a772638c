import heapq

def solve(game):
    size = len(game.content)
    ex, ey = game.exit

    def key(s):
        x, y = s.position
        return y * size + x, s.health, s.taken

    heap = [(0, 0, game.start, "")]
    closed = set()
    while heap:
        f, g, s, route = heapq.heappop(heap)
        if game.is_goal(s):
            return route
        if key(s) in closed:
            continue
        closed.add(key(s))
        for m, n in game.successors(s):
            h = abs(n.position[0] - ex) + abs(n.position[1] - ey)
            game.note(n, g=g + 1, h=h)
            heapq.heappush(heap, (g + 1 + h, g + 1, n, route + m))
    return None
