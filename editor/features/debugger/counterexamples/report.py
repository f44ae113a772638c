"""The result of a search for a counterexample, in words and as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from editor.features.debugger.conditions import Conditions
from editor.features.debugger.counterexamples.trials import Failure, Trial
from editor.game import variants
from editor.game.level import Level
from editor.game.rules import Status, replay
from editor.game.words import counted, cut_short
from editor.solvers.scripts.messages import End


def level_name(solver_title: str) -> str:
    return f"Breaks {solver_title}"


_MOST_MOVES_QUOTED = 40


class CauseName(StrEnum):
    VISITED_SET = "visited-set"
    HEURISTIC = "heuristic"
    GOAL_TEST = "goal-test"
    ROUTE = "route"
    RULES = "rules"


@dataclass(frozen=True, slots=True)
class Cause:
    name: CauseName
    finding: str
    """A short sentence that says what is wrong."""
    evidence: str
    """The experiment that bears it out."""


@dataclass(frozen=True, slots=True)
class Counterexample:
    trial: Trial
    cause: Cause | None = None
    is_cause_undecided: bool = False
    """Whether time ran out in the experiments, which might otherwise have shown a cause."""
    is_minimal: bool = True
    is_confirmed: bool = True
    """Whether it also failed with nothing kept from earlier calls."""
    is_random: bool = False
    passes: int = 0
    reruns: int = 0
    seconds_waited: float = 0
    conditions: Conditions = field(default_factory=Conditions)

    @property
    def failure_text(self) -> str:
        trial, reply = self.trial, self.trial.seen.reply
        shortest, run = trial.puzzle.shortest, replay(trial.grid, trial.route or "")
        truth = f"{shortest} wins" if shortest else "no win exists"
        if shortest and len(shortest) > _MOST_MOVES_QUOTED:
            truth = "another wins" if trial.failure is Failure.LONGER else "the level can be won"
        if trial.failure is Failure.ENDLESS:
            states = counted(len(trial.puzzle.space or ()), "state")
            if reply.end is End.OUT_OF_MEMORY:
                return f"It used up its memory, on a level that has only {states}."
            spent = counted(trial.seen.calls, "call") + " on the game"
            spent = f"{self.seconds_waited:.0f} s" if reply.end is End.OUT_OF_TIME else spent
            return f"It was still running after {spent}, on a level that has only {states}."
        if reply.end is End.EXITED:
            return f"It ends its own process, with status {reply.detail}."
        if reply.end is not End.RETURNED:
            return f"It fails at {reply.detail.rstrip('.')}."
        if trial.failure is Failure.NO_ROUTE:
            return f"It returns {'no' if reply.route is None else 'an empty'} route, but {truth}."
        moves = cut_short(run.moves, _MOST_MOVES_QUOTED)
        if trial.failure is Failure.LONGER:
            fewest = len(shortest or "")
            return f"Its route, {moves}, takes {run.moves_played} moves, but {truth} in {fewest}."
        x, y = run.end.position
        ending = "dies" if run.end.status is Status.LOSE else "ends"
        said = f"Its route, {moves}, {ending} at {x}, {y}, {'but' if shortest else 'and'} {truth}."
        return f"{said} {reply.detail}".rstrip()  # How we read its pairs may be what went wrong.

    @property
    def cause_sentences(self) -> list[str]:
        if before := self.conditions.before:
            earlier = counted(len(before), "earlier level")
            earlier = "the same level" if before == (self.trial.grid,) else earlier
            return [
                f"It fails once it has solved {earlier} in the same process.",
                "Started afresh it passes, so it keeps something from one call to the next.",
            ]
        if self.cause:
            return [self.cause.finding, self.cause.evidence]
        if self.is_cause_undecided:
            return ["Time ran out before the experiments on its cause were done."]
        return [] if self.trial.failure is Failure.ERROR else ["No experiment shows a cause."]

    @property
    def caveats(self) -> list[str]:
        caveats = []
        if self.passes:
            runs = f"{self.passes} of {counted(self.reruns, 'more run')}"
            caveats.append(f"The failure is intermittent: it passed {runs} on this level.")
        if not self.is_confirmed:
            caveats.append("It couldn't be copied, so what it keeps between calls may play a part.")
        if not self.is_minimal:
            caveats.append("Time ran out while shrinking, so a smaller level may fail too.")
        return caveats

    def level(self, title: str) -> Level:
        grid = self.trial.grid
        variant = variants.assume(*grid.size).changed(enemies=0)
        level = Level(grid, variant, name=level_name(title), notes=Report(self).explanation)
        return self.conditions.stored_in(level)


@dataclass(slots=True)
class Report:
    found: Counterexample | None = None
    levels_tried: int = 0
    held: int = 0
    """The levels on which it was right."""
    sizes: set[tuple[int, int]] = field(default_factory=set)
    """The widths and heights of those levels."""
    unconfirmed: int = 0
    """The levels on which it failed, but not when it was started afresh."""

    @property
    def is_undecided(self) -> bool:
        """Whether time ran out before the solver had passed or failed on any level."""
        return not (self.found or self.held or self.unconfirmed)

    @property
    def sentences(self) -> list[str]:
        if found := self.found:
            return [found.failure_text, *found.cause_sentences, *found.caveats]
        held, undecided = self.held, self.levels_tried - self.held - self.unconfirmed
        said = ["Time ran out before any level was decided."] if self.is_undecided else []
        if held:
            levels = f"{counted(held, 'level')}{self._sizes_text}"
            said.append(f"It held on {levels}. That doesn't prove it right on others.")
        if undecided:
            more = " more" if held else ""
            said.append(f"On {undecided:,}{more} it was too slow to judge, which is no failure.")
        if self.unconfirmed:
            failed = counted(self.unconfirmed, "level")
            said.append(f"It failed on {failed}, but we couldn't make that happen again.")
        return said

    @property
    def _sizes_text(self) -> str:
        by_area = sorted(self.sizes, key=lambda size: (size[0] * size[1], size))
        smallest, largest = (f"{width}×{height}" for width, height in (by_area[0], by_area[-1]))
        if smallest == largest:
            return f" of {largest}"
        widest, tallest = map(max, zip(*by_area, strict=True))
        return f" from {smallest} to {largest}, up to {widest} wide and {tallest} tall"

    @property
    def explanation(self) -> str:
        return " ".join(self.sentences)

    def fields(self, history: Sequence[str]) -> dict[str, Any]:
        """Returns the keys of `counterexample --json` and `editor.counterexample`."""
        found = self.found
        undecided = {"found": self.is_undecided, "causes": found and found.is_cause_undecided}
        return {
            "found": found is not None,
            "content": found and found.trial.grid.rows(),
            "before": [grid.rows() for grid in found.conditions.before] if found else [],
            "failure": found and str(found.trial.failure),
            "route": found and found.trial.route,
            "shortest_route": found and found.trial.puzzle.shortest,
            "levels_tried": self.levels_tried,
            "causes": [str(found.cause.name)] if found and found.cause else [],
            "history": list(history),
            "undecided": [key for key, is_unknown in undecided.items() if is_unknown],
            "explanation": self.explanation,
        }
