"""Only a heuristic, for the editor's own A* to use. Fearing wounds makes it overestimate."""


def heuristic(game, state):
    (x, y), (exit_x, exit_y) = state.position, game.exit
    distance = abs(x - exit_x) + abs(y - exit_y)
    fear = 3 * (game.start.health - state.health)
    game.note(state, distance=distance, fear=fear)  # Figures that add up to h show as its terms.
    return distance + fear
