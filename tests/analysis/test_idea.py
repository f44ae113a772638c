import json
from itertools import pairwise, permutations
from random import Random

import pytest

import editor
from editor.analysis.idea import Idea, Order, idea_of
from editor.analysis.intentions import Puzzle
from editor.analysis.order_chart import order_chart
from editor.game.grid import Grid
from editor.game.intentions import Claim, Intention
from editor.game.rules import MOVES, Status, replay, step
from editor.game.tiles import HEALTH_CHANGE, Tile
from editor.search.budget import Budget
from editor.search.dungeon import Dungeon
from editor.search.situations import MOST_SITUATIONS, Situations, fewest_situations
from tests.brute_force import all_states
from tests.corpus import DATA, drawn, random_grid
from tests.mazes import tiny_mazes


def puzzle_of(name):
    rows = json.loads((DATA / "puzzles" / f"{name}.json").read_text())["content"]
    return Puzzle(Grid.from_rows(rows), Budget())


class BruteForce:
    """The definitions, read from every state that `step` can reach."""

    def __init__(self, grid):
        states = list(all_states(grid))
        moves = [(s, step(grid, s, m)[0]) for s in states for m in MOVES]
        ends = [state for state in states if state.status is Status.WIN]
        sources, winning, queue = {}, set(ends), list(ends)
        for one, other in moves:
            sources.setdefault(other, set()).add(one)
        for state in queue:
            queue += sources.get(state, set()) - winning
            winning |= sources.get(state, set())
        self.items = grid.find(*HEALTH_CHANGE)
        takings = [(s, t) for s, t in moves if t.position in t.taken - s.taken and s in winning]
        takings = [(s, t) for s, t in takings if t.position in self.items]
        self.winnable = bool(ends)
        self.needed = {cell for cell in self.items if all(cell in end.taken for end in ends)}
        self.traps = {t.position for _, t in takings if t.health > 0 and t not in winning}
        self.before = {
            (first, second)
            for first, second in permutations(self.items, 2)
            if all(first in s.taken for s, t in takings if t.position == second and t in winning)
        }
        pairs = {pair for pair in self.before if self.needed.issuperset(pair)}
        self.order = pairs - {(a, d) for a, b in pairs for c, d in pairs if b == c}
        self.winning = winning


@pytest.fixture(scope="module")
def solved():
    # Each item doubles the states at worst, and treasure changes no answer here.
    mazes = (
        g.painted(dict.fromkeys(g.find(Tile.TREASURE)[1:], Tile.EMPTY)) for g in tiny_mazes(52)
    )
    return [(grid, BruteForce(grid)) for grid in mazes if len(grid.find(*HEALTH_CHANGE)) < 9]


def test_traps_and_order_are_those_of_brute_force(solved):
    traps = pairs = 0
    for grid, truth in solved:
        found = editor.analyse(grid.rows(), seconds=60)
        assert set(map(tuple, found["traps"])) == truth.traps, grid
        if not truth.winnable:
            assert found["order"] is None
            continue
        assert {(tuple(a), tuple(b)) for a, b in found["order"]} == truth.order, grid
        traps, pairs = traps + len(truth.traps), pairs + len(truth.order)
    assert min(traps, pairs) > 10


def test_every_trap_is_sprung_by_its_moves_and_survived_as_far_as_it_says(solved):
    for grid, truth in solved:
        for trap in idea_of(Puzzle(grid, Budget())).traps if truth.winnable else ():
            *_, before, after = replay(grid, trap.moves).states
            assert (before in truth.winning, after in truth.winning) == (True, False)
            assert (after.position, after.status) == (trap.cell, Status.RUNNING)

            def items_after(state, after=after, truth=truth):
                return len((state.taken - after.taken).intersection(truth.items))

            assert trap.items_after == max(map(items_after, all_states(grid, start=after)))
            end = replay(grid, trap.moves + trap.onward).end
            assert (end.status, items_after(end)) == (Status.RUNNING, trap.items_after)


@pytest.mark.parametrize("listed", [True, False], ids=["listed", "too many to list"])
def test_intentions_are_judged_as_by_brute_force_and_shown_by_their_routes(solved, listed):
    verdicts = set()
    for grid, truth in solved:
        puzzle = Puzzle(grid, Budget())
        if not listed:
            puzzle.situations = None
        truths = {Intention(Claim.NEEDED, (cell,)): cell in truth.needed for cell in truth.items}
        truths |= {Intention(Claim.TRAP, (cell,)): cell in truth.traps for cell in truth.items}
        for pair in permutations(truth.items, 2):
            truths[Intention(Claim.BEFORE, pair)] = pair in truth.before
        for intention, holds in truths.items():
            checked, (first, *rest) = puzzle.check(intention), intention.cells
            verdicts.add((intention.claim, checked.holds))
            if checked.holds is None and not listed:
                continue
            assert checked.holds is (holds and truth.winnable), (grid, intention)
            has_route = truth.winnable and holds is (intention.claim is Claim.TRAP)
            assert bool(checked.route) is has_route
            if not has_route:
                continue
            run = replay(grid, checked.route)
            if intention.claim is Claim.TRAP:
                assert (run.end.position, run.end in truth.winning) == (first, False)
            else:
                assert run.end.status is Status.WIN
                assert first not in run.path[: run.path.index(rest[0]) if rest else None]
    assert {(Claim.BEFORE, True), (Claim.BEFORE, False), (Claim.NEEDED, True)} <= verdicts


