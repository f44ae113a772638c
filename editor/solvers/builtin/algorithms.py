"""The textbook searches, written against the same `Game` as a user's script.

Each returns a string of moves, or None once there is nothing left to try.
"""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from random import Random

from editor.solvers.game import Game, State

Heuristic = Callable[[Game, State], float]


@dataclass(slots=True)
class Node:
    state: State
    parent: "Node | None" = None
    move: str = ""
    g: int = 0

    def expand(self, game: Game) -> list["Node"]:
        return [Node(state, self, move, self.g + 1) for move, state in game.successors(self.state)]

    def route(self) -> str:
        moves, node = [], self
        while node.parent:
            moves.append(node.move)
            node = node.parent
        return "".join(reversed(moves))


def breadth_first(game: Game) -> str | None:
    frontier, reached = deque([Node(game.start)]), {game.start}
    while frontier:
        node = frontier.popleft()
        if game.is_goal(node.state):
            return node.route()
        for child in node.expand(game):
            if child.state not in reached:
                reached.add(child.state)
                frontier.append(child)
    return None


def once_a_tile(game: Game) -> str | None:
    """Searches breadth-first with the usual bug: it remembers tiles instead of states."""
    frontier, reached = deque([Node(game.start)]), {game.start.position}
    while frontier:
        node = frontier.popleft()
        if game.is_goal(node.state):
            return node.route()
        for child in node.expand(game):
            if child.state.position not in reached:
                reached.add(child.state.position)
                frontier.append(child)
    return None


def depth_first(game: Game) -> str | None:
    frontier, expanded = [Node(game.start)], set()
    while frontier:
        node = frontier.pop()
        if game.is_goal(node.state):
            return node.route()
        if node.state not in expanded:
            expanded.add(node.state)
            frontier.extend(reversed(node.expand(game)))
    return None


def best_first(game: Game, heuristic: Heuristic, f: Callable[[int, float], float]) -> str | None:
    """Expands the lowest f(g, h) first. Ties go to the lowest h, and then to the oldest."""
    frontier: list[tuple[float, float, int, Node]] = []
    best_g: dict[State, int] = {}
    age = count()

    def push(node: Node) -> None:
        best_g[node.state] = node.g
        h = heuristic(game, node.state)
        game.note(node.state, h=h, f=f(node.g, h))
        heappush(frontier, (f(node.g, h), h, next(age), node))

    push(Node(game.start))
    while frontier:
        node = heappop(frontier)[-1]
        if game.is_goal(node.state):
            return node.route()
        if node.g == best_g[node.state]:  # Otherwise a shorter way to it has been found since.
            for child in node.expand(game):
                if child.g < best_g.get(child.state, math.inf):
                    push(child)
    return None


def greedy(game: Game, heuristic: Heuristic) -> str | None:
    return best_first(game, heuristic, lambda g, h: h)


def astar(game: Game, heuristic: Heuristic, weight: float = 1) -> str | None:
    return best_first(game, heuristic, lambda g, h: g + weight * h if weight else g)


@dataclass(slots=True)
class _Branch:
    node: Node
    children: list["_Branch"] | None = None
    visits: int = 0
    reward: float = 0
    spent: bool = field(default=False, repr=False)
    """Whether everything below this branch has been tried."""

    def upper_bound(self, parent_visits: int) -> float:
        if not self.visits:
            return math.inf
        return self.reward / self.visits + math.sqrt(0.1 * math.log(parent_visits) / self.visits)


def monte_carlo(game: Game, heuristic: Heuristic, rollout_moves: int = 12) -> str | None:
    """Runs UCT until it sees a win. A rollout earns more the lower its h gets."""
    chance, root, in_tree = Random(0), _Branch(Node(game.start)), {game.start}
    start_h = heuristic(game, game.start)
    while not root.spent:
        path = [root]
        while children := path[-1].children:  # Select.
            live = (child for child in children if not child.spent)
            path.append(max(live, key=lambda child: child.upper_bound(path[-1].visits)))
        leaf = path[-1]
        options = leaf.node.expand(game)  # Expand.
        leaf.children = [_Branch(child) for child in options if child.state not in in_tree]
        in_tree.update(child.state for child in options)
        node = leaf.node
        for _ in range(rollout_moves):  # Simulate.
            if win := next((each for each in options if game.is_goal(each.state)), None):
                return win.route()
            if not options:
                break
            node = chance.choice(options)
            options = node.expand(game)
        reward = 0.5 + 0.5 * math.tanh((start_h - heuristic(game, node.state)) / 20)
        for branch in reversed(path):  # Back up.
            branch.visits, branch.reward = branch.visits + 1, branch.reward + reward
            branch.spent = all(child.spent for child in branch.children or ())
            game.note(branch.node.state, visits=branch.visits, mean=branch.reward / branch.visits)
    return None
