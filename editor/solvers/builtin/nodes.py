"""The node and the priority queue of the textbook searches, kept apart so that those stay short."""

import math
from dataclasses import dataclass
from heapq import heappop, heappush, nsmallest
from itertools import count

from editor.solvers.game import Game, State


@dataclass(slots=True)
class Node:
    """A state, with the way to it."""

    state: State
    g: int = 0
    h: float | None = None
    f: float | None = None
    parent: "Node | None" = None
    move: str = ""

    def expand(self, game: Game) -> list["Node"]:
        successors = game.successors(self.state)
        return [Node(state, self.g + 1, None, None, self, move) for move, state in successors]


class LowestFirst:
    """Gives the node of lowest f. Ties go to the lowest h, and then to the oldest.

    A node replaces any that is waiting with the same state.
    """

    def __init__(self, game: Game) -> None:
        self._game, self._ages = game, count()
        self._heap: list[tuple[float, float, int, Node]] = []
        self.nodes: dict[State, Node] = {}

    def __bool__(self) -> bool:
        return bool(self.nodes)

    def push(self, node: Node, h: float, f: float | None = None) -> None:
        """Without an f, the node goes by its h alone."""
        node.h, node.f = h, node.g if f is not None and math.isnan(f) else f  # That is 0 × ∞.
        priority = h if node.f is None else node.f
        self._game.note(node.state, h=h, f=priority)
        self.nodes.pop(node.state, None)  # The newer equal state then becomes the key.
        self.nodes[node.state] = node
        heappush(self._heap, (priority, h, next(self._ages), node))

    def pop(self) -> Node:
        while not self._is_waiting(node := heappop(self._heap)[-1]):
            pass
        return self.nodes.pop(node.state)

    def first(self, most: int) -> list[Node]:
        """Returns the nodes that would come out next, without taking them."""
        replaced = len(self._heap) - len(self.nodes)
        # In a heap, the k lowest lie in the first k layers.
        top = nsmallest(most + replaced, self._heap[: 2 ** min(most + replaced, 10)])
        return [node for *_, node in top if self._is_waiting(node)][:most]

    def _is_waiting(self, node: Node) -> bool:
        return self.nodes.get(node.state) is node
