from queue import PriorityQueue

def dist(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2

def solve(game):
    frontier = PriorityQueue()
    frontier.put((0, game.start))
    came_from = {game.start: None}
    cost_so_far = {game.start: 0}
    while not frontier.empty():
        _, current = frontier.get()
        if game.is_goal(current):
            cells = []
            while current is not None:
                cells.append(current.position)
                current = came_from[current]
            return cells[::-1]
        for _, nxt in game.successors(current):
            cost = cost_so_far[current] + 1
            if nxt not in cost_so_far or cost < cost_so_far[nxt]:
                cost_so_far[nxt] = cost
                came_from[nxt] = current
                frontier.put((cost + dist(nxt.position, game.exit), nxt))
