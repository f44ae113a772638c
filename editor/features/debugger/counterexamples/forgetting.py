"""Experiments on the states that a search leaves out by mistaking them for others."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import product

from editor.features.debugger.counterexamples.evidence import Evidence, RecordedSearch, in_words
from editor.features.debugger.counterexamples.report import Cause, CauseName
from editor.features.debugger.counterexamples.trials import Failure, Puzzle
from editor.game.grid import Grid
from editor.game.tiles import ENEMIES
from editor.solvers.scripts.messages import Situation

BOTH, THE_ITEMS, HEALTH = "health and the items", "the items", "health"
PROBES = {
    "*@gooH": {BOTH, THE_ITEMS, HEALTH},
    "*@oooH": {BOTH, THE_ITEMS, HEALTH},
    "*@ogoH": {BOTH, HEALTH},
    "**g*@oogH": {BOTH, THE_ITEMS},
    "@oo.oH/##*###": {BOTH},
    "@oo.oH/#..###/#*.###": {BOTH},
    "@o.ooH/...###": {BOTH},
    "*@gooH" + "." * 6 + "/######......" * 11: {BOTH, THE_ITEMS, HEALTH},
    "*@ggoH": set(),
    "*@.ooH": set(),
    "@oo*oH": set(),
    "@" + "." * 24 + "H": set(),
    "@gg*$g*ogH": set(),
    "@...#H/.####./..g.../.####./......": set(),
    ".....#/.###.#/.@..#H/.####./......": set(),
}
"""Levels that can be won, each with the visited sets that can't win it, named by what they omit.

The large ones tell a visited set from a limit, which may be fixed or grow with the level.
"""
_CHANGES = {
    BOTH: "other health or other items gone",
    THE_ITEMS: "the same health and other items gone",
    HEALTH: "other health",
}
_PARTS: dict[str, Callable[[Grid, Situation], Hashable]] = {
    BOTH: lambda grid, state: None,
    THE_ITEMS: lambda grid, state: state[1],
    HEALTH: lambda grid, state: state[2],
    "which items are gone, beyond their number": lambda grid, state: (state[1], len(state[2])),
    "health, and which items are gone": lambda grid, state: len(state[2]),
    "the potions": lambda grid, s: (s[1], frozenset(c for c in s[2] if grid[c] in ENEMIES)),
    "the enemies": lambda grid, s: (s[1], frozenset(c for c in s[2] if grid[c] not in ENEMIES)),
    "": lambda grid, state: state[1:],
}
_PLACES: dict[str, Callable[[Grid, int, int], Hashable]] = {
    "": lambda grid, x, y: (x, y),
    "y": lambda grid, x, y: x,
    "x": lambda grid, x, y: y,
    "the position, beyond x + y": lambda grid, x, y: x + y,
    "the position, beyond y × height + x": lambda grid, x, y: y * grid.height + x,
    "the position, beyond x × width + y": lambda grid, x, y: x * grid.width + y,
    "the position": lambda grid, x, y: None,
}
_ROOMS = ("@..../...../...../....H", "@.*.../.g..o./..*g../.....H", "@./../../../.H")


def _key(place: str, part: str, grid: Grid, state: Situation) -> Hashable:
    return _PLACES[place](grid, *state[0]), _PARTS[part](grid, state)


def visited_set(evidence: Evidence) -> Cause | None:
    if evidence.trial.failure is Failure.NOT_A_WIN:
        return None
    return _by_twin_levels(evidence) or _by_its_expansions(evidence)


def _by_twin_levels(evidence: Evidence) -> Cause | None:
    """Looks only at answers, so it also serves a solver that never calls the game."""
    lost = {level for level in PROBES if not evidence.run(level).won}
    if any(evidence.run(level).ran_out_of_time for level in lost):
        return None
    for omitted, change in _CHANGES.items():
        predicted = {level for level, defeated in PROBES.items() if omitted in defeated}
        if lost == predicted and _can_matter(evidence, omitted):
            seen = (
                f"Of {len(PROBES)} test levels, it fails just those in which the hero must come "
                f"back to a tile with {change}."
            )
            return Cause(CauseName.VISITED_SET, f"Its visited set leaves out {omitted}.", seen)
    return None


def _can_matter(evidence: Evidence, omitted: str) -> bool:
    """Returns whether such a set could mistake a state of the small level's wins for another."""
    space, key = evidence.trial.puzzle.space, partial(_key, "", omitted, evidence.trial.grid)
    assert space
    keys = [key(state) for state in space.depth]
    return any(keys.count(key(state)) > 1 for state in space.left)


def _exhaustive_runs(evidence: Evidence) -> list[RecordedSearch]:
    levels: list[str | Puzzle] = [*(each.puzzle for each in evidence.failures), *PROBES, *_ROOMS]
    return list(filter(None, map(evidence.to_its_end, levels)))


def _fitting_key(runs: list[RecordedSearch]) -> tuple[str, str] | None:
    """Returns the key for each value of which the search expands one state, and only one."""

    def fits(place: str, part: str, run: RecordedSearch) -> bool:
        key = partial(_key, place, part, run.trial.grid)
        # Many searches forget to mark the start, which is harmless.
        keys = list(map(key, run.expanded_in_last_pass - {run.situations[0]}))
        known = {*keys, key(run.situations[0])}
        return len(set(keys)) == len(keys) and known.issuperset(map(key, run.dropped_in_last_pass))

    partial_keys = (pair for pair in product(_PLACES, _PARTS) if any(pair))
    return next((pair for pair in partial_keys if all(fits(*pair, run) for run in runs)), None)


def _needed_and_dropped(evidence: Evidence) -> Situation | None:
    """Returns a state that the level's right answer needs, and that the search never expands."""
    if not (run := evidence.to_its_end(evidence.trial.puzzle)):
        return None
    is_longer = evidence.trial.failure is Failure.LONGER
    return run.space.first_missing(run.expanded_in_last_pass, shortest=is_longer)


def _by_its_expansions(evidence: Evidence) -> Cause | None:
    if not (needed := _needed_and_dropped(evidence)):
        return None
    runs = _exhaustive_runs(evidence)
    if len(runs) < len(PROBES) or not (key := _fitting_key(runs)):
        return None
    seen = (
        f"On {len(runs)} levels, of the states that it generated and that differ only in that, it "
        f"always expanded just one. Here it never expands {in_words(needed)}."
    )
    omitted = ", and ".join(filter(None, key))
    return Cause(CauseName.VISITED_SET, f"Its visited set leaves out {omitted}.", seen)
