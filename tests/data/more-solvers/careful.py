def heuristic(game, state):
    x, y = state.position
    distance = abs(x - game.exit[0]) + abs(y - game.exit[1])
    wounds = 5 - state.health
    return distance + 2 * wounds
