"""A window manager may give the window any size, whatever minimum it asked for."""

from pathlib import Path

import pygame
import pytest

from editor.drawing.theme import Type
from editor.features.generations.evolution import Recipe
from editor.features.generations.live_evolution import EvolutionCue
from editor.features.generations.ui.individuals import draw_family
from editor.features.generations.ui.plugin import Generations
from editor.features.playtests.campaign import Campaign, read_for_play
from editor.features.playtests.ui.player_app import PlayerApp
from editor.formats import files
from tests.corpus import drawn_level
from tests.driver import HeldWorker
from tests.features.playtests.players import save
from tests.ui.kit.test_dialogs import run

LEVEL = drawn_level("@.g.*.", ".##o#.", "$.g..H", enemies=2)
SIZES = [(720, 880), (1, 1), (301, 1203), (1999, 37)]


def try_every_size(app):
    for size in SIZES:
        app.resize(size)
        assert app.surface.get_at((0, 0))[:3] != (0, 0, 0)


def evolving(start):
    app = start(LEVEL)
    context = app.app.context
    context.shared(Generations).cued_evolution = EvolutionCue(Recipe(1), 1)
    context.shell.switch("generations")
    app.finish_work()
    lineage = context.shared(Generations).lineage
    lineage.pick(next(at for at in range(100) if lineage.individual(at).parent))
    return app


def test_every_mode_draws_at_any_size_and_can_be_presented(start):
    app = evolving(start)
    save("results.json", "", (LEVEL, "RRRRRDD"))
    app.post(pygame.DROPFILE, file="results.json")
    app.frame()
    for mode in app.app.shell.modes:
        app.app.shell.switch(mode)
        app.finish_work()
        for app.app.shell.presenting in True, False:
            try_every_size(app)
        assert app.app.shell.mode == mode


@pytest.mark.parametrize(
    "command_id", ["file.new", "file.open", "level.generate", "step.add", "help", "menu.View"]
)
def test_dialogs_and_menus_draw_at_any_size(start, command_id):
    app = start(LEVEL)
    app.click(command_id) if command_id.startswith("menu.") else run(app, command_id)
    try_every_size(app)
    assert app.dialog


@pytest.mark.parametrize("size", [(720, 880), (683, 384), (480, 250)])
def test_a_small_window_shrinks_the_interface_and_can_still_be_used(start, size):
    app = start(LEVEL, size=size)
    shown = app.controls.painter.area
    assert shown.width >= 960 and shown.height >= 500
    assert app.controls.painter.surface is app.surface
    app.click((1, 0))
    app.menu("Level", "level.properties")
    assert app.document.modified and "Name, intro and notes" in app.text()


def test_the_game_on_its_own_draws_at_any_size(start):
    files.save(LEVEL, Path("level.json"))
    campaign = Campaign("pack", read_for_play("level.json")[0], Path("r.json"), "")
    game = PlayerApp(campaign, start().settings, lambda _: HeldWorker())
    for chord in "Right", "N", "Enter":
        for size in SIZES:
            game.frame(window := pygame.Surface(size, 0, 32), (), 0.1)
            assert window.get_at((0, 0))[:3] != (0, 0, 0)
        game.game.press(chord)
    game.close()


def test_a_mutation_that_is_pushed_out_of_the_window_is_not_drawn(start):
    app = evolving(start)
    painter, before = app.controls.painter, app.surface.get_buffer().raw
    area = pygame.Rect(0, painter.area.bottom + 50, 300, 200)
    draw_family(painter, area, app.app.context.shared(Generations).lineage, Type.BODY)
    assert app.surface.get_buffer().raw == before


def test_a_death_is_listed_without_the_health_that_would_overprint_it(start):
    app = start(drawn_level("@oooH"))
    app.press("F3")
    app.walk("RRR")
    said = app.text()
    assert "move 2, health 1" in said and "and dies move 3" in said and "3, health" not in said
