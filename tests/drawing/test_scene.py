from pathlib import Path
from random import Random

import pygame
import pytest

import editor
from editor.drawing import board, sprites
from editor.drawing.camera import View
from editor.drawing.painter import Painter
from editor.drawing.scene import draw_run, focus_at, focus_on
from editor.drawing.stops import label_sides, waypoint_at
from editor.drawing.theme import DARK, LIGHT
from editor.game.grid import Grid
from editor.game.rules import replay
from editor.game.tiles import HEALTH_CHANGE, Tile
from tests.corpus import drawn

PUZZLES = sorted((Path(__file__).parents[1] / "data" / "puzzles").glob("*.json"))
BACK_TO_HEAL = replay(drawn("*@ooggH"), "RRLLLRRRRRR")


def shortest_run(path):
    content = editor.load(path)
    return replay(Grid.from_rows(content), editor.prove(content)["route"])


def picture(run, tile, theme=DARK, **options):
    view = View((tile, tile), tile)
    painter = Painter(pygame.Surface(view.board(run.grid).size, 0, 32), theme)
    board.draw_terrain(painter.surface, view, run.grid, theme)
    return painter.surface, view, draw_run(painter, view, run, **options)


@pytest.mark.parametrize("path", PUZZLES, ids=lambda path: path.stem)
@pytest.mark.parametrize(("tile", "theme"), [(24, LIGHT), (28, DARK), (32, DARK), (48, DARK)])
def test_a_route_is_drawn_on_every_tile_and_hides_no_sprite(path, tile, theme):
    run = shortest_run(path)
    surface, view, _ = picture(run, tile, theme)
    for cell in set(run.path):
        if run.grid[cell] is Tile.EMPTY:
            tones = surface.subsurface(view.rect(cell))
            assert pygame.mask.from_threshold(tones, theme.route, (40, 40, 40)).count() > tile / 3
            continue
        figure, shown = (
            sprites.sprite(run.grid[cell].label, tile),
            surface.subsurface(view.rect(cell)),
        )
        inked = [(x, y) for x in range(tile) for y in range(tile) if figure.get_at((x, y)).a]
        # Only a small arrow and the tip of a label's tail may touch it.
        assert sum(figure.get_at(at)[:3] == shown.get_at(at)[:3] for at in inked) > 0.9 * len(inked)


@pytest.mark.parametrize("tile", [16, 22, 24, 28, 32, 48])
def test_a_sprite_fills_its_tile(tile):
    assert sprites.sprite("ogre", tile).get_bounding_rect().height >= 0.9 * tile


def test_each_stop_has_a_label_of_its_own_that_points_at_it():
    chance = Random(3)
    for _ in range(150):
        rows = [chance.choices((0, 1, 4, 5, 6), (3, 6, 2, 1, 1), k=6) for _ in range(6)]
        rows[2][2] = 2
        run = replay(Grid.from_rows(rows), "".join(chance.choices("LRUD", k=60)))
        met = [at for at in dict.fromkeys(run.path) if run.grid[at] in HEALTH_CHANGE]
        labels = {
            w: (w.cell[0] + x, w.cell[1] + y) for w, (x, y) in label_sides(run).items() if w.number
        }
        assert len(set(labels.values())) == len(met)
        for number, (cell, (stop, label)) in enumerate(zip(met, labels.items(), strict=True), 1):
            assert stop.number == number
            assert waypoint_at(run, cell) == waypoint_at(run, label) == stop
            assert label == cell or label not in run.grid or run.grid[label] <= Tile.EMPTY


def test_pointing_at_a_stop_lights_the_leg_to_it_and_gives_its_health():
    assert focus_on(waypoint_at(BACK_TO_HEAL, (0, 0))).walked == range(2, 5)
    assert focus_on(waypoint_at(BACK_TO_HEAL, (6, 0))).walked == range(10, 11)
    assert waypoint_at(BACK_TO_HEAL, (1, 0)) is None
    (key,) = picture(BACK_TO_HEAL, 32, pointer=(0, 0))[2]
    assert (key.sign, key.label) == ("3", "potion, 3 moves on: health 1 to 3, and turns back")


def test_playback_lights_the_leg_just_walked_and_the_one_to_come():
    at_the_potion = focus_at(BACK_TO_HEAL, 5)
    assert (at_the_potion.walked, at_the_potion.coming) == (range(2, 5), range(5, 9))
    assert focus_at(BACK_TO_HEAL, 0) is focus_at(BACK_TO_HEAL, 11) is None


def test_the_legs_that_are_not_lit_are_dimmed():
    run = replay(drawn("@.g.g.H"), "RRRRRR")
    surface, view, _ = picture(run, 32, pointer=(4, 0))
    lit = [surface.get_at(view.centre((x, 0))).r > 220 for x in (1, 3, 5)]
    assert lit == [False, True, False]
