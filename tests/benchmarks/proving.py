"""`prove` on the named variants' levels, and exact search on the deep puzzles."""

import json
import time

from editor.analysis.what_if import what_ifs
from editor.game.grid import Grid
from editor.game.tiles import Tile
from editor.search.budget import Budget
from editor.search.proof import proofs, prove
from tests.benchmarks.figures import Figure, percentile
from tests.benchmarks.plain_search import plain_shortest_moves
from tests.corpus import DATA, LEVELS, grid_of


def measure():
    waits, undecided, fewest = [], 0, []
    for entry in LEVELS.values():
        if not (entry["variant"] and entry["proof"]):
            continue
        began, decided_after = time.perf_counter(), None
        for proof in proofs(grid_of(entry), Budget(2)):
            if decided_after is None and (proof.shortest or proof.winnable is False):
                decided_after = time.perf_counter() - began
        undecided += decided_after is None
        waits.append((decided_after or 2) * 1000)
        if entry["proof"]["fewest_kills"] is not None:
            fewest.append(proof.fewest_kills == entry["proof"]["fewest_kills"])
    yield Figure(
        f"winnable and shortest, p95 of {len(waits)}", percentile(waits, 95), "ms", at_most=100
    )
    yield Figure("winnable and shortest, slowest", max(waits), "ms")
    yield Figure("winnable or shortest undecided", undecided, "levels", at_most=0)
    yield Figure(
        f"fewest kills decided, of {len(fewest)}", 100 * sum(fewest) / len(fewest), "%", at_least=95
    )


def _processor_seconds(function, *arguments):
    began = time.process_time()
    result = function(*arguments)
    return time.process_time() - began, result


def measure_deep_puzzles():
    for path in sorted((DATA / "puzzles").glob("*.json")):
        grid, ours, plain = Grid.from_rows(json.loads(path.read_text())["content"]), [], []
        for _ in range(7):
            seconds, proof = _processor_seconds(prove, grid, Budget())
            ours.append(seconds)
            seconds, moves = _processor_seconds(plain_shortest_moves, grid)
            plain.append(seconds)
            assert len(proof.shortest) == moves
        title = f"{path.stem}: prove, against a plain A* of {1000 * min(plain):.1f} ms"
        yield Figure(title, min(ours) / min(plain), "times", at_most=3)
        maps = {tile: _processor_seconds(list, what_ifs(grid, 0, tile, 60)) for tile in Tile}
        assert all(results[-1].complete for _, results in maps.values())
        slowest = max(maps, key=lambda tile: maps[tile][0])
        title = f"{path.stem}: whole what-if map of the slowest tile ({slowest.label})"
        yield Figure(title, maps[slowest][0], "s", at_most=3)
