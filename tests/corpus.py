"""The levels with known answers, and ways to make small ones."""

import json
from pathlib import Path

from editor.formats import files, pack
from editor.game import variants
from editor.game.grid import Grid
from editor.game.level import Level
from editor.solvers.solver import Question, best_answer
from editor.solvers.table import solver_named

DATA = Path(__file__).parent / "data"
ROOT = Path(__file__).parent.parent


def _lines(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


LEVELS = {entry["id"]: entry for entry in _lines("levels.jsonl")}
SETS = _lines("sets.jsonl")
PUBLISHED = LEVELS["published-example-000"]


def save_pack(contents, path):
    files.write(path, files.encode_pack(contents, pack.FORMAT)[0])


def content_of(entry):
    return [[int(digit) for digit in row] for row in entry["rows"]]


def grid_of(entry):
    return Grid.from_rows(content_of(entry))


def level_of(entry):
    return Level(grid_of(entry), variants.identify(variants.Variant(**entry["params"])))


def drawn(*rows):
    """A grid from the engine's characters, with '.' for floor."""
    return Grid.from_rows([["#.@H*$go".index(char) for char in row] for row in rows])


def drawn_level(*rows, enemies=1):
    grid = drawn(*rows)
    return Level(grid, variants.Variant(*grid.size, enemies))


def random_grid(chance, width, height, weights=(2, 4, 0, 0, 2, 1, 3, 2)):
    """With one player and one exit."""
    tiles = chance.choices(range(8), weights, k=width * height)
    start, end = chance.sample(range(width * height), 2)
    tiles[start], tiles[end] = 2, 3
    return Grid(width, height, bytes(tiles))


def answer_of(name, grid, variant, seconds=60, traced=False):
    return best_answer(solver_named(name), Question(grid, variant, seconds, traced))
