"""What the board says of a search and of a race."""

import pygame
import pytest

from editor.drawing.axes import draw_axes
from editor.drawing.camera import View
from editor.drawing.painter import Painter
from editor.drawing.race import draw_race
from editor.drawing.theme import DARK
from editor.formats import files
from editor.solvers.diagnosis.recording import record_search
from editor.solvers.race import run_race
from editor.solvers.solver import Question
from editor.solvers.table import solver_named
from editor.solvers.traces.snapshots import Timeline
from editor.ui.solve.search_panels import known_figures
from tests.corpus import ROOT

LURED = files.load(ROOT / "levels" / "lesson-6-lured-by-treasure.json").level
QUESTION = Question(LURED.grid, LURED.variant, 60, heuristic="benchmark")
TOO_LONG = ("14 moves: 4 too many", DARK.route)


def blank():
    pygame.font.init()
    return Painter(pygame.Surface((800, 400), 0, 32), DARK)


@pytest.mark.parametrize(
    ("other", "result"),
    [("textbook-bfs", ("1st: wins in 10 moves", DARK.good)), ("textbook-astar", TOO_LONG)],
)
def test_a_race_places_only_the_shortest_wins(other, result):
    race = run_race((solver_named("textbook-greedy"), solver_named(other)), QUESTION)
    painter, written = blank(), []
    painter.text = lambda text, at, style=None, colour=None, *_, **__: written.append(
        (text, colour)
    )
    draw_race(painter, painter.area, race, race.length)
    assert [each for each in written if "moves" in each[0]] == [TOO_LONG, result]


def test_a_racers_name_stands_clear_of_its_board():
    race, painter, names = run_race((solver_named("textbook-bfs"),), QUESTION), blank(), []
    painter.text = lambda text, at, *_, **__: names.append(at)
    for height in range(200, 330, 10):
        draw_race(painter, pygame.Rect(0, 0, painter.area.width, height), race, 0, results=False)
        x, y = names[-1]
        assert painter.surface.get_at((int(x), int(y) - 8))[:3] == DARK.backdrop


@pytest.mark.parametrize(
    ("solver", "names"), [("textbook-greedy", "gh"), ("textbook-astar", "ghf")]
)
def test_a_tile_has_the_figures_of_the_first_state_expanded_there(solver, names):
    steps = Timeline(record_search(solver_named(solver), QUESTION).chapters)
    first = {}
    for index in range(steps.length):
        snapshot = steps.at(index)
        first.setdefault(snapshot.trace.cell(snapshot.node), snapshot.node)
        assert first.items() <= snapshot.node_on_each_tile().items()
        assert "".join(known_figures(snapshot, snapshot.node)) == names


def test_the_axes_number_each_column_and_row_within_the_border():
    painter, view, grid = blank(), View((32, 32), 32), LURED.grid
    draw_axes(painter, view, grid)
    cells = [(x, y) for x in range(-1, grid.width + 1) for y in range(-1, grid.height + 1)]
    inked = {
        at for at in cells if any(painter.surface.subsurface(view.rect(at)).copy().get_buffer().raw)
    }
    assert inked == {(x, -1) for x in range(grid.width)} | {(-1, y) for y in range(grid.height)}
