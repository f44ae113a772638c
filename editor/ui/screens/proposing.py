"""Edit's co-designer: fixes and suggestions, previewed before they are accepted."""

from functools import partial

from pygame import Rect

from editor.analysis.findings import Rule
from editor.design.proposal import Proposal, fixes
from editor.design.suggest import suggestions
from editor.drawing.theme import Type
from editor.game.level import Level
from editor.ui.column import ROW, Column, cut_right, split
from editor.ui.commands import Command
from editor.ui.context import Context
from editor.ui.controls import Controls
from editor.ui.panels import proposals
from editor.ui.panels.progress import draw_progress

_FIX_SECONDS = 4
_CALM_SECONDS = 0.3
_RULE_NAMES = {
    Rule.REGION: "join the regions",
    Rule.ENDS: "one player and one exit",
    Rule.PLAIN: "half plain tiles",
    Rule.WINNABLE: "make it winnable",
    Rule.KILLS: "force the kills",
}


class Proposing:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.proposal: Proposal | None = None
        self._base: Level | None = None
        """The level that a preview is open for."""
        self._fixing: tuple[Rule | None] | None = None
        self._suggested: tuple[Level | None, tuple[Proposal, ...]] = None, ()
        self._finished: Level | None = None
        """The level whose suggestions are complete."""
        self._calm = 0.0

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
            command(
                "suggestion.next",
                "Preview the next suggestion",
                self._next,
                ("N",),
                enabled=lambda: self._offers,
            ),
            command(
                "proposal.accept",
                "Accept the proposal",
                self._accept,
                ("Enter",),
                enabled=lambda: self.proposal,
            ),
            previewing("proposal.cancel", "Discard the proposal", self.close, ("Esc",)),
        ]

    @property
    def _offers(self) -> tuple[Proposal, ...]:
        return self._suggested[1] if self._suggested[0] == self._context.document.shown else ()

    def _fix(self, rule: Rule | None) -> None:
        self._base, self._fixing, self.proposal = self._context.document.level, (rule,), None
        self._context.lanes[0].drop()

    def _preview(self, proposal: Proposal) -> None:
        self._base, self._fixing, self.proposal = proposal.before.level, None, proposal

    def _next(self) -> None:
        offers = self._offers
        index = next(
            (
                i + 1
                for i, offer in enumerate(offers)
                if self.proposal and offer.title == self.proposal.title
            ),
            0,
        )
        self._preview(offers[index % len(offers)])

    def _accept(self) -> None:
        if self.proposal:
            self._context.document.commit(self.proposal.after.level, self.proposal.title.lower())
        self.close()

    def close(self) -> None:
        self._base = self._fixing = self.proposal = None

    def update(self, elapsed: float) -> bool:
        """Returns whether it is using the first lane."""
        context, (main, spare) = self._context, self._context.lanes
        level = context.document.shown
        if self._base != level:
            self.close()
        if self._fixing:
            self.proposal = main.want(fixes, level, *self._fixing, _FIX_SECONDS)
        scoring = context.score.running or context.review.running or context.document.draft
        self._calm = 0 if scoring else self._calm + elapsed
        if not context.settings.suggestions:
            self._suggested, self._finished = (None, ()), None
            spare.drop()
        elif self._calm >= _CALM_SECONDS and self._finished != level:
            if (offers := spare.want(suggestions, level)) is not None:
                self._suggested = level, offers
            self._finished = None if spare.running else level
        else:
            spare.drop()
        return self._fixing is not None

    def draw_strip(self, controls: Controls, area: Rect) -> None:
        """Takes its room from the right of `area`."""
        if not self._context.settings.suggestions:
            return
        strip = cut_right(area, proposals.STRIP_WIDTH, 0)
        review = self._context.review.value
        thinking = self._finished != self._context.document.shown
        waiting = "Thinking…" if thinking else "" if self._offers else "None found."
        if review and not self._context.review.running and not review.proof.shortest:
            waiting = "They come once the level can be won."
        proposals.draw_suggestions(
            controls, strip, self._offers, waiting, self.proposal, self._preview
        )

    def draw_panel(self, column: Column) -> None:
        lane, proposal = self._context.lanes[0], self.proposal
        column.text(proposal.title if proposal else "Looking for a fix", Type.TITLE)
        column.gap()
        cancel, accept = split(column.take(ROW, 8), 2, 8)
        column.controls.command("proposal.cancel", cancel, "Discard (Esc)")
        column.controls.command("proposal.accept", accept, "Accept (Enter)", "primary")
        if self._fixing and lane.running:
            text = "Looking for fewer changes" if proposal else "Searching"
            draw_progress(column, "fix.stop", text, lane.seconds / _FIX_SECONDS, lane.stop)
        elif not proposal:
            locked = " Unlocking tiles may help." * bool(self._context.document.level.locks)
            column.note(lane.excuse if lane.error or lane.stopped else f"No fix was found.{locked}")
        if proposal:
            proposals.draw_before_and_after(column, proposal)
