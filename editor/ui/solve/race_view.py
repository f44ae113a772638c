"""Solve's race: searches side by side, expansion for expansion."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import groupby
from typing import Any

from pygame import Rect

from editor.drawing.race import draw_race
from editor.solvers.race import Race, run_race
from editor.ui.common import timeline
from editor.ui.common.context import Context
from editor.ui.common.mode import Highlights
from editor.ui.common.notices import draw_notice
from editor.ui.kit.column import ROW, Column
from editor.ui.kit.controls import Controls
from editor.ui.solve.solver_list import SolverList, listed_solvers
from editor.ui.solve.view import Rerun, SolveView, draw_job
from editor.workspace.jobs.job import Job
from editor.workspace.viewing.playback import SEARCH_SPEEDS, Playback
from editor.workspace.viewing.viewing import Lineup

_SECONDS_A_FINISH = 7


class RaceView(SolveView):
    name, key, unit = "race", "V", "expansion"
    wants_width = True

    def __init__(self, context: Context, new_job: Callable[[], Job[Any]]) -> None:
        super().__init__(context)
        self.playback = Playback(SEARCH_SPEEDS, 60)
        self._own_speed = self.playback.speed
        self._rerun: Rerun[Race] = self.new_rerun(new_job())
        self.race: Race | None = None
        self._loaded: Hashable = None

    def update(self, elapsed: float, lineup: Lineup) -> None:
        racers, playback = lineup.racers, self.playback
        subject = self.subject(*racers)
        self._rerun.want(subject, run_race, racers, self.question(*racers))
        if (race := self._rerun.value) is not self.race:
            if race and subject == self._loaded:
                playback.resize(race.length)
            else:
                playback.load(race.length if race else 0, self.autoplay)
                self._own_speed = playback.speed
            self.race, self._loaded = race, subject if race else None
        ahead = [len(tiles) for tiles in race.tiles if len(tiles) > playback.index] if race else []
        if ahead and playback.speed == self._own_speed:  # Until the user chooses one.
            playback.fit_into(_SECONDS_A_FINISH, min(ahead))
            self._own_speed = playback.speed
        playback.update(elapsed)

    @property
    def is_ready(self) -> bool:
        return not self._rerun.job.running

    def status(self) -> str:
        budget = f" Each gets {self.race.budget:,} expansions." if self.race else ""
        return f"Choose two to four.{budget} The stronger a tile's colour, the more."

    def leave(self) -> None:
        self._rerun.drop()
        self.race = self._loaded = None

    def _toggle(self, lineup: Lineup, name: str) -> None:
        """Adds or removes a racer. There are two to four, so a fifth pushes out the oldest."""
        racers, viewing = [racer.name for racer in lineup.racers], self.context.viewing
        if name not in racers:
            viewing.racers = (*racers[-3:], name)
        elif len(racers) > 2:
            viewing.racers = tuple(each for each in racers if each != name)

    def draw_picture(self, controls: Controls, area: Rect) -> Highlights:
        if self.race:
            results = not self.context.viewing.hides_figures
            draw_race(controls.painter, area, self.race, self.playback.index, results)
        else:
            self.draw_plain_board(controls, area)
        return Highlights()

    def draw_choices(self, column: Column, solvers: SolverList) -> None:
        draw_job(column, "race", self._rerun.job)
        lineup = solvers.lineup
        listed = listed_solvers(self.context, lineup.offered, lineup.racers)
        able = (solver for solver in listed if solver.leaves_trace)
        for group, members in groupby(able, lambda solver: solver.group):
            column.heading(group)
            for solver in members:
                racing, toggle = solver in lineup.racers, partial(self._toggle, lineup, solver.name)
                name, label = f"racer.{solver.name}", solver.label or solver.title
                column.choice(name, label, racing, toggle, solver.description, several=True)
            column.gap(2)
        solvers.draw_knobs(column, tuple(knob for each in lineup.racers for knob in each.knobs))
        column.gap()
        column.controls.command("export.race", column.take(ROW), "Export as GIF…")

    def draw_strip(self, controls: Controls, strip: Rect) -> None:
        painter, playback, job = controls.painter, self.playback, self._rerun.job
        if not (race := self.race):
            title, text = (
                ("No race", f"{job.error}.") if job.error else ("One moment", job.status_text)
            )
            draw_notice(controls, strip, title, text)
            return
        caption = f"Expansion {playback.index:,} of {playback.length:,}"
        track = timeline.draw_timeline(controls, strip, playback, caption)
        height, theme = track.height // len(race.tiles), controls.theme
        for row, (extra, tiles) in enumerate(zip(race.extra_moves, race.tiles, strict=True)):
            done = min(playback.index, len(tiles))
            won = extra is not None if done == len(tiles) else None
            width = track.width * done // playback.length
            bar = Rect(track.left, track.top + row * height + 2, width, height - 3)
            painter.box(bar, theme.route if won and extra else theme.verdict(won))
        timeline.draw_playhead(painter, track, playback)
