"""What docs/teaching.md says of the numbered levels."""

import heapq
import shutil
from functools import cache
from itertools import pairwise, product
from pathlib import Path

import pytest

from editor.analysis import requirements
from editor.analysis.both_verdicts import assess
from editor.analysis.difficulty import difficulty
from editor.analysis.idea import insight_into
from editor.analysis.ways import ways_to_win
from editor.features.playtests.campaign import Campaign, read_for_play
from editor.formats import files
from editor.game.rules import Status, replay
from editor.game.tiles import HEALTH_CHANGE, MAX_HEALTH, Tile
from editor.game.variants import NAMED
from editor.search.budget import Budget
from editor.search.losing import win_left
from editor.workspace.editing.session import shipped_document
from tests.corpus import DATA, ROOT, answer_of

PACK = [files.load(path).level for path in sorted((ROOT / "levels").glob("[0-9]*.json"))]
TINY, PUZZLES, STARTER = PACK[:3], PACK[3:], shipped_document().level
STEPS = {"L": (-1, 0), "R": (1, 0), "U": (0, -1), "D": (0, 1)}
# What a player who misses the level's idea sets out to walk.
TEMPTATIONS = {
    "Three Doors": "RRRUUULUUUUU",
    "The Chest Can Wait": "UUULURDDDLDDDDDDDRRRRRRUUUULLUURRUUUU",
    "The Well": "RUUUURLDDDLLLUUUUURURRRRRRDDDDDDLDDDLLDLLL",
    "The Toll": "RRRRRUUULLUUUURRUULLLLLU",
    "Ogre First": "UUDRDRRRRDLLULLLUUUUULUUURURRRDRRRDDLDDDD",
    "A Full Cup": "RUUUUULLLUURURRRRRUULLULLLD",
    "Follow the Ogres": "LUULLLLUUUURRRRRUUURRRRUUUULLLLLUUULLLLLUUUURRRRRUUU",
    "The Short Door": "RDRRUURUUULU",
    "While You're Strong": "RURRRRRRULULLLUURRRRUULLULLLLLDDDDD",
    "The Back Door": "RRRRRUUURUULLLLUUURLUDLLLUUURRRRRRD",
    "The Deep Mine": "RRRRRRRRRRRRRRDDDDDLLLDDDDDLLDDDDRRDDDDDD",
    "Two Roads": "LLULLLLLUUUURUUUURUUUULLUUUUURRRRRR",
}
each_level = pytest.mark.parametrize("level", [*PACK, STARTER], ids=lambda level: level.name)
each_puzzle = pytest.mark.parametrize("level", PUZZLES, ids=lambda level: level.name)


@cache
def verdicts(level):
    return assess(level, 60)


def shortest(level):
    return verdicts(level).rule_check.proof.shortest_run


def ways(level):
    *_, (found, _) = ways_to_win(Budget(), shortest(level))
    return found


def beside(cell, move):
    return cell[0] + STEPS[move][0], cell[1] + STEPS[move][1]


def least_damage(tiles, start, goal):
    """The damage and the cells of the way to the nearest such tile."""
    queue, seen = [(0, 0, start, ())], set()
    while queue:
        damage, length, cell, way = heapq.heappop(queue)
        if tiles[cell] is goal:
            return damage, way
        if cell not in seen and tiles[cell] is not Tile.EXIT:
            seen.add(cell)
            for near in {beside(cell, move) for move in STEPS} & tiles.keys():
                hurt = max(0, -HEALTH_CHANGE.get(tiles[near], 0))
                heapq.heappush(queue, (damage + hurt, length + 1, near, (*way, near)))
    return MAX_HEALTH, ()


def careful_variation_wins(grid, drinks_early, fights_for_potions):
    tiles = {cell: grid[cell] for cell in grid.find(*set(Tile) - {Tile.SOLID})}
    (cell,), health = grid.find(Tile.PLAYER), MAX_HEALTH
    while health > 0 and tiles[cell] is not Tile.EXIT:
        _, way = least_damage(tiles, cell, Tile.EXIT)
        ahead = next(tiles[step] for step in way if tiles[step] in {*HEALTH_CHANGE, Tile.EXIT})
        if health + HEALTH_CHANGE.get(ahead, 0) <= 0 or (drinks_early and health <= 3):
            damage, to_potion = least_damage(tiles, cell, Tile.POTION)
            if damage < (health if fights_for_potions else 1):
                way = to_potion
        cell = next(step for step in way if tiles[step] in {*HEALTH_CHANGE, Tile.EXIT})
        if tiles[cell] in HEALTH_CHANGE:
            health = min(MAX_HEALTH, health + HEALTH_CHANGE[tiles[cell]])
            tiles[cell] = Tile.EMPTY
    return health > 0


