class Node:
    def __init__(self, state, parent=None, action=None):
        self.state, self.parent, self.action = state, parent, action

    def __eq__(self, other):
        return self.state.position == other.state.position and self.state.health == other.state.health

    def path(self):
        return [] if self.parent is None else self.parent.path() + [self.action]

def solve(game):
    frontier = [Node(game.start)]
    explored = []
    while len(frontier) > 0:
        node = frontier.pop(0)
        if node.state.status == "win":
            return node.path()
        explored.append(node)
        for action, state in game.successors(node.state):
            child = Node(state, node, action)
            if child not in explored and child not in frontier:
                frontier.append(child)
