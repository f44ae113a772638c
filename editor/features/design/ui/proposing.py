"""Previews a fix or a suggestion until it is accepted or discarded."""

from functools import partial

from editor.analysis.design_rules import Rule
from editor.drawing.theme import Type
from editor.features.design.fixes import Fixes, fixes
from editor.features.design.proposal import Proposal
from editor.features.design.repairing.goals import Extra, Goal
from editor.features.design.ui import proposal_panels
from editor.game.level import Level
from editor.ui.common.context import Context
from editor.ui.kit.column import ROW, Column, split
from editor.ui.kit.commands import Command
from editor.ui.kit.progress import draw_progress, waiting_share
from editor.workspace.jobs.job import Job

_RULE_NAMES = {
    Rule.REGION: "join the regions",
    Rule.ENDS: "one player and one exit",
    Rule.PLAIN: "half solid or empty",
    Rule.WINNABLE: "make it winnable",
    Rule.KILLS: "force the kills",
}


class Proposing:
    def __init__(self, context: Context, job: Job[Fixes]) -> None:
        self._job = job
        self._context = context
        self.proposal: Proposal | None = None
        self._base: Level | None = None
        """A preview is open for this level."""
        self._fixing: tuple[Goal] | None = None
        """This holds the goal of a search. It is a tuple, as None is a goal too."""
        self._found = Fixes()
        self._wants_budget: bool | None = None
        """This says which of two fixes the user has chosen, if any."""

    @property
    def active(self) -> bool:
        return self._base is not None

    def commands(self) -> list[Command]:
        command = partial(Command, mode="edit")
        previewing = partial(command, enabled=lambda: self.active)
        return [
            command("level.fix", "Fix all", partial(self._fix, None), ("Ctrl+F",)),
            *(
                command(f"fix.{rule.value}", f"Fix: {name}", partial(self._fix, rule))
                for rule, name in _RULE_NAMES.items()
            ),
            command("fix.detour", "Fix: close the detour", partial(self._fix, Extra.DETOUR)),
            command(
                "proposal.accept",
                "Accept the proposal",
                self._accept,
                ("Enter",),
                enabled=lambda: self.active,
                priority=2,
            ),
            command(
                "proposal.other",
                "Preview the other fix",
                self._choose_other,
                ("Up", "Down"),
                enabled=lambda: self._fixing and len(self._found.proposals) > 1,
                priority=2,
            ),
            previewing("proposal.cancel", "Discard the proposal", self.close, ("Esc",)),
        ]

    def _fix(self, goal: Goal) -> None:
        self._base, self._fixing, self.proposal = self._context.document.level, (goal,), None
        self._found, self._wants_budget = Fixes(), None
        self._job.drop()

    def _choose(self, proposal: Proposal) -> None:
        self.proposal, self._wants_budget = proposal, proposal.raises_budget

    def _choose_other(self) -> None:
        self._choose(next(each for each in self._found.proposals if each is not self.proposal))

    def preview(self, proposal: Proposal) -> None:
        self._base, self._fixing, self.proposal = proposal.before.level, None, proposal

    def _accept(self) -> None:
        if self.proposal:
            self._context.document.commit(self.proposal.after.level, self.proposal.title.lower())
            self.close()

    def close(self) -> None:
        self._base = self._fixing = self.proposal = None

    def update(self) -> None:
        level = self._context.document.shown
        if self._base != level:
            self.close()
        if self._fixing:
            self._found = self._job.want(fixes, level, *self._fixing) or Fixes()
            offered = self._found.proposals
            chosen = [each for each in offered if each.raises_budget is self._wants_budget]
            self.proposal = next(iter(chosen or offered), None)
        else:
            self._job.drop()

    def draw_panel(self, column: Column) -> None:
        job, proposal = self._job, self.proposal
        found = self._found if self._fixing else Fixes()
        if proposal:
            title = "Fix all" if proposal.raises_budget else proposal.title
        else:
            title = "No fix" if found.why_none else "Looking for a fix"
        column.text(title, Type.TITLE)
        column.gap()
        cancel, accept = split(column.take(ROW, 8), 2, 8)
        column.controls.command("proposal.cancel", cancel, "Discard (Esc)")
        column.controls.button(
            "proposal.accept",
            accept,
            self._accept,
            "Accept (Enter)",
            None,
            "primary",
            bool(proposal),
        )
        if found.diagnosis:
            column.text(found.diagnosis)
            column.gap(6)
        if any(each.raises_budget for each in found.proposals):
            proposal_panels.draw_choice(column, found.proposals, proposal, self._choose)
        if self._fixing and job.running:
            text = "Looking for a better fix" if proposal else "Searching"
            draw_progress(column, "fix.stop", text, waiting_share(job.seconds), job.stop)
        elif not proposal:
            column.text(job.status_text if job.error or job.stopped else found.why_none)
        elif found.why_none:
            column.note(f"No change of tiles alone was found. {found.why_none}")
            column.gap(6)
        if proposal:
            proposal_panels.draw_before_and_after(column, proposal)
