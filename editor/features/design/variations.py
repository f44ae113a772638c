"""Small random changes that may move a level one way. The exit stays behind its guards."""

from itertools import takewhile

from editor.analysis.benchmark_score import BenchmarkScore
from editor.benchmark.scores import bands
from editor.features.design import additions, puzzle_additions
from editor.features.design.additions import Changes, Draft
from editor.game.grid import Cell
from editor.game.level import Targets
from editor.game.rules import Run, replay
from editor.game.tiles import ENEMIES, Tile
from editor.search.dungeon import Dungeon
from editor.search.straight import straight_walk


def harder(draft: Draft, run: Run) -> Changes:
    roll = draft.chance.random()
    if roll < 0.35:
        return puzzle_additions.store(draft, run, range(1, 5), near_the_start=True)
    if roll < 0.6:
        return puzzle_additions.shortcut(draft, run)
    if roll < 0.7:
        return puzzle_additions.decoy(draft)
    if roll < 0.8 and (aside := _one_of(draft, draft.mouths(beside=run.path), Tile.POTION)):
        return aside | _one_of(draft, _on(run, Tile.POTION), Tile.EMPTY)
    if roll < 0.9 and len(potions := draft.grid.find(Tile.POTION)) > 1:
        return dict.fromkeys(draft.chance.sample(potions, 2), Tile.EMPTY)
    swaps = (Tile.GOBLIN, Tile.OGRE), (Tile.POTION, Tile.EMPTY), (Tile.EMPTY, Tile.GOBLIN)
    old, new = draft.chance.choice(swaps)
    return _one_of(draft, _on(run, old), new)


def easier(draft: Draft, run: Run) -> Changes:
    """Weakens the shortest win's or the straight walk's fights, or shuts a false way."""
    straight = replay(draft.grid, straight_walk(Dungeon(draft.grid))[0])
    astray = [cell for cell in draft.grid.find(*ENEMIES) if cell not in run.path]
    if astray and draft.chance.random() < 0.25:
        return _one_of(draft, astray, Tile.SOLID)
    swaps = (Tile.OGRE, Tile.GOBLIN), (Tile.EMPTY, Tile.POTION), (Tile.GOBLIN, Tile.EMPTY)
    changes: Changes = {}
    for old, new in draft.chance.choices(swaps, (2, 3, 1), k=draft.chance.randint(1, 3)):
        changes |= _one_of(draft, _on(draft.chance.choice((run, straight)), old), new)
    return changes


def longer(draft: Draft, run: Run) -> Changes:
    """Moves the start back, or puts a wall in the way and perhaps a passage round it."""
    roll, floor, start = draft.chance.random(), _on(run, Tile.EMPTY), run.path[0]
    if roll < 0.35:
        if mouths := draft.mouths(beside=_before_any_item(run, run.path)):
            way = draft.tunnel(mouths[0], lambda _: draft.chance.random())
            way = way[: draft.chance.randint(1, len(way))]
            return dict.fromkeys([start, *way], Tile.EMPTY) | {way[-1]: Tile.PLAYER}
        roll = draft.chance.uniform(0.35, 1)
    if roll < 0.5:
        spots = [
            cell for cell in draft.open if draft.grid[cell] is Tile.EMPTY and cell not in floor
        ]
        return {start: Tile.EMPTY} | _one_of(draft, spots, Tile.PLAYER) if spots else {}
    wall = _one_of(draft, floor, Tile.SOLID)
    return wall | _way_round(draft, run, *wall) if wall and roll < 0.85 else wall


def _way_round(draft: Draft, run: Run, wall: Cell) -> Changes:
    """Digs a passage from the floor before the wall to the floor after it, past no item."""
    at = run.path.index(wall)
    before = _before_any_item(run, run.path[at::-1])
    after = _before_any_item(run, run.path[at:])
    for mouth in draft.mouths(beside=before):
        for way, end in draft.tunnels_through(mouth):
            if end in after and wall not in (end, *draft.open_around(mouth)):
                return dict.fromkeys(way, Tile.EMPTY)
    return {}


def shorter(draft: Draft, run: Run) -> Changes:
    """Moves an end up to its nearest item, or opens a wall beside the route."""
    if draft.chance.random() < 0.5:
        path = draft.chance.choice((run.path, run.path[::-1]))
        moved = _one_of(draft, _before_any_item(run, path)[1:], run.grid[path[0]])
        return {path[0]: Tile.EMPTY} | moved if moved else {}
    walls = [near for cell in run.path for near in draft.around(cell) if not draft.grid[near]]
    return _one_of(draft, [wall for wall in walls if len(draft.open_around(wall)) > 1], Tile.EMPTY)


def richer(draft: Draft, run: Run) -> Changes:
    if draft.chance.random() < 0.5:
        return draft.chance.choice((additions.vault, puzzle_additions.paid_vault))(draft)
    return _one_of(draft, draft.grid.find(Tile.EMPTY), Tile.TREASURE)


def target_gaps(score: BenchmarkScore, targets: Targets) -> dict[str, int]:
    """Returns how much more would hit each target, by `info` key. It is negative for less."""
    gaps = {}
    for key, band in bands(targets, score.variant).items():
        value, hits = score.info.get(key, 0), band.whole_values
        gaps[key] = min(max(value, hits[0]), hits[-1]) - value
    return gaps


def target_gap(score: BenchmarkScore, targets: Targets) -> int:
    return sum(map(abs, target_gaps(score, targets).values()))


def towards_targets(draft: Draft, score: BenchmarkScore, targets: Targets) -> Changes:
    """Returns a change that is aimed at a figure which misses its target."""
    misses = [(key, gap) for key, gap in target_gaps(score, targets).items() if gap]
    if not (misses and score.route):
        return {}
    run, (key, gap) = replay(score.grid, score.route), draft.chance.choice(misses)
    if key == "solution_length":
        return longer(draft, run) if gap > 0 else shorter(draft, run)
    old, new = (Tile.EMPTY, Tile.TREASURE) if gap > 0 else (Tile.TREASURE, Tile.EMPTY)
    if not (cells := _on(run, old)):
        return longer(draft, run)  # To make floor for the treasure.
    count = min(len(cells), draft.chance.choice((1, abs(gap), abs(gap))))
    return dict.fromkeys(draft.chance.sample(cells, count), new)


def _on(run: Run, kind: Tile) -> list[Cell]:
    return [cell for cell in dict.fromkeys(run.path) if run.grid[cell] is kind]


def _one_of(draft: Draft, cells: list[Cell], tile: Tile) -> Changes:
    free = [cell for cell in cells if cell not in draft.locks]
    return {draft.chance.choice(free): tile} if free else {}


def _before_any_item(run: Run, path: tuple[Cell, ...]) -> list[Cell]:
    """Returns the path's first cell, and the empty floor that follows it."""
    return [path[0], *takewhile(lambda cell: run.grid[cell] is Tile.EMPTY, path[1:])]
