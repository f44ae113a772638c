"""Lays a sequence of events along a main path: fights in doorways, and the rest in rooms."""

from collections.abc import Iterable, Sequence
from random import Random

from editor.features.design.events import FIGHTS
from editor.features.design.main_path import MainPath

_SPOTS_TRIED = 12
# These are the costs of what makes a level look like a queue.
_SIDE_BY_SIDE, _ITEM_IN_CORRIDOR, _FIGHT_AWAY_FROM_ROOMS = 2.0, 1.5, 0.5


def event_positions(chance: Random, main_path: MainPath, events: str) -> list[int] | None:
    """Returns each event's index in the path, or None if they don't fit.

    Every fight is in a corridor, where there is no way round it. Dynamic programming finds the
    least costly positions among those near an even spread.
    """
    in_corridor, inner = main_path.in_corridor, range(1, len(main_path.path) - 1)
    earliest = _packed(events, inner, in_corridor)
    latest = _packed(events[::-1], reversed(inner), in_corridor)[::-1]
    if len(earliest) < len(events):
        return None
    best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0, ())}
    for number, (letter, first, last) in enumerate(zip(events, earliest, latest, strict=True)):
        even = first + (last - first) * (number + 1) / (len(events) + 1)
        spots = [at for at in range(first, last + 1) if in_corridor[at] or letter not in FIGHTS]
        ahead = {}
        for at in sorted(spots, key=lambda at: abs(at - even))[:_SPOTS_TRIED]:
            options = [
                (cost + _SIDE_BY_SIDE * (before == at - 1), positions)
                for before, (cost, positions) in best.items()
                if before < at
            ]
            if options:
                cost, positions = min(options)
                cost += _cost_at(in_corridor, at, letter) + 0.4 * chance.random()
                ahead[at] = cost, (*positions, at)
        best = ahead
    return list(min(best.values())[1]) if best else latest


def _packed(events: str, indices: Iterable[int], in_corridor: Sequence[bool]) -> list[int]:
    """Returns the first index that each event can take, for as many events as fit."""
    taken: list[int] = []
    for at in indices:
        if len(taken) < len(events) and (in_corridor[at] or events[len(taken)] not in FIGHTS):
            taken.append(at)
    return taken


def _cost_at(in_corridor: Sequence[bool], at: int, letter: str) -> float:
    if letter in FIGHTS:
        return _FIGHT_AWAY_FROM_ROOMS * (in_corridor[at - 1] and in_corridor[at + 1])
    return _ITEM_IN_CORRIDOR * in_corridor[at]
