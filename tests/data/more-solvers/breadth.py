import collections

WORDS = {"L": "left", "R": "right", "U": "up", "D": "down"}

def solve(game):
    queue = collections.deque([(game.start, [])])
    visited = {game.start}
    while queue:
        state, words = queue.pop()
        if state.status == "win":
            return words
        for letter, word in WORDS.items():
            after = game.step(state, letter)
            if after.status != "lose" and after not in visited:
                visited.add(after)
                queue.append((after, words + [word]))
    return None
