from queue import Queue

def solve(game):
    q = Queue()
    q.put((game.start, []))
    seen = set([game.start])
    while not q.empty():
        s, p = q.get()
        # made it out alive?
        if s.position == game.exit and s.health > 1:
            return p
        for m, t in game.successors(s):
            if t not in seen:
                seen.add(t)
                q.put((t, p + [m]))
    return []
