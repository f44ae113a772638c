def solve(game):
    def h(s):
        return abs(s.position[0] - game.exit[0]) + abs(s.position[1] - game.exit[1])

    open_list = [{"s": game.start, "g": 0, "h": h(game.start), "path": ""}]
    closed = set()
    while open_list:
        open_list.sort(key=lambda n: n["h"])
        cur = open_list.pop(0)
        if game.is_goal(cur["s"]):
            return cur["path"]
        if cur["s"] in closed:
            continue
        closed.add(cur["s"])
        for m, s in game.successors(cur["s"]):
            game.note(s, h=h(s))
            open_list.append({"s": s, "g": cur["g"] + 1, "h": h(s), "path": cur["path"] + m})
