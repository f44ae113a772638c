"""Shows Generations mode, with curves over all generations and the population of one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Rect

from editor.drawing.theme import Type
from editor.features.generations.evolution import Recipe
from editor.features.generations.followed_run import FollowedRun
from editor.features.generations.lineage import Lineage
from editor.features.generations.live_evolution import EvolutionCue, LiveEvolution
from editor.features.generations.run_folders import is_run
from editor.features.generations.set_export import export_of_lineage
from editor.features.generations.ui import individuals, panels
from editor.features.generations.ui.curves import Curve
from editor.features.generations.ui.evolve_dialog import EvolveDialog
from editor.features.generations.ui.plugin import Generations
from editor.game.errors import InputError
from editor.ui.common.context import Context
from editor.ui.common.file_dialogs import FolderDialog
from editor.ui.common.mode import Highlights
from editor.ui.common.screen import Screen
from editor.ui.kit.column import PAD, Column, Scroller, split
from editor.ui.kit.commands import Command
from editor.ui.kit.controls import Controls
from editor.ui.kit.layout import Layout
from editor.workspace.editing.document import Document
from editor.workspace.gallery.set_export import SetExport

_NOTHING = "Evolve some levels, or open an experiment."


class GenerationsScreen(Screen):
    name = "generations"
    about = "its own"
    shows_board = False
    wants_width = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._shown = context.shared(Generations)
        self._scoring = [self.new_job() for _ in range(3)]
        self._curves = Curve(0), Curve(1)
        self._tab: Document | None = None
        """This tab was in front when the mode was entered."""
        self._left, self._cards, self._right = (
            Scroller(f"generations.{name}") for name in ("left", "cards", "right")
        )

    @property
    def _lineage(self) -> Lineage | None:
        return self._shown.lineage

    @property
    def animating(self) -> bool:
        if isinstance(run := self._lineage, FollowedRun) and not (run.complete or run.paused):
            return True
        return bool(self._lineage and self._lineage.playback.playing)

    def view_settings(self) -> dict[str, Any]:
        if not isinstance(live := self._lineage, LiveEvolution):
            raise InputError("a lesson can show a live evolution, but not a run in a folder")
        return {"evolution": EvolutionCue(live.recipe, live.playback.index)}

    @property
    def level_set_export(self) -> Callable[[], SetExport] | None:
        lineage = self._lineage
        return partial(export_of_lineage, lineage) if lineage and lineage.current else None

    def status(self) -> str:
        return "Space plays, Left and Right step, Up and Down pick a level, and Enter opens it."

    def commands(self) -> list[Command]:
        def command(
            name: str,
            title: str,
            act: Callable[[Lineage], object],
            keys: str,
            icon: str | None = None,
        ) -> Command:
            return Command(
                f"generations.{name}",
                title,
                lambda: self._lineage and act(self._lineage),
                tuple(keys.split()),
                icon,
                enabled=lambda: self._lineage and self._lineage.current,
                mode=self.name,
                repeats=name not in ("toggle", "open"),
            )

        return [
            Command("level.evolve", "Evolve levels…", self._ask_recipe),
            Command("file.run", "Open an experiment…", self._ask_run),
            Command("generations.close", "Close the generations", self._close, mode=self.name),
            command("toggle", "Play or pause", lambda it: it.toggle(), "Space", "play"),
            command("back", "Previous generation", lambda it: it.step(-1), "Left", "left"),
            command("forward", "Next generation", lambda it: it.step(1), "Right", "right"),
            command("first", "First generation", lambda it: it.seek(0), "Home Shift+Left", "first"),
            command(
                "last",
                "Newest generation",
                lambda it: it.seek(it.playback.length),
                "End Shift+Right",
                "last",
            ),
            command("faster", "Faster", lambda it: it.playback.change_speed(1), "Shift+Up", "plus"),
            command(
                "slower", "Slower", lambda it: it.playback.change_speed(-1), "Shift+Down", "minus"
            ),
            command("up", "Pick the level before", partial(self._pick, -1), "Up"),
            command("down", "Pick the next level", partial(self._pick, 1), "Down"),
            command("open", "Open the level in a tab", self._open, "Enter"),
        ]

    def _ask_recipe(self) -> None:
        context, live = self.context, self._lineage
        defaults = (
            live.recipe
            if isinstance(live, LiveEvolution)
            else Recipe(context.chance.randrange(10_000))
        )

        def start(recipe: Recipe) -> None:
            self._shown.lineage = None
            self._shown.cued_evolution = EvolutionCue(recipe)
            context.shell.switch(self.name)

        context.shell.show(EvolveDialog(defaults, start))

    def _ask_run(self) -> None:
        def follow(folder: Path) -> None:
            if not is_run(folder):
                raise InputError("it is no run: it holds no iter_N/chromosome_M.json")
            self._shown.lineage = FollowedRun(folder)
            self.context.shell.switch(self.name)

        self.context.shell.show(
            FolderDialog("Open an experiment's folder", self.context.session.folder, follow)
        )

    def _close(self) -> None:
        self._shown.lineage = None
        self.context.shell.switch("edit")

    def _pick(self, step: int, lineage: Lineage) -> None:
        lineage.pick(lineage.picked + step)
        across = max(1, self._cards.width // individuals.CARD_WIDTH)
        top = lineage.picked // across * individuals.CARD_HEIGHT
        self._cards.reveal(top, top + individuals.CARD_HEIGHT)

    def _open(self, lineage: Lineage) -> None:
        if lineage.current:
            lineage.seek(lineage.playback.index)
            found = lineage.entry(lineage.picked)
            source = Path(found.file) if found.file else None
            document = Document(found.level, None, source, found.variant_assumed)
            if not source:
                document.mark_unsaved()
            self.context.session.add(document)
            self.context.shell.switch("edit")

    def leave(self) -> None:
        super().leave()
        self._tab = None

    def update(self, elapsed: float) -> None:
        context, generations = self.context, self._shown
        if cue := generations.cued_evolution:
            live = generations.lineage
            if not (isinstance(live, LiveEvolution) and live.recipe == cue.recipe):
                live = LiveEvolution(cue.recipe)
            live.follow(cue)
            generations.lineage, generations.cued_evolution, self._tab = live, None, None
        if self._tab not in (None, context.document):  # The user has turned to a level.
            context.shell.switch("edit")
        self._tab = context.document
        if self._lineage:
            self._lineage.work(self._scoring, elapsed)

    def draw(self, controls: Controls, layout: Layout) -> None:
        with self._left.column(controls, layout.left) as column:
            panels.draw_source(column, self._lineage)
        if not (lineage := self._lineage):
            self.draw_picture(controls, layout.centre)
            return
        area, strip = layout.board_and_strip()
        controls.painter.box(area, controls.theme.backdrop)
        column = Column(controls, area.inflate(-2 * PAD, -2 * PAD))
        self._draw_summary(column, lineage)
        places = split(column.take(max(150, area.height * 3 // 8)), 2, 8)
        for curve, place in zip(self._curves, places, strict=True):
            curve.draw(controls, place, lineage)
        below = Rect(area.left, column.y + 4, area.width, area.bottom - column.y - 4)
        with self._cards.column(controls, below) as cards:
            individuals.draw_population(cards, lineage, partial(self._open, lineage))
        panels.draw_slider(controls, strip, lineage)
        if lineage.current:
            with self._right.column(controls, layout.right) as column:
                panels.draw_generation(column, lineage, lineage.current)

    def _draw_summary(self, column: Column, lineage: Lineage) -> None:
        """Draws the sentence that sums up the run.

        It always takes two lines, so that the curves stay in place as it changes.
        """
        top = column.y
        column.text(lineage.summary or "No level is scored yet.", Type.STRONG)
        column.y = max(column.y, top + 2 * Type.STRONG.line_height) + 6

    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        """Draws the curves, with the picked level large in the place of the population."""
        painter, lineage = controls.painter, self._lineage
        painter.box(area, controls.theme.backdrop)
        if not (lineage and (generation := lineage.current)):
            text = lineage.problem or "Starting…" if lineage else _NOTHING
            painter.text(text, area.center, Type.CAPTION, controls.theme.muted, "center")
            return Highlights()
        inner = area.inflate(-2 * PAD, -PAD)
        column = Column(controls, inner)
        column.text(lineage.summary, Type.STRONG)
        column.gap(6)
        left, right = split(column.take(inner.bottom - column.y), 2, 16)
        column = Column(controls, left)
        for curve in self._curves:
            curve.draw(controls, column.take(left.height // 2), lineage)
        column = Column(controls, right)
        row = column.take(26, 2)
        shown = painter.text(f"Generation {generation.number:,}", row.midleft, Type.TITLE)
        title, room = panels.picked_title(lineage), row.width - shown.width - PAD
        painter.text(title, row.midright, Type.SMALL, controls.theme.muted, "midright", room)
        family = column.take(right.bottom - column.y - 3 * Type.BODY.line_height - 8, 4)
        individuals.draw_family(painter, family, lineage, Type.BODY)
        if grade := lineage.grades.get(generation.grids[lineage.picked]):
            individuals.draw_verdicts(column, grade, lineage.variant.enemies)
        return Highlights()
