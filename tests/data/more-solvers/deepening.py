def solve(game):
    def dls(state, left, tried):
        if game.is_goal(state):
            return []
        if left == 0 or tried.get(state, -1) >= left:
            return None
        tried[state] = left
        for move, child in game.successors(state):
            rest = dls(child, left - 1, tried)
            if rest is not None:
                return [move] + rest
        return None

    for limit in range(len(game.content) + len(game.content[0]) + 1):
        found = dls(game.start, limit, {})
        if found is not None:
            return found
    return None
