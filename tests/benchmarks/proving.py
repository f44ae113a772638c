"""`prove` with its default two seconds, on the named variants' levels."""

import time

from editor.search.budget import Budget
from editor.search.proof import proofs
from tests.benchmarks.figures import Figure, percentile
from tests.corpus import LEVELS, grid_of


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