def test_all_five_traps_of_a_designed_level_are_found():
    puzzle = puzzle_of("big-door-first")
    assert (len(puzzle.situations), sum(puzzle.situations.win_left)) == (116, 58)
    traps = idea_of(puzzle).traps
    assert {trap.cell for trap in traps} == {(1, 6), (3, 2), (3, 5), (5, 3), (7, 3)}
    assert [trap.items_before for trap in traps] == sorted(trap.items_before for trap in traps)


def test_an_order_that_health_forces_is_told_from_one_that_walls_force():
    idea = idea_of(puzzle_of("not-thirsty-yet"))
    assert ((3, 4), (3, 1)) in {(pair.first, pair.second) for pair in idea.order if pair.by_health}
    # No win takes the way round by the four ogres, so it is as good as a wall.
    order = idea_of(Puzzle(drawn("@g.gH", "o#o##", "ooo##"), Budget())).order
    assert [(pair.first, pair.second, pair.by_health) for pair in order] == [
        ((1, 0), (3, 0), False)
    ]


def test_an_intention_on_a_tile_without_an_item_says_so():
    checked = Puzzle(drawn("@$gH"), Budget()).check(Intention(Claim.NEEDED, ((1, 0),)))
    assert (checked.holds, checked.route) == (False, None)
    assert checked.why == "there is no potion or enemy at 1, 0"


def test_a_level_with_too_many_situations_is_undecided():
    open_floor = Grid.filled(8, 8, Tile.POTION).painted({(0, 0): Tile.PLAYER, (7, 7): Tile.EXIT})
    puzzle = Puzzle(open_floor, Budget(steps=20_000))
    assert idea_of(puzzle) is None
    assert puzzle.check(Intention(Claim.TRAP, ((1, 0),))).holds is None


def test_the_chart_holds_each_needed_item_once_and_every_arrow_is_true(solved):
    collapsed = 0
    for grid, truth in solved:
        if not (idea := idea_of(Puzzle(grid, Budget()))):
            continue
        chart = order_chart(idea, *grid.find(Tile.PLAYER), *grid.find(Tile.EXIT))
        boxes = [box for row in chart.rows[1:-1] for box in row]
        assert sorted(cell for box in boxes for cell in box) == sorted(truth.needed)
        collapsed += any(len(box) > 1 for box in boxes)
        for link in chart.links:
            first, second = (chart.rows[y][x] for y, x in (link.places[0], link.places[-1]))
            assert all(
                (a, b) in truth.before for a in first for b in second if {a, b} <= truth.needed
            )
        drawn_pairs = {pair for link in chart.links for pair in link.by_health}
        assert drawn_pairs == {pair for pair in idea.order if pair.by_health}
    assert collapsed > 3


def corridor(pairs):
    return drawn("@" + "g*" * pairs + "H")


def test_reading_the_order_keeps_within_the_budget():
    assert len(idea_of(Puzzle(corridor(60), Budget())).order) == 119
    short = Puzzle(corridor(60), Budget(steps=1_000))
    assert short.situations and idea_of(short) is None and not short.is_proven_lost


def test_a_level_of_many_items_lists_only_the_situations_that_fit_in_memory(monkeypatch):
    monkeypatch.setattr("editor.search.budget._MEMORY_BYTES", 50_000)
    assert Puzzle(corridor(10), Budget()).situations
    assert Puzzle(corridor(60), Budget()).situations is None


def test_a_slow_listing_takes_no_time_from_the_searches(monkeypatch):
    def use_it_all(puzzle):
        puzzle.budget._steps = puzzle.budget._until_look = -1

    monkeypatch.setattr("editor.analysis.requirements.idea_of", use_it_all)
    found = editor.analyse(drawn("@g.H", "#o##", "#o##", "#$##").rows(), seconds=60)
    assert (found["needed"], found["unobtainable_treasure"]) == ([[1, 0]], [[1, 3]])


def test_thousands_of_items_in_a_corridor_or_abreast_are_one_box():
    cells = tuple((n % 128, n // 128) for n in range(2_000))
    for order in tuple(Order(a, b, False) for a, b in pairwise(cells)), ():
        chart = order_chart(Idea(1, cells, order, ()), (0, 99), (1, 99))
        assert [[len(box) for box in row] for row in chart.rows] == [[1], [2_000], [1]]


def test_the_bound_that_spares_listing_an_open_level_is_never_above_the_true_count():
    chance, exact = Random(0), set()
    for _ in range(60):
        dungeon = Dungeon(random_grid(chance, 5, 4, (1, 6, 0, 0, 2, 0, 2, 3)))
        bound, count = fewest_situations(dungeon), len(Situations(Budget(), dungeon))
        assert bound <= count
        exact.add(bound == count)
    assert exact == {True, False}
    assert fewest_situations(Dungeon(drawn("*" * 20, "@" + "." * 18 + "H"))) > MOST_SITUATIONS
