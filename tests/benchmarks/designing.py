"""Generated batches, judged through the public API; and repairs of the corpus's levels."""

import statistics
import time
from multiprocessing import Pool

import editor
from editor.analysis.difficulty import difficulty
from editor.analysis.requirements import straight_walk_wins, unobtainable_treasure
from editor.features.design.fixes import DEFAULT_SECONDS, best_fixes
from editor.features.design.generate import Order, generate
from editor.features.design.purpose import purposes
from editor.game.variants import NAMED, Variant
from editor.search.budget import Budget
from tests.benchmarks.figures import Figure, timed
from tests.careful import careful_games
from tests.corpus import LEVELS, level_of

EXTREME = Variant(24, 36, 40, 100_000, name="mdungeons-extreme-v0")


def batch(title, order, seconds_a_level):
    levels, seconds, began = [], [], time.perf_counter()
    for generated in generate(order):
        levels.append(generated.level)
        seconds.append(time.perf_counter() - began)
        began = time.perf_counter()
    problem = editor.MiniDungeonProblem(**order.variant.parameters())
    contents = [level.grid.rows() for level in levels]
    controls = [level.targets.as_control() for level in levels]
    quality, diversity, hits, _, _ = problem.evaluate(contents, controls)
    kills = [editor.prove(content)["shortest_kills"] or 0 for content in contents]
    forced = statistics.mean(each >= order.variant.enemies for each in kills)
    yield Figure(f"{title}: median time", statistics.median(seconds), "s")
    yield Figure(f"{title}: slowest", max(seconds), "s", at_most=seconds_a_level)
    yield Figure(f"{title}: pass quality", 100 * quality, "%", at_least=100)
    yield Figure(f"{title}: force their kills", 100 * forced, "%", at_least=100)
    yield Figure(f"{title}: pass diversity", 100 * diversity, "%", at_least=95)
    yield Figure(f"{title}: hit their targets", 100 * hits, "%", at_least=90)


def measure_generating():
    for variant, seconds in zip(NAMED, (1, 5, 5), strict=True):
        yield from batch(
            f"100 of {variant.name}", Order(variant, 100, sample_targets=True), seconds
        )
    yield from batch("100 of mdungeons-v0, targets 6 and 30", Order(NAMED[0], 100, 6, 30), 1)
    yield from batch(f"3 of {EXTREME.name}", Order(EXTREME, 3, 12, 160), 60)


def puzzles(order, seconds_a_level):
    title = f"{order.count} {order.difficulty} {order.variant.name}"
    title += ", sampled" if order.sample_targets else ""
    batch, seconds, began = [], [], time.process_time()
    for generated in generate(order):
        batch.append(generated.level)
        seconds.append(time.process_time() - began)
        began = time.process_time()
    grids = [level.grid for level in batch]
    controls = [level.targets.as_control() for level in batch if level.targets]
    quality, diversity, hits, _, _ = editor.make(order.variant.name).evaluate(
        [grid.rows() for grid in grids], controls or None
    )

    def share(name, holds, **aim):
        return Figure(f"{title}: {name}", 100 * statistics.mean(map(holds, grids)), "%", **aim)

    def forced(grid):
        return (editor.prove(grid.rows())["fewest_kills"] or 0) >= order.variant.enemies

    yield Figure(f"{title}: median CPU time", statistics.median(seconds), "s")
    yield Figure(f"{title}: slowest", max(seconds), "s", at_most=seconds_a_level)
    yield Figure(f"{title}: pass quality", 100 * quality, "%", at_least=100)
    yield Figure(f"{title}: pass diversity", 100 * diversity, "%", at_least=95)
    if controls:
        yield Figure(f"{title}: hit their targets", 100 * hits, "%")
    yield Figure(f"{title}: mean difficulty", statistics.mean(map(difficulty, grids)), "")
    yield share("every win takes the kills", forced, at_least=100)
    yield share("no litter", lambda g: all(purposes(g, Budget()).values()), at_least=100)
    yield share("all treasure", lambda g: not unobtainable_treasure(g, Budget()), at_least=100)
    if order.difficulty != "easy":
        yield share("straight walk loses", lambda g: not straight_walk_wins(g), at_least=100)
    if order.difficulty == "hard":
        yield share("all care loses", lambda g: not any(careful_games(g)), at_least=75)


def measure_puzzles():
    for name, count in ("easy", 100), ("medium", 100), ("hard", 100):
        yield from puzzles(Order(NAMED[0], count, difficulty=name), 5)
    yield from puzzles(Order(NAMED[0], 20, sample_targets=True, difficulty="hard"), 5)
    yield from puzzles(Order(NAMED[1], 20, difficulty="hard"), 30)
    yield from puzzles(Order(NAMED[2], 5, difficulty="hard"), 30)


def measure_repairing():
    """Repairs with the default allowance. Levels that pass as they are count as repaired."""
    entries = [
        entry
        for entry in LEVELS.values()
        if entry["variant"] == "mdungeons-v0" and not entry["id"].startswith(("noise", "edge"))
    ]
    with Pool() as pool:
        results = pool.map(_repair, entries, 4)
    changes = [tiles for seconds, tiles in results if tiles is not None and seconds <= 5]
    yield Figure(
        f"repaired within 5 s, of {len(entries)}",
        100 * len(changes) / len(entries),
        "%",
        at_least=90,
    )
    yield Figure(
        "tiles changed, median of those that needed any",
        statistics.median(filter(None, changes)),
        "tiles",
    )
    yield Figure("repair, slowest", max(seconds for seconds, _ in results), "s")


def _repair(entry):
    seconds, found = timed(best_fixes, level_of(entry), DEFAULT_SECONDS)
    return seconds, len(found.by_tiles.changes) if found.by_tiles else None
