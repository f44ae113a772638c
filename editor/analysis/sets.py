"""A set of levels: a summary of each, and what the benchmark says of them together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self

from editor.analysis.both_verdicts import BothVerdicts, assess
from editor.analysis.difficulty import difficulty
from editor.benchmark import diversity
from editor.benchmark.diversity import Signature
from editor.benchmark.scores import passes, passing_share
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going
from editor.game.tiles import Tile
from editor.game.variants import Variant
from editor.game.words import counted, percent

MOST_COMPARED = 2000
METRICS = {
    "quality": "Benchmark quality",
    "difficulty": "Difficulty (estimate)",
    "shortest_moves": "Shortest win, moves",
    "shortest_kills": "Shortest win, kills",
    "fewest_kills": "Fewest kills",
    "solution_length": "Solver's route length",
    "col_treasures": "Solver's treasure",
    "pops": "Solver's tries",
    "enemies": "Enemies",
    "potions": "Potions",
    "treasures": "Treasure",
    "walls": "Solid tiles",
    "controlability": "Controlability",
}


@dataclass(frozen=True, slots=True)
class LevelSummary:
    variant: Variant
    signature: Signature
    passes_benchmark: bool
    passes_rules: bool | None
    metrics: dict[str, float | None]

    @property
    def passes(self) -> bool:
        return self.passes_benchmark and self.passes_rules is True

    @classmethod
    def of(cls, result: BothVerdicts, estimate: float | None = None) -> Self:
        score = result.score
        known = score.info | result.rule_check.proof.fields()
        known |= {
            "quality": score.quality,
            "difficulty": estimate,
            "pops": sum(score.solution.pops) if score.solution else None,
            "walls": score.grid.count(Tile.SOLID),
            "controlability": result.controlability,
        }
        metrics = {name: known.get(name) for name in METRICS}
        signature = Signature.of(score.grid, score.info)
        return cls(score.variant, signature, score.passes, result.rule_check.passes, metrics)


def summarise(levels: Sequence[Level], pulse: Pulse = keep_going) -> list[LevelSummary]:
    return [
        LevelSummary.of(assess(level, pulse=pulse), difficulty(level.grid, pulse))
        for level in levels
    ]


@dataclass(frozen=True, slots=True)
class NearDuplicate:
    """Why a level fails set diversity."""

    score: float
    other: int
    """The level that it is most like."""
    reason: str


@dataclass(frozen=True, slots=True)
class SetScores:
    shares: dict[str, float | None]
    """None for diversity in a set too large to compare, and controlability without targets."""
    twins: dict[int, NearDuplicate] = field(default_factory=dict)
    undecided: int = 0
    """Time ran out on the design rules of this many levels, so their share is a lower bound."""

    @property
    def caveat(self) -> str:
        levels = counted(self.undecided, "level")
        return f"The design rules are undecided for {levels}" if self.undecided else ""


def set_scores(summaries: Sequence[LevelSummary], pulse: Pulse = keep_going) -> Iterator[SetScores]:
    """Yields the scores without diversity, which is slow, and then with it, within each variant."""
    hits = [summary.metrics["controlability"] for summary in summaries]
    shares = {
        "quality": passing_share(float(summary.passes_benchmark) for summary in summaries),
        "diversity": None,
        "controlability": passing_share(hit or 0 for hit in hits) if set(hits) != {None} else None,
        "design rules": passing_share(float(summary.passes_rules is True) for summary in summaries),
    }
    undecided = sum(summary.passes_rules is None for summary in summaries)
    yield SetScores(shares, undecided=undecided)
    groups: dict[tuple[float, ...], list[int]] = {}
    for index, summary in enumerate(summaries):
        groups.setdefault(tuple(summary.variant.parameters().values()), []).append(index)
    if max(map(len, groups.values())) <= MOST_COMPARED:
        twins = {
            k: v for group in groups.values() for k, v in _twins(summaries, group, pulse).items()
        }
        yield SetScores(
            shares | {"diversity": (len(summaries) - len(twins)) / len(summaries)}, twins, undecided
        )


def _twins(
    summaries: Sequence[LevelSummary], group: list[int], pulse: Pulse
) -> dict[int, NearDuplicate]:
    from editor.benchmark.removal import removals  # Not above: workers start without numpy.

    signatures = [summaries[index].signature for index in group]
    similarity = diversity.similarities(signatures, summaries[group[0]].variant.diversity, pulse)
    twins = {}
    for row, score in removals(similarity, pulse):
        if not passes(score):
            similarity[row, row] = -1
            other = int(similarity[row].argmax())
            twins[group[row]] = NearDuplicate(
                score, group[other], _reason(signatures[row], signatures[other])
            )
    return twins


def _reason(one: Signature, other: Signature) -> str:
    tiles = f"{percent(diversity.differing_share(one, other))} of their tiles differ."
    if not one.events and not other.events:
        return f"The solver meets nothing in either, or finds no route. {tiles}"
    alike = percent(diversity.likeness(one.events, other.events))
    return (
        f"The order of fights, potions and treasure on their routes is {alike} alike, and {tiles}"
    )
