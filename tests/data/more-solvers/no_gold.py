def solve(game):
    def key(s):
        return s.position, s.health, frozenset(c for c in s.taken if game.content[c[1]][c[0]] != 5)

    todo = [(game.start, [game.start.position])]
    seen = {key(game.start)}
    for s, cells in todo:
        if s.status == "win":
            return cells
        for d in "DRUL":
            n = game.step(s, d)
            if n.status != "lose" and key(n) not in seen:
                seen.add(key(n))
                todo.append((n, cells + [n.position]))
