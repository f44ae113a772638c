"""Edit's overlay: choosing it, the searches behind it, and its legend."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import Rect

from editor.analysis.depth import Depth, depths
from editor.drawing.legend import Key, draw_legend, draw_upright_legend
from editor.drawing.overlays import OVERLAYS
from editor.drawing.overlays.overlay import BoardFacts, OverlayInputs
from editor.drawing.overlays.what_if import WHAT_IF
from editor.game.grid import Cell
from editor.game.rules import Run, replay
from editor.ui.common.context import Context
from editor.ui.edit.moment_picker import MomentPicker
from editor.ui.kit.column import PAD, cut_left, cut_right
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.menu import draw_menu_button
from editor.workspace.jobs.job import Job
from editor.workspace.jobs.worker import Task

_SECONDS = 10
_CALM_SECONDS = 0.12
_BUTTON_PITCH = 29


def _run(job: Job[Any], task: Task | None) -> None:
    if task:
        job.want(task.function, *task.arguments)
    else:
        job.drop()


class Overlaying:
    def __init__(self, context: Context, new_job: Callable[[], Job[Any]]) -> None:
        self._context = context
        self._search, self._pointed_search = new_job(), new_job()
        self.depth: Job[Depth] = new_job()
        self.depth.delay = _CALM_SECONDS
        self.moments = MomentPicker(context)
        self._pointer: Cell | None = None
        self._played: Run | None = None
        self._before_what_if = context.viewing.overlay

    def commands(self) -> list[Command]:
        viewing, names, command = (
            self._context.viewing,
            list(OVERLAYS),
            partial(Command, mode="edit"),
        )

        def shown(name: str) -> bool:
            return viewing.overlay == name

        def cycle() -> None:
            viewing.overlay = names[(names.index(viewing.overlay) + 1) % len(names)]

        def toggle_what_if() -> None:
            if shown(WHAT_IF.name):
                viewing.overlay = self._before_what_if
            else:
                self._before_what_if, viewing.overlay = viewing.overlay, WHAT_IF.name

        choose, about = partial(setattr, viewing, "overlay"), "Show what the chosen tile would do"
        return [
            *self.moments.commands(),
            command("overlay.next", "Next overlay", cycle, ("O",)),
            command("what_if", about, toggle_what_if, ("W",), checked=partial(shown, WHAT_IF.name)),
            *(
                command(f"overlay.{n}", each.title, partial(choose, n), checked=partial(shown, n))
                for n, each in OVERLAYS.items()
            ),
        ]

    def update(self, pointer: Cell | None, paused: bool) -> None:
        """Starts or stops the searches that the overlay on show needs.

        Nothing here starts during a stroke or before the score is in, lest it delay them.
        """
        context, level = self._context, self._context.document.level
        overlay, self._pointer = OVERLAYS[context.viewing.overlay], pointer
        playtest = context.viewing.playtest(context.document)
        self._played = playtest.run if playtest else None
        mid_stroke = context.document.grid != level.grid
        calm = not (paused or mid_stroke or context.verdicts.score.running)
        tile, state = context.viewing.tile, run.end if (run := self.moments.run) else None
        probe = OverlayInputs(
            level.grid, level.variant.enemies, tile, _SECONDS, level.intentions, state
        )
        pointed = overlay.pointed_search
        _run(
            self._pointed_search, pointed(probe, pointer) if calm and pointed and pointer else None
        )
        _run(self._search, overlay.search(probe) if calm and overlay.search else None)
        _run(self.depth, Task(depths, (level.grid, _SECONDS)) if calm else None)

    def facts(self) -> BoardFacts:
        grid, verdicts = self._context.document.grid, self._context.verdicts
        score, check = verdicts.score.latest, verdicts.rule_check.latest
        fits = score and score.route and score.grid.size == grid.size
        usable = check and check.proof.grid.size == grid.size and not verdicts.rule_check.outdated
        run = replay(score.grid, score.route or "") if fits and score else None
        return BoardFacts(
            grid,
            benchmark_run=run,
            outdated=run is not None and verdicts.score.outdated,
            rule_check=check if usable else None,
            depth=self.depth.value,
            searched=self._search.value or self.moments.moment,
            played=self._played,
            pointer=None if self._context.document.draft else self._pointer,
            pointed=self._pointed_search.value,
        )

    def draw_strip(self, controls: Controls, strip: Rect, keys: Sequence[Key]) -> None:
        """Draws the overlay's buttons and its legend, in a strip that lies flat or is upright."""
        upright, row = strip.height > strip.width, strip.inflate(-2 * PAD, 0)
        if upright:
            first = Rect(row.left, row.top + PAD, row.width, 25)
            second = first.move(0, 2 * _BUTTON_PITCH)
            row.top = (second if self.moments.line else first).top + 2 * _BUTTON_PITCH + 4
        else:
            first = Rect(cut_left(row, 92, PAD).left, row.centery - 27, 92, 25)
            second = first.copy()
            second.left = cut_right(row, first.width, PAD).left if self.moments.line else 0
        items = [controls.commands[f"overlay.{name}"] for name in OVERLAYS]
        draw_menu_button(controls, "overlays", first, "Overlay", items, self._context.shell.show)
        controls.command("what_if", first.move(0, _BUTTON_PITCH), "What if")
        if self.moments.line:
            controls.command("moment.back", second, "Step back")
            controls.command("moment.start", second.move(0, _BUTTON_PITCH), "To the start")
        with controls.painter.clipped(strip):
            (draw_upright_legend if upright else draw_legend)(controls.painter, row, keys)
