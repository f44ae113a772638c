"""Makes the sets of levels on which homework is marked. A seed gives the same sets.

Random levels seldom catch a bug, so most sets keep only those on which our own A* fails once it is
given that bug. The open halls are kept only if they tell any informed search from a blind one.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from editor.features.debugger.counterexamples.shrinking import size_of
from editor.features.debugger.counterexamples.small_levels import (
    level_from,
    random_levels,
    without_pockets,
)
from editor.features.debugger.counterexamples.state_space import StateSpace, TooLarge
from editor.features.homework.reference import reference_search
from editor.game.grid import Grid
from editor.game.rules import replay
from editor.game.tiles import Tile
from editor.game.transforms import symmetries
from editor.solvers.builtin.heuristics import zero
from editor.solvers.game import Game, State

EFFORT_FACTOR = 3
"""A search may take this many times the expansions of A* with the Manhattan distance."""
MOST_REFERENCE_EXPANSIONS = 40_000
_LEAST_EXPANSIONS_ALLOWED, _TIMES_THE_REFERENCE = 10_000, 20
_LEAST_PROCESSOR_SECONDS, _SECONDS_FOR_AN_EXPANSION = 5, 0.002
_MOST_STATES = 400
_LEVELS_IN_A_SET, _HALLS = 12, 6


@dataclass(frozen=True, slots=True)
class MarkedLevel:
    grid: Grid
    shortest: str | None
    reference_expansions: int
    most_effort: int
    seconds: float


@dataclass(frozen=True, slots=True)
class MarkingSet:
    title: str
    about: str
    levels: tuple[MarkedLevel, ...]
    """The smallest comes first."""
    measures_effort: bool = False


def marked_level(grid: Grid) -> MarkedLevel:
    """Solves a level with our own A*, to set the answer and the limits for students.

    Raises TooLarge if A* takes so many expansions that marking would be slow.
    """
    reference = reference_search(grid, most_expansions=MOST_REFERENCE_EXPANSIONS)
    needed = reference.expansions
    allowed = _LEAST_EXPANSIONS_ALLOWED + _TIMES_THE_REFERENCE * needed
    seconds = _LEAST_PROCESSOR_SECONDS + _SECONDS_FOR_AN_EXPANSION * needed
    return MarkedLevel(grid, reference.route, needed, allowed, seconds)


def level_set(
    title: str, about: str, levels: Iterable[MarkedLevel], effort: bool = False
) -> MarkingSet:
    return MarkingSet(title, about, tuple(sorted(levels, key=lambda x: size_of(x.grid))), effort)


def fresh_sets(seed: int) -> list[MarkingSet]:
    chance = Random(f"homework {seed}")

    def made(title: str, about: str, *sources: Iterator[Grid], count: int = 0) -> MarkingSet:
        each = (count or _LEVELS_IN_A_SET) // len(sources)
        grids = [grid for source in sources for grid in islice(source, each)]
        return level_set(title, about, map(marked_level, grids))

    def rooms(*shape: Any) -> Iterator[Grid]:
        return _rooms(chance, *shape)

    cramped, dangerous = "#..*o", "..**gooo#"
    halls = map(marked_level, islice(filter(_tells_effort, _halls(chance)), _HALLS))
    return [
        made(
            "Small rooms",
            "Levels of every shape, with every kind of tile",
            filter(_is_small_and_winnable, random_levels(Random(chance.random()))),
            filter(_is_small_and_winnable, rooms((7, 10), (2, 4), "........###*$go")),
            filter(_is_barely_won, rooms((4, 7), (1, 3), cramped + "go")),
            count=36,
        ),
        made(
            "Going back",
            "The win visits a tile twice",
            filter(
                _goes_back, _catching(rooms((5, 7), (1, 2), dangerous), key=lambda s: s.position)
            ),
        ),
        made(
            "Same tile, other state",
            "Two ways reach one tile, and differ in the health or in the items left",
            _catching(rooms((4, 6), (2, 2), dangerous), key=lambda s: (s.position, s.health)),
            _catching(rooms((4, 6), (2, 2), dangerous), key=lambda s: (s.position, s.taken_bits)),
        ),
        made("Detours", "The shortest win starts away from the exit", _detours(chance)),
        made(
            "Second thoughts",
            "The first way found to a state is not the shortest",
            _catching(rooms((5, 7), (4, 5), "...#"), keeps_first_way=True),
        ),
        made(
            "No way out",
            "The hero dies on every way to the exit",
            filter(_is_lost_by_fighting, rooms((5, 7), (2, 3), cramped + "goo")),
            count=6,
        ),
        level_set("Open halls", "Most of the level lies away from the exit", halls, effort=True),
    ]


def _rooms(
    chance: Random, widths: tuple[int, int], heights: tuple[int, int], tiles: str
) -> Iterator[Grid]:
    """Yields rooms of these tiles for ever, with the player and the exit on opposite sides."""
    while True:
        width, height = chance.randint(*widths), chance.randint(*heights)
        rows = [chance.choices(tiles, k=width) for _ in range(height)]
        chance.choice(rows)[chance.randrange(2)] = "@"
        chance.choice(rows)[-1] = "H"
        yield _turned(chance, without_pockets(level_from("/".join(map("".join, rows)))))


def _turned(chance: Random, grid: Grid) -> Grid:
    return chance.choice(symmetries(grid))


def _shortest_if_small(grid: Grid) -> str | None:
    try:
        return StateSpace(grid, _MOST_STATES).shortest
    except TooLarge:
        return None


def _is_small_and_winnable(grid: Grid) -> bool:
    return _shortest_if_small(grid) is not None


def _catching(grids: Iterator[Grid], **mistake: Any) -> Iterator[Grid]:
    """Keeps the levels on which A* with this mistake gives a wrong answer."""
    for grid in grids:
        try:
            shortest = reference_search(grid, most_expansions=_MOST_STATES).route
        except TooLarge:
            continue
        is_caught = shortest and len(reference_search(grid, **mistake).route or "") != len(shortest)
        # Listing every state takes longest, so only the few levels that are left get that far.
        if is_caught and _is_small_and_winnable(grid):
            yield grid


def _goes_back(grid: Grid) -> bool:
    path = replay(grid, _shortest_if_small(grid) or "").path
    return len(set(path)) < len(path)


def _is_barely_won(grid: Grid) -> bool:
    return replay(grid, _shortest_if_small(grid) or "").end.health == 1


def _is_lost_by_fighting(grid: Grid) -> bool:
    harmless = grid.painted(dict.fromkeys(grid.find(Tile.GOBLIN, Tile.OGRE), Tile.EMPTY))
    if not _is_small_and_winnable(harmless):
        return False
    reference = reference_search(grid)
    return reference.route is None and 8 <= reference.expansions <= _MOST_STATES


def _detours(chance: Random) -> Iterator[Grid]:
    """Yields ever longer levels with two ways. The longer they are, the less a weight may be."""
    for length in 1, 4, 8, 14, 22, 30:
        length += chance.randrange(3)
        guarded = ["."] * length
        guarded[chance.randrange(min(3, length))] = chance.choice("go")
        floor, wall = "." * length, "#" * length
        rows = (
            f"..{''.join(guarded)}...",
            f".#{wall}##.",
            f".@{floor}.#H",
            *[f"##{wall}.#."] * 3,
            f"##{wall}...",
        )
        yield _turned(chance, level_from("/".join(rows)))


def _halls(chance: Random) -> Iterator[Grid]:
    while True:
        rows = [chance.choices(".#*go", (100, 6, 1, 1, 1), k=19) for _ in range(17)]
        rows[8][8] = "@"
        rows[8 + chance.randint(-2, 2)][chance.randint(16, 18)] = "H"
        yield _turned(chance, without_pockets(level_from("/".join(map("".join, rows)))))


def _larger_of_across_and_down(game: Game, state: State) -> float:
    return max(abs(state.position[0] - game.exit[0]), abs(state.position[1] - game.exit[1]))


def _tells_effort(grid: Grid) -> bool:
    """Tells whether a weak heuristic is within the factor, and a blind search far outside it."""
    try:
        reference = reference_search(grid, most_expansions=_MOST_STATES)
        allowed = EFFORT_FACTOR * reference.expansions
        if not reference.route:
            return False
        # The margin is for a search that walks its route again, to check it.
        margin = len(reference.route)
        reference_search(grid, _larger_of_across_and_down, most_expansions=allowed - margin)
        blind = reference_search(grid, zero, key=lambda state: state.position)
        return blind.expansions > 1.5 * allowed and bool(
            reference_search(grid, zero, most_expansions=3 * _MOST_STATES)
        )
    except TooLarge:
        return False
