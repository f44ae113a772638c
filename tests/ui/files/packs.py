"""Levels, and ways to write and open a pack of them."""

from dataclasses import replace
from pathlib import Path

import pygame

from editor.formats import files
from editor.formats.loaded import Pack
from tests.corpus import drawn_level, save_pack

ROWS = {"A": "@g..H", "B": "@.g$H", "C": "@*.gH", "D": "@o..H"}
LEVELS = {
    name: replace(drawn_level(row), name=name, notes=f"About {name}.") for name, row in ROWS.items()
}
PATH = Path("pack.json")


def flipped(name):
    return replace(LEVELS[name], grid=drawn_level(ROWS[name][::-1]).grid)


def write(*levels):
    pack = Pack(tuple(LEVELS.get(each, each) for each in levels), "Mine", '{"week": 3}')
    save_pack(pack, PATH)


def stored(path=PATH):
    return list(files.load(path).levels)


def listed(app):
    return [each.own for each in app.session.pack.documents]


def titles(app):
    return " ".join(each.title for each in app.session.pack.documents)


def drop(app, path):
    app.post(pygame.DROPFILE, file=str(path))
    app.frame()
    app.frame()
