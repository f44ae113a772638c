import json
import pickle

from editor.analysis.choices import choices
from editor.game.grid import Grid
from editor.game.rules import Status
from editor.game.tiles import ENEMIES, Tile
from editor.search.budget import Budget
from editor.search.ways import sufficient_fights
from tests.brute_force import all_states
from tests.corpus import DATA, PUBLISHED, drawn, grid_of
from tests.search.test_proofs import tiny_levels

TWO_ROUTES = Grid.from_rows(json.loads((DATA / "two-routes.json").read_text())["content"])


def final(grid, seconds=600):
    *_, last = choices(grid, seconds)
    return last


def test_two_routes_are_two_ways_and_one_when_either_is_walled_off():
    both = final(TWO_ROUTES)
    assert [(len(way.route), way.lowest_health) for way in both.ways] == [(35, 1), (41, 2)]
    assert both.ways[0].closest_call == (2, 14)
    assert both.all_ways
    assert both.unobtainable_treasure == ()
    assert final(TWO_ROUTES.painted({(4, 22): Tile.SOLID})).ways == both.ways[1:]
    left_only = final(TWO_ROUTES.painted({(13, 14): Tile.SOLID}))
    assert left_only.ways == both.ways[:1]
    assert len(left_only.unobtainable_treasure) == 4


def test_enemies_abreast_are_one_way_unless_they_differ():
    assert len(final(drawn("@gg.H", ".gg..")).ways) == 1
    assert len(final(drawn("@g.H", ".#..", ".g..")).ways) == 1
    assert len(final(drawn("@g.H", ".o..")).ways) == 2


def test_the_sets_of_fights_are_those_of_brute_force():
    most = 0
    for grid in tiny_levels(51, 40):
        enemies = frozenset(grid.find(*ENEMIES))
        if fought := {s.taken & enemies for s in all_states(grid) if s.status is Status.WIN}:
            least = {one for one in fought if not any(other < one for other in fought)}
            found = list(sufficient_fights(Budget(), grid, enemies))
            assert (set(found), len(found)) == (least, len(least)), grid
            most = max(most, len(found))
    assert most > 3


def test_without_a_win_or_time_nothing_is_guessed():
    lost = final(drawn("$@oooH"))
    assert (lost.winnable, lost.ways) == (False, ())
    assert final(drawn("@..")).winnable is None
    hurried = final(grid_of(PUBLISHED), 0)
    assert (hurried.winnable, hurried.ways) == (None, None)
    whole = final(grid_of(PUBLISHED))
    assert pickle.loads(pickle.dumps(whole)) == whole
