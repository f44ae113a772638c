"""Thousands of random inputs to the real app."""

import os
import random
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
import pytest

from editor.drawing import board
from editor.features.lessons.ui.teaching import Teaching
from editor.formats.loaded import Pack
from editor.game.level import Step
from editor.ui.common import file_dialogs
from editor.workspace.editing.pack_document import PackDocument
from tests.corpus import DATA, drawn_level
from tests.features.generations.runs import chromosome, write_generation
from tests.features.playtests.players import save

STEPS = int(os.environ.get("MONKEY_STEPS", 800))
SEEDS = range(int(os.environ.get("MONKEY_SEEDS", 2)))
LEVEL = drawn_level("@.g.*.", ".##o#.", "$.g..H", enemies=2)
TEXTS = ["3", "7", "0", "-1", "x", "<b>&", "é\0", " ", "a.csv"]
KEYS = ["Enter", "Esc", "Esc", "Tab", "Up", "Down", "Backspace", "F1", "F1"]


@pytest.fixture
def fenced_in(monkeypatch):
    """The monkey saves and overwrites, so its file dialogs can't leave the scratch folder."""
    listing, home = file_dialogs.Listing, Path.cwd()
    monkeypatch.setattr(file_dialogs, "Listing", lambda *_: listing(home))
    for name in "stack.npy", "ragged.csv":
        shutil.copy(DATA / "files" / name, name)
    save("results.json", "", (LEVEL, "RRRRRDD"), (LEVEL, "RRRDDRZR"))
    write_generation("run", 0, [chromosome(LEVEL.grid), "{"])


def random_input(app, chance, chords):
    roll = chance.random()
    width, height = app.surface.get_size()
    if roll < 0.3:
        app.press(chance.choice(chords))
    elif roll < 0.4:
        app.press(chance.choice(KEYS))
    elif roll < 0.62 and app.controls.spots:
        app.click(chance.choice(list(app.controls.spots)))
    elif roll < 0.76:
        app.hover((chance.randint(-1, 7), chance.randint(-1, 4)))
    elif roll < 0.9:
        app.button(
            chance.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP]),
            chance.choice([1, 1, 1, 2, 3, 4]),
        )
    elif roll < 0.92:
        app.move_pointer((chance.randrange(width), chance.randrange(height)))
        app.wheel(chance.choice([-1.0, 1.0, 0.3]), chance.choice([0, 0, 1.0]))
    elif roll < 0.95:
        app.type(chance.choice(TEXTS))
    elif roll < 0.955:
        app.resize(chance.choice([(960, 540), (1024, 640), (700, 400)]))
    elif roll < 0.96:
        app.post(pygame.DROPFILE, file=chance.choice(["stack.npy", "ragged.csv", "gone"]))
    else:
        app.finish_work(hurried=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_raises_and_undoing_everything_restores_the_start(start, fenced_in, seed):
    first = PackDocument(Pack((LEVEL,) * 3)).document if seed % 2 else LEVEL
    app, chance = start(first, size=(960, 540)), random.Random(seed)
    chords = [key for command in app.app.commands for key in command.keys]
    firsts, modes = {}, set()
    for step in range(STEPS):
        if step % 200 == 90:
            app.post(pygame.DROPFILE, file="results.json")
        if step % 60 == 0:
            app.press("Esc", "Esc", f"F{step // 60 % 4 + 1}")
        if step % 200 == 150:
            app.post(pygame.DROPFILE, file="run")
        for document in app.session.documents:
            if document not in firsts and not document.undo_label:
                firsts[document] = document.own
        random_input(app, chance, chords)
        modes.add(app.app.shell.mode)
    assert modes == set(app.app.shell.modes)
    for document, first in firsts.items():
        while document.undo_label:
            document.undo()
        assert document.own == first


def assert_equals_a_full_redraw(app):
    """Draws the same state again from nothing, and compares the pixels and the controls."""
    spots = {name: spot.area for name, spot in app.app.controls.spots.items()}
    pixels = pygame.surfarray.array2d(app.surface)
    app.surface.fill("magenta")
    app.app.controls.forget_regions()
    board._terrain_image.cache_clear()
    app.app._draw()
    assert spots == {name: spot.area for name, spot in app.app.controls.spots.items()}
    differing = np.argwhere(pixels != pygame.surfarray.array2d(app.surface))
    assert differing[:: len(differing) // 4 + 1].tolist() == []


@pytest.mark.parametrize("seed", SEEDS[1::2])
def test_a_partly_redrawn_frame_equals_a_fully_redrawn_one(start, fenced_in, seed):
    app, chance = start(LEVEL, size=(1280, 680)), random.Random(seed)
    app.session.add(PackDocument(Pack((LEVEL,) * 3)))
    app.settings.ui_scale = (125, 100)[seed // 2 % 2]
    chords = [key for each in app.app.commands if each.mode == "edit" for key in each.keys]
    for step in range(STEPS // 12):
        if step % 12 == 0:
            app.press("Esc", "Esc", "F1")
        random_input(app, chance, chords)
        if step % 5 == 0:
            app.finish_work(hurried=True)
        app.frame(0.25)  # Results fade, and tooltips and progress bars appear.
        app.frame(0)
        assert_equals_a_full_redraw(app)


def test_a_lesson_that_hides_the_figures_leaves_none_of_them_behind(start):
    app = start(LEVEL)
    app.finish_work()
    step = Step("Guess.", '{"figures": false}')
    app.document.commit(replace(LEVEL, lesson=(step,)), "lesson")
    app.app.context.shared(Teaching).go(0)
    app.frame()
    assert_equals_a_full_redraw(app)
    assert "hides the figures" in app.text()
