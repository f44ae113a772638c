_tables = {}

def heuristic(game, state):
    grid = tuple(map(tuple, game.content))
    if grid not in _tables:
        dist, todo = {game.exit: 0}, [game.exit]
        for x, y in todo:
            for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if 0 <= b < len(grid) and 0 <= a < len(grid[0]) and grid[b][a] and (a, b) not in dist:
                    dist[a, b] = dist[x, y] + 1
                    todo.append((a, b))
        _tables[grid] = dist
    return _tables[grid].get(state.position, float("inf"))
