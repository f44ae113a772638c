import math
from functools import cache
from itertools import count, islice, pairwise
from random import Random

from editor.analysis import difficulty as estimating
from editor.analysis.difficulty import STEPS, estimate_difficulty, in_words, range_of
from editor.analysis.requirements import straight_walk_wins
from editor.formats import files
from editor.game.grid import Grid
from editor.game.tiles import Tile
from editor.search import simple_rules
from editor.search.budget import Budget, Won
from editor.search.dungeon import Dungeon
from editor.search.guesser import Guesser
from editor.search.survival import find_win
from tests.brute_force import wins
from tests.careful import careful_games, rule_wins
from tests.corpus import DATA, LEVELS, ROOT, drawn, grid_of, random_grid
from tests.mazes import CASES, tiny_mazes

DEEP = ("back-and-forth", "cellar-eased", "cellar", "two-cellars")
difficulty = cache(estimating.difficulty)


def puzzle(name):
    return files.load(DATA / "puzzles" / f"{name}.json").level.grid


@cache
def grids():
    """Mazes, crowded noise, the shipped levels, deep puzzles and generated levels."""
    chance = Random(0)
    noise = [random_grid(chance, 6, 5, (4, 1, 0, 0, 2, 0, 2, 6)) for _ in range(CASES)]
    deep = (DATA / "puzzles" / f"{name}.json" for name in DEEP)
    paths = [*(ROOT / "levels").glob("[0-9]*.json"), *deep]
    designed = [files.load(path).level.grid for path in sorted(paths)]
    return [*tiny_mazes(5, 2 * CASES), *noise, *designed]


@cache
def puzzles():
    return [grid for grid in grids() if difficulty(grid)]


def turned(grid):
    return Grid.from_rows([list(row) for row in zip(*grid.rows()[::-1], strict=True)])


def mirrored(grid):
    return Grid.from_rows(grid.rows()[::-1])


def stretched(grid, y):
    """With a row of floor put into every passage between this row and the next."""
    rows = grid.rows()
    between = [int(bool(above and below)) for above, below in zip(*rows[y : y + 2], strict=True)]
    if any(left and right for left, right in pairwise(between)):
        return None  # The passages would touch, and lead round what stands in them.
    return Grid.from_rows([*rows[: y + 1], between, *rows[y + 1 :]])


def in_a_row(first, second):
    """The first's exit, on its last column, leads past two potions to the second's start."""
    (_, exit_y), (_, start_y) = first.find(Tile.EXIT)[0], second.find(Tile.PLAYER)[0]
    tiles = {(x, y + start_y): first[x, y] for x, y in first.cells()}
    tiles |= {(x + first.width + 2, y + exit_y): second[x, y] for x, y in second.cells()}
    for step, tile in enumerate((Tile.EMPTY, Tile.POTION, Tile.POTION, Tile.EMPTY), -1):
        tiles[first.width + step, exit_y + start_y] = tile
    size = first.width + 2 + second.width, first.height + second.height
    return Grid.filled(*size, Tile.SOLID).painted(tiles)


def facing(grid, tile, column):
    """Turned so that the tile is on that column, if it is on an edge at all."""
    for _ in range(4):
        if grid.find(tile)[0][0] == range(grid.width)[column]:
            return grid
        grid = turned(grid)
    return None


def test_it_is_0_exactly_where_the_straight_walk_wins():
    assert [difficulty(grid) == 0 for grid in grids()] == list(map(straight_walk_wins, grids()))
    assert len(puzzles()) > 30
    assert all(0 < difficulty(grid) < 1 for grid in puzzles())


def test_there_is_a_figure_exactly_where_exact_search_finds_a_win():
    for grid in *grids(), *tiny_mazes(31, 3 * CASES):
        assert (difficulty(grid) is not None) == isinstance(find_win(Budget(), Dungeon(grid)), Won)
    assert {difficulty(drawn(row)) for row in ("@oooH", "@#H", "@...")} == {None}


def test_the_guesser_can_break_off_to_make_room_for_a_potion():
    grid = drawn("Hgoo@*o*")
    assert wins(grid)
    assert difficulty(grid) > 0


def test_every_winnable_corpus_level_has_a_figure():
    for entry in list(LEVELS.values())[::8]:
        if entry["proof"] and entry["proof"]["winnable"]:
            assert 0 <= difficulty(grid_of(entry)) < 1, entry["id"]


def test_turning_and_mirroring_change_nothing():
    for grid in puzzles():
        assert difficulty(turned(grid)) == difficulty(mirrored(grid)) == difficulty(grid)


