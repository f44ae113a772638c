from editor.analysis.requirements import needed, straight_walk_wins, unobtainable_treasure
from editor.game.rules import Status
from editor.game.tiles import HEALTH_CHANGE, Tile
from editor.search.budget import Budget
from tests.brute_force import all_states
from tests.corpus import PUBLISHED, grid_of
from tests.mazes import tiny_mazes


def test_against_brute_force():
    seen = set()
    for grid in tiny_mazes(32):
        wins = {s: moves for s, moves in all_states(grid).items() if s.status is Status.WIN}
        bare = grid.painted(dict.fromkeys(grid.find(*HEALTH_CHANGE, Tile.TREASURE), Tile.EMPTY))
        least = [moves for s, moves in all_states(bare).items() if s.status is Status.WIN]
        straight = bool(wins) and min(wins.values()) == min(least)
        always = tuple(c for c in grid.find(*HEALTH_CHANGE) if all(c in s.taken for s in wins))
        never = tuple(c for c in grid.find(Tile.TREASURE) if not any(c in s.taken for s in wins))
        assert straight_walk_wins(grid) is straight, grid
        assert needed(grid, Budget()) == (always if wins else None), grid
        assert unobtainable_treasure(grid, Budget()) == never, grid
        if wins:
            seen |= {("straight", straight), ("always", bool(always)), ("never", bool(never))}
    assert len(seen) == 6


def test_a_short_budget_gives_the_answer_or_none():
    grid = grid_of(PUBLISHED)
    for question in needed, unobtainable_treasure:
        answers = {question(grid, Budget(steps=steps)) for steps in (0, 100, 300, 1000, 10**6)}
        assert answers == {None, question(grid, Budget())}
