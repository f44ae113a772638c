def solve(game):
    rows = [list(r) for r in game.content]
    H, W = len(rows), len(rows[0])
    x, y = game.start.position
    first = (y * W + x, 5, tuple(t for r in rows for t in r))
    queue, seen = [(first, "")], {first}
    while queue:
        (i, hp, tiles), moves = queue.pop(0)
        for m, r, c in (("U", i // W - 1, i % W), ("D", i // W + 1, i % W), ("L", i // W, i % W - 1), ("R", i // W, i % W + 1)):
            if r < 0 or c < 0 or r >= H or c >= W:
                continue
            j = r * W + c
            t, life = tiles[j], hp
            if t == 0:
                continue
            if t == 3:
                return moves + m
            if t == 4:
                life = min(5, life + 2)
            elif t == 6:
                life -= 1
            elif t == 7:
                life -= 2
            if life < 0:
                continue
            s = (j, life, tiles[:j] + (1,) + tiles[j + 1:] if t > 3 else tiles)
            if s not in seen:
                seen.add(s)
                queue.append((s, moves + m))
