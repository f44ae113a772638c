"""Editing either a level or the tiles of its lesson's step."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pygame
import pytest

from editor.drawing.overlays import OVERLAYS
from editor.drawing.theme import DARK
from editor.features.lessons.lessons import lesson_problems
from editor.formats import files
from editor.game import transforms
from editor.game.tiles import Tile
from editor.workspace.editing.layers import Layer
from tests.corpus import drawn
from tests.features.lessons.test_lessons import OGRE, ROOM, on_a_step, saved, with_steps


def save(app):
    app.press("Ctrl+S")
    return files.load(Path("mine.json")).level


def paint(app, tile, cell):
    app.press(str(tile.value))
    app.click(cell)


def test_painting_over_a_steps_tile_changes_the_step_and_never_the_level(start):
    app = on_a_step(start)
    paint(app, Tile.POTION, (1, 1))
    assert (app.document.modified, app.document.undo_label) == (True, "paint potion in step 2")
    assert save(app) == with_steps({}, {"tiles": [[1, 1, "potion"]]})
    paint(app, Tile.OGRE, (1, 1))
    assert app.document.modified
    assert save(app) == with_steps({}, OGRE)
    paint(app, Tile.EMPTY, (1, 1))
    assert save(app) == with_steps({}, {})
    assert app.document.layer is Layer.STEP


def test_painting_the_level_beneath_a_steps_tile_changes_only_the_level(start):
    app = on_a_step(start)
    app.click("layer.level")
    assert app.document.grid == ROOM.grid
    paint(app, Tile.POTION, (1, 1))
    paint(app, Tile.OGRE, (1, 1))
    assert app.document.modified
    assert save(app) == replace(with_steps({}, OGRE), grid=drawn("@.g.", ".o.H"))


def test_paint_stays_when_the_lesson_goes_on_or_is_closed(start):
    app = start(saved({}, {}))
    app.click((1, 0))
    app.press("PageDown")
    assert app.document.grid == drawn("@#g.", "...H")
    app.click("layer.step")
    app.click((1, 1))
    app.click("lesson.close")
    assert app.document.grid == drawn("@#g.", "...H")
    assert save(app).lesson[1].options == {"tiles": [[1, 1, "solid"]]}


def test_the_board_marks_the_steps_tiles_and_is_framed_on_its_layer(start):
    app = on_a_step(start, OGRE | {"overlay": "none"})
    view = app.app.context.board.view

    def marked():
        areas = view.rect((1, 1)), view.rect((2, 1)), view.board(ROOM.grid)
        return [
            app.surface.get_at(area.midbottom - pygame.Vector2(0, 1)) == DARK.second
            for area in areas
        ]

    assert marked() == [True, False, True]
    assert "painting step 2 alone" in app.text()
    assert "the level's is in the corner" in app.text()
    app.press("T")
    assert marked() == [True, False, False]
    assert "painting the level" in app.text()


@pytest.mark.parametrize(("away", "back"), [("F2", "F1"), ("F5", "Esc")])
def test_outside_edit_a_step_has_its_tiles_and_the_choice_is_remembered(start, away, back):
    app = on_a_step(start)
    app.press("T", away)
    assert (app.document.grid[1, 1], "Paint on" in app.text()) == (Tile.OGRE, False)
    app.press(back)
    assert (app.document.grid, "Paint on" in app.text()) == (ROOM.grid, True)


def test_painting_a_step_of_another_mode_stays_in_edit(start):
    app = on_a_step(start, OGRE | {"mode": "play", "moves": "R"})
    app.press("F1")
    app.click((1, 0))
    app.press("X", "Ctrl+Z", "Ctrl+Z")
    assert (app.app.shell.mode, app.document.modified) == ("edit", False)


def test_a_selection_floats_on_a_step_and_leaves_the_level_alone(start):
    app = on_a_step(start)
    app.press("M")
    app.drag((2, 0), (2, 0))
    app.press("Down", "Left", "Left")
    assert app.document.grid == drawn("@...", "go.H")
    tiles = [[1, 1, "ogre"], [2, 0, "empty"], [0, 1, "goblin"]]
    assert save(app) == with_steps({}, {"tiles": tiles})


def test_a_line_that_is_half_drawn_when_the_lesson_closes_goes_to_its_layer(start):
    app = on_a_step(start)
    app.press("L", "Shift+Left")
    assert app.document.draft
    app.click("lesson.close")
    level = save(app)
    assert (level.grid, level.lesson[1].options["tiles"][0]) == (ROOM.grid, [1, 1, "solid"])


def test_tiles_that_cannot_be_read_are_kept_until_they_are_removed(start):
    app = on_a_step(start, slip := {"tiles": [[1, 1, "dragon"]]})
    app.press("T")
    app.click((1, 0))
    assert save(app) == replace(with_steps({}, slip), grid=drawn("@#g.", "...H"))
    app.menu("Teach", "step.clear")
    app.press("T")
    assert (save(app).lesson[1].options, app.document.layer) == ({}, Layer.STEP)


def test_rewriting_a_step_from_the_levels_layer_keeps_its_tiles(start):
    app = on_a_step(start)
    app.press("T")
    app.menu("Teach", "step.rewrite")
    app.press("Ctrl+Enter")
    assert save(app) == with_steps({}, OGRE)


@pytest.mark.parametrize(
    ("turn", "moves"), [("flip across", "LLLD"), ("flip down", "RRRU"), ("rotate", "DDDL")]
)
def test_a_turn_carries_a_steps_moves_and_keeps_what_it_cannot_read(turn, moves):
    odd = {"tiles": "ogre", "point": [[9, 9], 3], "mine": [[0, 0]]}
    level = transforms.turned(with_steps({"mode": "play", "moves": "RRRD"}, odd), turn)
    assert [step.options for step in level.lesson] == [{"mode": "play", "moves": moves}, odd]


def test_a_resize_says_what_it_crops_of_the_steps(start):
    app = on_a_step(start, {"tiles": [[0, 1, "ogre"], [1, 1, 4]], "point": [[3, 0]]})
    app.press("Ctrl+R")
    narrow = ROOM.variant.changed(width=2)
    assert "2 tiles that steps set or point at" in app.dialog._losses(narrow)
    app.dialog._change(narrow)
    app.press("Esc")
    assert save(app).lesson[1].options == {"tiles": [[0, 1, 4]]}


class Model:
    """Keeps, for each cell, the level's tile, each step's tile, and the steps that point at it."""

    def __init__(self, rows):
        self.rows = rows

    def changed(self, change):
        return Model(
            [[change((x, y), dict(c)) for x, c in enumerate(r)] for y, r in enumerate(self.rows)]
        )

    def painted(self, cell, tile, step):
        def change(at, layers):
            if at == cell and layers.get(step, layers["level"]) != tile:
                layers[step] = tile
                if step != "level" and tile == layers["level"]:
                    del layers[step]
            return layers

        return self.changed(change)

    def turned(self, key):
        rows = self.rows
        flips = {"X": [row[::-1] for row in rows], "Y": rows[::-1]}
        return Model(flips.get(key) or [list(row) for row in zip(*rows[::-1], strict=True)])

    def swapped(self):
        def change(_, layers):
            return {key: {0: 1, 1: 0}.get(tile, tile) for key, tile in layers.items()}

        return self.changed(change)

    def with_width(self, width):
        """Crops or grows on the left."""
        return Model([([{"level": 0}] * width + row)[-width:] for row in self.rows])

    def seen(self, layer):
        return [[cell.get(layer, cell["level"]) for cell in row] for row in self.rows]

    def cells(self, key):
        return {
            (x, y): c[key] for y, r in enumerate(self.rows) for x, c in enumerate(r) if key in c
        }

    def check(self, level):
        assert level.grid.rows() == self.seen("level")
        for index, step in enumerate(level.lesson):
            tiles = {(x, y): Tile[name.upper()] for x, y, name in step.options.get("tiles", [])}
            assert tiles == self.cells(index)
            assert {*map(tuple, step.options.get("point", []))} == {*self.cells(("point", index))}


def edit_at_random(app, chance, model, layer):
    """Makes one edit in the window, and returns the model after the same edit."""
    kind, grid = chance.random(), app.document.grid
    if kind < 0.7:
        tile, cell = Tile(chance.choice([0, 1, 4, 7])), chance.choice([*grid.cells()])
        paint(app, tile, cell)
        return model.painted(cell, tile, layer)
    if kind < 0.87:
        app.press(key := chance.choice(["X", "Y", "Shift+Z"]))
        return model.turned(key)
    if kind < 0.92:
        app.menu("Research", "level.swap")
        return model.swapped()
    app.press("Ctrl+R")
    app.dialog._anchor, width = (2, 0), chance.randint(3, 5)
    app.dialog._change(app.document.own.variant.changed(width=width))
    app.press("Esc")
    return model.with_width(width)


@pytest.mark.parametrize("seed", range(3))
def test_what_is_seen_saved_and_recovered_follows_a_simple_model(start, seed):
    app, chance = start(saved({"point": [[2, 0]]}, OGRE | {"point": [[1, 1]]}, {})), Random(seed)
    rows = [[{"level": tile} for tile in row] for row in ROOM.grid.rows()]
    rows[0][2]["point", 0] = "ring"
    rows[1][1] |= {1: Tile.OGRE, ("point", 1): "ring"}
    history, undone, step, on_step = [Model(rows)], [], 0, False
    on_disk = save(app)
    for _ in range(100):
        kind, model = chance.random(), history[-1]
        if kind < 0.5:
            after = edit_at_random(app, chance, model, step if on_step else "level")
            if after.rows != model.rows:
                history, undone = [*history, after], []
        elif kind < 0.62:
            app.press("T")
            on_step = not on_step
        elif kind < 0.74:
            forward = step == 0 or (step == 1 and chance.random() < 0.5)
            app.press("PageDown" if forward else "PageUp")
            step += 1 if forward else -1
            on_step = bool(model.cells(step))
        elif kind < 0.92:
            key, source, target = chance.choice(
                [("Ctrl+Z", history, undone), ("Ctrl+Y", undone, history)]
            )
            app.press(key)
            if len(source) > (source is history):
                target.append(source.pop())
            on_step |= bool(history[-1].cells(step) and not model.cells(step))
        else:
            model.check(on_disk := save(app))
        model, document = history[-1], app.document
        assert document.layer is (Layer.STEP if on_step else Layer.LEVEL)
        assert document.grid.rows() == model.seen(step if on_step else "level")
        assert {*document.pointed} == {*model.cells(("point", step))}
        assert bool(document.to_recover) == document.modified
        model.check(document.to_recover or on_disk)
        assert not [*lesson_problems(document.own, OVERLAYS)]


def test_an_item_that_only_a_step_has_takes_no_pin(start):
    app = on_a_step(start)
    app.press("P")
    app.click((1, 1))
    assert (app.document.own.intentions, app.document.modified) == ((), False)
    assert "Pins belong to the level" in app.text()
    app.click("layer.level")
    paint(app, Tile.GOBLIN, (1, 1))
    app.click("layer.step")
    app.press("P")
    app.click((1, 1))
    assert len(app.document.own.intentions) == 1
