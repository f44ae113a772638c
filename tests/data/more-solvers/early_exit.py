def solve(game):
    todo = [(game.start, "")]
    known = {game.start}
    for state, path in todo:
        for d in "UDLR":
            new = game.step(state, d)
            if new.status == "win":
                return path
            if new.status == "running" and new not in known:
                known.add(new)
                todo.append((new, path + d))
