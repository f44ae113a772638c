"""The difficulties that can be ordered. Each is a range of the one estimate."""

from dataclasses import dataclass

from editor.analysis.difficulty import RANGES


@dataclass(frozen=True, slots=True)
class Difficulty:
    name: str
    description: str
    guard_damage: range
    """The damage that the guards of a store of potions may do."""

    @property
    def miss(self) -> str:
        """Returns what is said of a level that was ordered this difficult, and isn't."""
        return f"Misses its difficulty: no {self.name} level was found."


EASY = Difficulty("easy", "Difficulty 0: walking straight to the exit wins", range(0))
MEDIUM = Difficulty(
    "medium",
    f"Difficulty from {RANGES['medium']} to {RANGES['hard']}: walking straight loses",
    range(1, 3),
)
HARD = Difficulty(
    "hard",
    f"Difficulty {RANGES['hard']} or more: even the way of least damage loses",
    range(3, 5),
)
DIFFICULTIES = {each.name: each for each in (EASY, MEDIUM, HARD)}
