"""The textbook searches, written against the same `Game` as a user's script.

Each returns a string of moves, or None once there is nothing left to try. A class reads them on
the screen as they run, so they are short and narrow, and repeat each other.
"""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from random import Random

from editor.solvers.builtin.nodes import LowestFirst, Node
from editor.solvers.game import Game, State

Heuristic = Callable[[Game, State], float]
Route = str | None


def route_to(node: Node) -> str:
    route = ""
    while node.parent:
        route = node.move + route
        node = node.parent
    return route


def breadth_first(game: Game) -> Route:
    frontier = deque([Node(game.start)])
    visited = {game.start}
    while frontier:
        node = frontier.popleft()
        if game.is_goal(node.state):
            return route_to(node)
        for child in node.expand(game):
            if child.state not in visited:
                visited.add(child.state)
                frontier.append(child)
    return None


def once_a_tile(game: Game) -> Route:
    frontier = deque([Node(game.start)])
    visited = {game.start.position}
    while frontier:
        node = frontier.popleft()
        if game.is_goal(node.state):
            return route_to(node)
        for child in node.expand(game):
            key = child.state.position
            if key not in visited:
                visited.add(key)
                frontier.append(child)
    return None


def depth_first(game: Game) -> Route:
    frontier = [Node(game.start)]
    visited = set()
    while frontier:
        node = frontier.pop()
        if game.is_goal(node.state):
            return route_to(node)
        if node.state not in visited:
            visited.add(node.state)
            for child in reversed(node.expand(game)):
                frontier.append(child)
    return None


def greedy(game: Game, heuristic: Heuristic) -> Route:
    frontier = LowestFirst(game)
    best_g = {game.start: 0}
    h = heuristic(game, game.start)
    frontier.push(Node(game.start), h)
    while frontier:
        node = frontier.pop()
        if game.is_goal(node.state):
            return route_to(node)
        for child in node.expand(game):
            if child.g < best_g.get(child.state, inf):
                best_g[child.state] = child.g
                h = heuristic(game, child.state)
                frontier.push(child, h)
    return None


def astar(game: Game, heuristic: Heuristic, weight: float) -> Route:
    frontier = LowestFirst(game)
    best_g = {game.start: 0}
    h = heuristic(game, game.start)
    frontier.push(Node(game.start), h, weight * h)
    while frontier:
        node = frontier.pop()
        if game.is_goal(node.state):
            return route_to(node)
        for child in node.expand(game):
            if child.g < best_g.get(child.state, inf):
                best_g[child.state] = child.g
                h = heuristic(game, child.state)
                f = child.g + weight * h
                frontier.push(child, h, f)
    return None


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
                return route_to(win)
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
