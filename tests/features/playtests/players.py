"""Simulated players, who wander towards the exit, die, undo and give up."""

from pathlib import Path

from editor.features.playtests.formats import results
from editor.features.playtests.formats.results import Attempt, Results
from editor.game.rules import MOVES, Status, start_state, step
from editor.game.terrain import Terrain
from editor.game.tiles import Tile
from editor.search.budget import Budget
from editor.search.moves_left import MovesLeft


def wander(grid, chance, opening="", most=150):
    """A log that starts with the moves of `opening`."""
    terrain, states, log = Terrain(grid), [start_state(grid)], ""
    to_exit = terrain.distances([terrain.place(cell) for cell in grid.find(Tile.EXIT)])
    while len(log) < most and states[-1].status is not Status.WIN:
        if states[-1].status is Status.LOSE:
            if chance.random() < 0.6:
                break
            count = chance.randint(1, min(12, len(states) - 1))
            states, log = states[:-count], log + "Z" * count
        after = {move: step(grid, states[-1], move)[0] for move in MOVES}
        open_ways = [move for move in MOVES if after[move] != states[-1]]
        if not open_ways:
            break
        move = min(open_ways, key=lambda way: to_exit[terrain.place(after[way].position)])
        if len(log) < len(opening):
            move = opening[len(log)]
        elif chance.random() < 0.4:
            move = chance.choice(open_ways)
        states, log = [*states, after[move]], log + move
    return log


def simulate(folder, levels, players, tries, chance):
    """Writes a file a player, with so many attempts at each level, and returns their paths."""
    wins = [MovesLeft(each.grid, Budget()).way_out(start_state(each.grid)) for each in levels]
    paths = []
    for number in range(1, players + 1):
        attempts = []
        for level, win in zip(levels, wins, strict=True):
            for _ in range(tries):
                log = wander(level.grid, chance, win[: chance.randrange(len(win))], 2 * len(win))
                attempts.append(Attempt(level.grid, level.name, log, len(log) / 2, "restart"))
        paths.append(Path(folder, f"results-{number}.json"))
        paths[-1].write_bytes(results.write(Results(f"Player {number}", tuple(attempts))))
    return paths


def save(name, player, *attempts):
    """Each attempt is a level and a log, and perhaps an outcome and an id."""
    made = tuple(
        Attempt(level.grid, level.name, log, len(log), *(outcome or ["restart"]))
        for level, log, *outcome in attempts
    )
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(results.write(Results(player, made)))
    return name
