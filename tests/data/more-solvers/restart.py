NAMES = dict(L="left", R="right", U="up", D="down")

def solve(game):
    limit, before = 0, -1
    while True:
        depth = {game.start: 0}
        stack = [(game.start, [])]
        while stack:
            s, path = stack.pop()
            if game.is_goal(s):
                return " ".join(path)
            if len(path) < limit:
                for m, n in game.successors(s):
                    if depth.get(n, limit + 1) > len(path) + 1:
                        depth[n] = len(path) + 1
                        stack.append((n, path + [NAMES[m]]))
        if len(depth) == before:
            return None
        limit, before = limit + 1, len(depth)