def test_lengthening_corridors_changes_nothing_while_the_straight_walk_still_loses():
    compared = 0
    for grid in puzzles():
        longer = filter(None, (stretched(grid, y) for y in range(grid.height - 1)))
        for other in islice((each for each in longer if not straight_walk_wins(each)), 2):
            assert difficulty(other) == difficulty(grid)
            compared += 1
    assert compared > 30


def test_two_puzzles_in_a_row_are_harder_than_either():
    # A potion to spare in the first would be a gift to the second.
    tight = [
        grid
        for grid in puzzles()
        if all(difficulty(grid.painted({p: Tile.EMPTY})) is None for p in grid.find(Tile.POTION))
    ]
    firsts = list(filter(None, (facing(grid, Tile.EXIT, -1) for grid in tight)))
    seconds = list(filter(None, (facing(grid, Tile.PLAYER, 0) for grid in tight)))
    chance = Random(0)
    assert min(len(firsts), len(seconds)) > 5
    for _ in range(CASES // 2):
        pair = chance.choice(firsts), chance.choice(seconds)
        assert difficulty(in_a_row(*pair)) > max(map(difficulty, pair))


def test_the_deep_puzzles_are_ranked_as_they_were_designed():
    eased, cellar, two = (difficulty(puzzle(n)) for n in ("cellar-eased", "cellar", "two-cellars"))
    assert eased + 0.2 < cellar < two - 0.2
    assert (range_of(eased), range_of(difficulty(puzzle("back-and-forth")))) == ("medium", "hard")


def test_a_choice_between_two_corridors_is_not_hard_however_long_they_are():
    figures = []
    for stretches in range(1, 6):
        way = "gg*" * stretches
        for wrong, right in (("ooo", "ggg"), ("ogg", "og*g")):
            top, bottom = (way + wrong + "g").ljust(22, "."), (way + right).ljust(22, ".")
            figures.append(difficulty(drawn(f"@{top}H", f".{'#' * 22}.", f".{bottom}.")))
    assert 0 < min(figures) <= max(figures) < 0.4


def test_fights_in_a_corridor_are_one_choice():
    assert difficulty(drawn("*g@oogH")) == difficulty(drawn("*g@gggggH")) > 0


def test_no_careful_player_wins_where_a_bold_choice_is_needed():
    bold = [grid for grid in puzzles() if Guesser(Budget(), Dungeon(grid)).needs_bold_choice()]
    assert len(bold) > 4
    assert not any(won for grid in bold for won in careful_games(grid, 1))


def test_a_near_corridor_that_a_rule_wins_is_not_hard_however_unlucky_the_guesser():
    estimate = estimate_difficulty(puzzle("almost-a-corridor"))
    assert (estimate.chance < 1 / 100, range_of(estimate.difficulty)) == (True, "medium")
    assert "whenever 2 down" in estimate.rule.text


def test_a_level_that_falls_to_fighting_whatever_is_nearest_is_not_hard():
    estimate = estimate_difficulty(puzzle("the-bank"))
    assert (range_of(estimate.difficulty), estimate.rule.way.name) == ("medium", "NEAREST")


def test_the_rules_win_wherever_a_player_who_goes_tile_by_tile_does_and_it_is_never_hard():
    outcomes = set()
    for grid in puzzles():
        is_hard = range_of(difficulty(grid)) == "hard"
        for rule in simple_rules.RULES:
            won = rule_wins(grid, rule.way.name, rule.drinks_when_down, rule.fights_for_potions)
            outcomes.add(won)
            if won:
                assert simple_rules.RulePlayer(Dungeon(grid)).wins(Budget(), rule)
                assert not is_hard
    assert outcomes == {True, False}


def test_no_rule_wins_a_level_that_has_no_win():
    lost = [grid for grid in grids() if difficulty(grid) is None and Dungeon(grid).connected]
    assert lost
    assert not any(simple_rules.winning_rule(Budget(), Dungeon(grid)) for grid in lost)


def test_the_ranges_go_by_the_figure_that_is_shown():
    assert [in_words(figure) for figure in (0, 0.144, 0.146, 0.497)] == [
        "easy, about 0.00",
        "easy, about 0.14",
        "medium, about 0.15",
        "hard, about 0.50",
    ]


def test_the_largest_level_takes_bounded_steps():
    pulses = count()
    chance = Random(0)
    grid = random_grid(chance, 128, 128, (2, 3, 0, 0, 3, 0, 2, 5))
    assert not straight_walk_wins(grid)
    difficulty(grid, lambda: next(pulses))
    assert 100 < next(pulses) <= math.ceil(STEPS / 256) + 1
