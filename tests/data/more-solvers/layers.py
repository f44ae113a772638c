def at_exit(game, state):
    col, row = state.position
    return (row, col) == game.exit

def solve(game):
    routes = {game.start: ""}
    layer = [game.start]
    while layer:
        following = []
        for s in layer:
            if at_exit(game, s):
                return routes[s]
            for m, n in game.successors(s):
                if n not in routes:
                    routes[n] = routes[s] + m
                    following.append(n)
        layer = following