def test_the_pack_covers_the_variants_and_the_docs_list_it():
    assert len({level.name for level in PACK}) == len(PACK) == 15
    assert {level.variant for level in PUZZLES} == set(NAMED)
    docs = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    for number, level in enumerate(PACK, 1):
        tiny = level in TINY
        variant = "{}×{}".format(*level.grid.size) if tiny else f"`{level.variant.name}`"
        assert f"| {number}. {level.name} | {variant} | {difficulty(level.grid):.2f} |" in docs
        assert (level.variant.area <= 30, not level.notes) == (tiny, tiny)
        assert 0 < len(level.intro) <= 45  # A phone has little room above the board.


@each_level
def test_it_passes_both_verdicts_with_no_detour_and_no_treasure_out_of_reach(level):
    assert verdicts(level).passes
    assert verdicts(level).rule_check.proof.fewest_kills >= level.variant.enemies
    assert requirements.unobtainable_treasure(level.grid, Budget()) == ()


@each_puzzle
def test_missing_its_idea_loses_the_game_before_the_hero_dies(level):
    run = replay(level.grid, TEMPTATIONS[level.name])
    assert run.end.status is Status.LOSE
    first_lost = next(state for state in run.states if not win_left(Budget(), level.grid, state))
    assert first_lost.status is Status.RUNNING


@each_puzzle
def test_every_enemy_and_potion_is_part_of_a_win_or_of_the_temptation(level):
    greediest = answer_of("treasure-collector", level.grid, level.variant)
    met = set()
    for route in (
        TEMPTATIONS[level.name],
        greediest.route,
        *(way.route for way in ways(level)),
    ):
        (cell,) = level.grid.find(Tile.PLAYER)
        for move in route:
            met.add(cell := beside(cell, move))
    assert set(level.grid.find(*HEALTH_CHANGE)) - met == set()


def test_the_levels_rise_in_difficulty_except_that_the_13th_is_the_hardest():
    # The files keep their released numbers, since scripts and open tabs name them.
    in_order = [*PACK[:12], *PACK[13:], PACK[12]]
    ranks = [(difficulty(level.grid), len(shortest(level).moves)) for level in in_order]
    assert all(earlier < later for earlier, later in pairwise(ranks)), ranks


def test_a_straight_walk_wins_only_the_first_and_careful_players_seven():
    assert [level for level in PACK if requirements.straight_walk_wins(level.grid)] == PACK[:1]
    won = [
        level.name
        for level in PACK
        if any(careful_variation_wins(level.grid, *habits) for habits in product((0, 1), (0, 1)))
    ]
    assert won == [level.name for level in PACK[:7]]


def test_results_from_before_the_pack_was_reordered_count_for_the_same_levels(tmp_path):
    path = shutil.copy(DATA / "released" / "2" / "level-pack-results.json", tmp_path)
    levels = [each for each in read_for_play(str(ROOT / "levels"))[0] if each.level in PACK]
    campaign = Campaign("The level pack", levels, Path(path), "")
    assert {levels[index].title for index in campaign.won} == {"Three Doors", "A Full Cup"}
    assert levels[campaign.index].title == "The Deep Mine"


def test_the_editor_opens_outside_the_pack_on_a_level_with_two_ways_a_need_and_a_trap():
    first = STARTER
    assert first.grid not in {level.grid for level in PACK}
    one, other = (set(way.fights) for way in ways(first))
    assert min(len(one - other), len(other - one)) >= 4
    assert {first.grid[cell] for cell in requirements.needed(first.grid, Budget())} == {
        Tile.GOBLIN,
        Tile.POTION,
    }
    traps = insight_into(first.grid, (), 600).idea.traps
    assert Tile.OGRE in {first.grid[trap.cell] for trap in traps}
