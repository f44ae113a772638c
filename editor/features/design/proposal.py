"""A change that is offered, with what the level is like before and after it."""

from dataclasses import dataclass

from editor.analysis.both_verdicts import BothVerdicts
from editor.analysis.intentions import Checked
from editor.features.design.repairing.ranking import changed_cells, events_on, kept_in_order
from editor.game.grid import Cell
from editor.game.words import counted, score_text

_MUCH_SHORTER_SHARE, _MUCH_SHORTER_MOVES = 0.2, 4
_MUCH_EASIER = 0.1


def is_much_shorter(old: int | None, new: int | None) -> bool:
    return bool(old and new and old - new >= max(_MUCH_SHORTER_SHARE * old, _MUCH_SHORTER_MOVES))


@dataclass(frozen=True, slots=True)
class Proposal:
    title: str
    before: BothVerdicts
    after: BothVerdicts
    difficulty_before: float | None
    difficulty_after: float | None
    gain: str = ""
    """A suggestion says here what it brings, in a few words."""
    meant_to_be_easier: bool = False
    unmet: tuple[Checked, ...] = ()
    """These intentions aren't proven to hold afterwards. None of them was before."""

    @property
    def changes(self) -> list[Cell]:
        return changed_cells(self.before.level.grid, self.after.level.grid)

    @property
    def raises_budget(self) -> bool:
        return self.after.level.variant.solver > self.before.level.variant.solver

    @property
    def moves(self) -> tuple[int | None, int | None]:
        """Returns the length of the shortest win before and after, where that is known."""
        old, new = self.before.rule_check.proof.shortest, self.after.rule_check.proof.shortest
        return len(old) if old else None, len(new) if new else None

    @property
    def events_kept(self) -> tuple[int, int] | None:
        """Returns how many of the shortest win's fights and potions keep their order, of all."""
        old, new = (each.rule_check.proof.shortest_run for each in (self.before, self.after))
        if not (old and new and (events := events_on(old.grid, old.path))):
            return None
        return kept_in_order(events, events_on(new.grid, new.path)), len(events)

    @property
    def unmet_in_words(self) -> list[str]:
        return [
            f"“{each.intention.described(self.after.level.grid)}” "
            + ("is undecided." if each.holds is None else f"still doesn't hold: {each.why}.")
            for each in self.unmet
        ]

    @property
    def warnings(self) -> list[str]:
        """Returns a sentence for each thing that the designer would lose, or still lack."""
        found = self.unmet_in_words
        old, new = self.moves
        if new and is_much_shorter(old, new):
            found.append(f"The shortest win falls from {old} to {counted(new, 'move')}.")
        was, now = self.difficulty_before, self.difficulty_after
        known = was is not None and now is not None and not self.meant_to_be_easier
        if known and round((was or 0) - (now or 0), 2) >= _MUCH_EASIER:
            found.append(f"The estimated difficulty falls from {was:.2f} to {now:.2f}.")
        was, now = self.before.controlability, self.after.controlability
        if was is not None and now is not None and now < was:
            found.append(f"This lowers controlability from {score_text(was)} to {score_text(now)}.")
        return found
