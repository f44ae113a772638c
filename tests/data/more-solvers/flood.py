def solve(game):
    visited = set()
    wave = {game.start: ""}
    while wave:
        next_wave = {}
        for state, route in wave.items():
            if game.is_goal(state):
                return route
            visited.union({state})
            for move, n in game.successors(state):
                if n not in visited:
                    next_wave[n] = route + move
        wave = next_wave
    return None
