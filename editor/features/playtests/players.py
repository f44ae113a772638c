"""Tells who played, and gives each player a label that no other has."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from editor.features.playtests.attempt_merging import ResultsFile
from editor.features.playtests.formats.results import Attempt
from editor.formats.files import natural_order

_TAG_LENGTH = 4  # The page's list of players shows as much of an id.
_SORTED_BY = 200  # Python refuses to read a very long run of digits as a number.


@dataclass(frozen=True, slots=True)
class Player:
    label: str
    name: str
    id: str
    sittings: tuple[tuple[Attempt, ...], ...]
    """Each has attempts in the order of play. Results without an id don't say which came first."""


def distinct_labels(files: Sequence[ResultsFile]) -> list[str]:
    """Labels each file's player. Namesakes also get the start of their id, or else their source."""
    uses = Counter(file.player_label for file in files)
    labels: dict[str, None] = {}
    for file in files:
        label, found = file.player_label, file.results
        if uses[label] > 1 and found.player_id:
            label += f" #{found.player_id[:_TAG_LENGTH]}"
        elif uses[label] > 1 and found.player:
            label += f" ({file.source})"
        numbered = (f"{label} ({n})" if n > 1 else label for n in count(1))
        labels[next(each for each in numbered if each not in labels)] = None
    return list(labels)


def players_of(joined: Iterable[ResultsFile]) -> list[Player]:
    """Returns the players of what `without_repeats` kept, in the order of their labels.

    Results without an id go by their name: they are one player's, who is the one with that name
    and an id, if there is exactly one. Whoever gave neither a name nor a move is left out.
    """
    files = [file for file in joined if file.results.player or file.results.attempts]
    names = [file.older_name or file.results.player for file in files]
    with_ids = Counter(names[n] for n, file in enumerate(files) if file.results.player_id)
    owned: dict[str | int, list[ResultsFile]] = {}
    for index, file in sorted(enumerate(files), key=lambda item: not item[1].results.player_id):
        name = names[index]
        goes_by_name = name and (not file.results.player_id or with_ids[name] == 1)
        owned.setdefault(name if goes_by_name else index, []).append(file)
    labels = distinct_labels([own[0] for own in owned.values()])
    players = [
        Player(
            label,
            own[0].results.player,
            own[0].results.player_id,
            tuple(file.results.attempts for file in sorted(own, key=files.index)),
        )
        for label, own in zip(labels, owned.values(), strict=True)
    ]
    return sorted(players, key=lambda each: (natural_order(each.label[:_SORTED_BY]), each.label))
