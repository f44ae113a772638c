"""A fix or a suggestion, previewed until it is accepted or discarded."""

from functools import partial

from editor.analysis.design_rules import Rule
from editor.design.proposal import Proposal, fixes
from editor.design.repair import Extra, Goal
from editor.drawing.theme import Type
from editor.game.level import Level
from editor.ui.common.context import Context
from editor.ui.edit import proposal_panels
from editor.ui.kit.column import ROW, Column, split
from editor.ui.kit.commands import Command
from editor.ui.kit.progress import draw_progress
from editor.workspace.jobs.job import Job

_FIX_SECONDS = 4
_RULE_NAMES = {
    Rule.REGION: "join the regions",
    Rule.ENDS: "one player and one exit",
    Rule.PLAIN: "half plain tiles",
    Rule.WINNABLE: "make it winnable",
    Rule.KILLS: "force the kills",
}


class Proposing:
    def __init__(self, context: Context, job: Job[Proposal | str]) -> None:
        self._job = job
        self._context = context
        self.proposal: Proposal | None = None
        self._base: Level | None = None
        """The level that a preview is open for."""
        self._fixing: tuple[Goal] | None = None
        self._why_none = ""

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
            previewing("proposal.cancel", "Discard the proposal", self.close, ("Esc",)),
        ]

    def _fix(self, goal: Goal) -> None:
        self._base, self._fixing, self.proposal = self._context.document.level, (goal,), None
        self._job.drop()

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
            found = self._job.want(fixes, level, *self._fixing, _FIX_SECONDS)
            self.proposal = found if isinstance(found, Proposal) else None
            self._why_none = found if isinstance(found, str) else ""
        else:
            self._job.drop()

    def draw_panel(self, column: Column) -> None:
        job, proposal = self._job, self.proposal
        empty_handed = "No fix" if self._why_none else "Looking for a fix"
        column.text(proposal.title if proposal else empty_handed, Type.TITLE)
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
        if self._fixing and job.running:
            text = "Looking for a better fix" if proposal else "Searching"
            draw_progress(column, "fix.stop", text, job.seconds / _FIX_SECONDS, job.stop)
        elif not proposal:
            column.text(job.status_text if job.error or job.stopped else self._why_none)
        if proposal:
            proposal_panels.draw_before_and_after(column, proposal)
