"""Each figure that the Choices section shows is checked against brute force."""

import re
from collections import Counter

from editor.analysis.choices import choices
from editor.game.rules import Status
from editor.game.tiles import ENEMIES, Tile
from editor.search.budget import NoWin
from editor.ui.edit.depth_panel import _choice_lines
from tests.brute_force import all_states
from tests.corpus import drawn
from tests.mazes import CASES, tiny_mazes
from tests.search.agreement import tiny_levels
from tests.search.test_shortest import puzzle


def lines_of(grid):
    *_, found = choices(grid, 600)
    return list(_choice_lines(found))


def test_every_figure_agrees_with_brute_force():
    seen = Counter()
    detour = drawn("@g.H", ".#.#", "...#")
    hoard = drawn("@.H", "o##", "o##", "oo$")
    for grid in detour, hoard, *tiny_mazes(81, CASES // 2), *tiny_levels(81, CASES, 8):
        wins = [(s.taken, moves) for s, moves in all_states(grid).items() if s.status is Status.WIN]
        enemies, ways, fewest = frozenset(grid.find(*ENEMIES)), {}, {}
        for taken, moves in wins:
            fewest.setdefault(enemies & taken, moves)  # The nearest states come first.
        for line in lines_of(grid) if wins else ():
            kind, run = line.name.split(".")[0], line.spotlight.run
            figures = [int(digits) for digits in re.findall(r"\d+", line.text)]
            seen[kind] += 1
            if kind == "way":
                ways[line.text[0]] = fights = enemies & run.end.taken
                assert run.won and not any(other < fights for other in fewest), grid
                health = [run.lowest_health] if fights else []
                assert figures == [fewest[fights], len(fights), *health], grid
                assert "at most" not in line.text
            elif kind == "extra":
                way, fights = (
                    ways[re.search(r", (\w) takes", line.text)[1]],
                    enemies & run.end.taken,
                )
                assert run.won and way < fights, grid
                assert figures == [len(fights - way), min(fewest.values())], grid
                assert len(run.moves) == figures[1] < min(map(fewest.get, ways.values())), grid
            elif kind == "treasure":
                never = [c for c in grid.find(Tile.TREASURE) if not any(c in t for t, _ in wins)]
                assert figures == [len(never)], grid
    assert all(seen[kind] > 1 for kind in ("way", "extra", "treasure")), seen


def test_a_way_shows_its_shortest_win_or_says_that_it_has_only_a_bound(monkeypatch):
    def routes():
        return [line.text for line in lines_of(puzzle("two-cellars")) if line.icon == "route"]

    expected = ["A: 154 moves, 20 fights, down to 1 health"]
    assert routes() == expected
    monkeypatch.setattr("editor.analysis.ways.shortest_win", lambda *_: NoWin.UNDECIDED)
    assert routes() == expected
    monkeypatch.setattr("editor.analysis.choices.shortest_win", lambda *_: NoWin.UNDECIDED)
    (bounded,) = routes()
    assert re.match(r"A: at most \d+ moves, 20 fights", bounded)
