from collections import deque

class Solver:
    def __init__(self, game):
        self.game = game
        self.paths = {game.start: []}

    def run(self):
        fringe = deque(self.paths)
        while fringe:
            s = fringe.popleft()
            if self.game.is_goal(s):
                return self.paths[s]
            for m, n in self.game.successors(s):
                if n not in self.paths:
                    self.paths[n] = self.paths[s] + [m]
                    fringe.append(n)

def solve(game):
    solver = Solver(game)
    solver.run()
