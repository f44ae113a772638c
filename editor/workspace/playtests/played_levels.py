"""Groups the attempts of many players by the exact grid that they were made on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from editor.game.grid import Grid
from editor.workspace.playtests.attempt_merging import ResultsFile


class PlayerAttempt(NamedTuple):
    player: str
    """This is the player's name or, if they gave none, their file's name."""
    number: int
    """This numbers the player's attempts at the level, from 1."""
    log: str
    seconds: float


@dataclass(slots=True)
class PlayedLevel:
    grid: Grid
    names: list[str] = field(default_factory=list)
    """A level has several names if it was renamed between playtests."""
    attempts: list[PlayerAttempt] = field(default_factory=list)
    players: int = 0

    @property
    def title(self) -> str:
        return self.names[0] if self.names else "Untitled"

    @property
    def logs(self) -> list[str]:
        return [each.log for each in self.attempts]


def played_levels(read: Sequence[ResultsFile]) -> dict[Grid, PlayedLevel]:
    """Returns the levels in order of appearance. Each unnamed file counts as one player."""
    levels: dict[Grid, PlayedLevel] = {}
    made: Counter[tuple[Grid, str | int]] = Counter()
    for index, file in enumerate(read):
        who, label = file.results.player or index, file.player_label
        for attempt in file.results.attempts:
            level = levels.setdefault(attempt.grid, PlayedLevel(attempt.grid))
            if attempt.name and attempt.name not in level.names:
                level.names.append(attempt.name)
            made[level.grid, who] += 1
            level.attempts.append(
                PlayerAttempt(label, made[level.grid, who], attempt.moves, attempt.seconds)
            )
    for grid, _ in made:
        levels[grid].players += 1
    return levels
