BEAM = 4

def solve(game):
    ex, ey = game.exit
    beam, seen = [(game.start, [])], {game.start}
    while beam:
        pool = {}
        for s, path in beam:
            for m, n in game.successors(s):
                if game.is_goal(n):
                    return path + [m]
                if n not in seen:
                    pool.setdefault(n, path + [m])
        beam = sorted(pool.items(), key=lambda e: abs(e[0].position[0] - ex) + abs(e[0].position[1] - ey))[:BEAM]
        seen.update(s for s, _ in beam)
    return None
