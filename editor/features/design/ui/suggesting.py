"""Finds and shows Edit's suggestions. The work waits until both verdicts are in."""

from editor.features.design.proposal import Proposal
from editor.features.design.repairing.solver_budget import solver_gives_up
from editor.features.design.suggest import HARDER, suggestions
from editor.features.design.ui.proposal_panels import draw_suggestions
from editor.features.design.ui.proposing import Proposing
from editor.game.level import Level
from editor.ui.common.context import Context
from editor.ui.kit.column import Column
from editor.ui.kit.commands import Command
from editor.workspace.jobs.job import Job

_WAIT_SECONDS = 0.3


class Suggesting:
    def __init__(
        self, context: Context, job: Job[tuple[Proposal, ...]], proposing: Proposing
    ) -> None:
        self._context, self._job, self._proposing = context, job, proposing
        self._level: Level | None = None
        self._offers: tuple[Proposal, ...] = ()
        self._finished = False
        self._idle_seconds = 0.0

    def commands(self) -> list[Command]:
        title = "Preview the next suggestion"
        return [
            Command(
                "level.suggest",
                "Show suggestions",
                self._toggle,
                checked=lambda: self._context.settings.suggestions,
                mode="edit",
            ),
            Command(
                "suggestion.next",
                title,
                self._next,
                ("N",),
                enabled=lambda: self._offers,
                mode="edit",
            ),
        ]

    def _toggle(self) -> None:
        self._context.settings.suggestions = not self._context.settings.suggestions

    def _next(self) -> None:
        titles, shown = [offer.title for offer in self._offers], self._proposing.proposal
        index = titles.index(shown.title) + 1 if shown and shown.title in titles else 0
        self._proposing.preview(self._offers[index % len(titles)])

    def update(self, elapsed: float) -> None:
        context, job = self._context, self._job
        level = context.document.shown if context.settings.suggestions else None
        if level != self._level:
            self._level, self._offers, self._finished = level, (), False
        scoring = (
            context.verdicts.score.running
            or context.verdicts.rule_check.running
            or context.document.draft
        )
        self._idle_seconds = 0 if scoring else self._idle_seconds + elapsed
        if level and self._idle_seconds >= _WAIT_SECONDS and not self._finished:
            self._offers = job.want(suggestions, level) or ()
            self._finished = not job.running
        else:
            job.drop()

    def _needs_no_fix(self) -> bool:
        score, rules = self._context.verdicts.score.value, self._context.verdicts.rule_check.value
        return bool(rules and rules.passes and score and (score.passes or solver_gives_up(score)))

    @property
    def state(self) -> object:
        return self._offers, self._finished, self._context.settings.suggestions

    def draw(self, column: Column) -> None:
        """Draws the section. Folding it away also stops the work."""
        settings = self._context.settings
        if not column.fold(
            "Suggestions", settings.suggestions, self._toggle, str(len(self._offers) or "")
        ):
            return
        rule_check = self._context.verdicts.rule_check
        waiting = "Thinking…" if not self._finished else "" if self._offers else "None found."
        if rule_check.value and not rule_check.running and not rule_check.value.proof.shortest:
            waiting = "They come once the level can be won."
        elif self._finished and not self._offers and not self._needs_no_fix():
            waiting = "None would pass. Try Fix all first."
        elif self._finished and self._offers and self._offers[0].title != HARDER:
            waiting = "No small change was found that makes it harder."
        draw_suggestions(column, self._offers, self._proposing.preview)
        if waiting:
            column.note(waiting)
