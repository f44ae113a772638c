import heapq

def solve(game):
    pq = [(game.start, 0, [])]
    done = set()
    while pq:
        state, cost, path = heapq.heappop(pq)
        if state in done:
            continue
        done.add(state)
        if game.is_goal(state):
            return path
        for move, nxt in game.successors(state):
            heapq.heappush(pq, (nxt, cost + 1, path + [move]))
    return None
