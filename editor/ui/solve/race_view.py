"""Solve's race: searches side by side, pop for pop."""

from functools import partial

from pygame import Rect

from editor.drawing.legend import Key, draw_legend
from editor.search.budget import Won
from editor.solvers.race import Race
from editor.ui.common import timeline
from editor.ui.kit.column import ROW, Column
from editor.ui.kit.controls import Controls
from editor.workspace.playback import SEARCH_SPEEDS, Playback
from editor.workspace.viewing import Lineup, Viewing

_SECONDS_A_FINISH = 7


class RaceView:
    def __init__(self, viewing: Viewing) -> None:
        self._viewing = viewing
        self.playback = Playback(SEARCH_SPEEDS, 60)
        self._own_speed = self.playback.speed
        self.race: Race | None = None

    def update(self, elapsed: float, race: Race | None, autoplay: bool) -> None:
        if race is not self.race:
            self.race = race
            self.playback.load(race.length if race else 0, autoplay)
            self._own_speed = self.playback.speed
        playback = self.playback
        ahead = [len(t) for t in race.tiles if len(t) > playback.index] if race else []
        if ahead and playback.speed == self._own_speed:  # Until the user chooses one.
            playback.fit_into(_SECONDS_A_FINISH, min(ahead))
            self._own_speed = playback.speed
        self.playback.update(elapsed)

    def _toggle(self, name: str) -> None:
        """There are always two to four: a fifth pushes out the one chosen longest ago."""
        racers = self._viewing.racers
        if name not in racers:
            self._viewing.racers = (*racers[-3:], name)
        elif len(racers) > 2:
            self._viewing.racers = tuple(each for each in racers if each != name)

    def draw_panel(self, column: Column, lineup: Lineup) -> None:
        column.heading("Two to four racers")
        for name, title in ((s.name, s.title) for s in lineup.offered if s.leaves_trace):
            column.choice(
                f"racer.{name}",
                title,
                name in self._viewing.racers,
                partial(self._toggle, name),
                several=True,
            )
        column.gap()
        draw_legend(
            column.painter, column.take(20), [Key("scale", column.theme.route, "pops on the tile")]
        )
        column.gap()
        column.note(
            "The benchmark's searches stop at their budget. Shortest is A* on true distance, "
            "and its win is always a shortest one."
        )
        column.gap()
        column.controls.command("export.race", column.take(ROW), "Export as GIF…")

    def draw_timeline(self, controls: Controls, strip: Rect, race: Race) -> None:
        painter, playback = controls.painter, self.playback
        track = timeline.draw_transport(
            controls, strip, playback, f"Pop {playback.index:,} of {playback.length:,}"
        )
        height = track.height // len(race.tiles)
        for row, (answer, tiles) in enumerate(zip(race.answers, race.tiles, strict=True)):
            done = min(playback.index, len(tiles))
            width = track.width * done // playback.length
            won = isinstance(answer.outcome, Won) if done == len(tiles) else None
            painter.box(
                Rect(track.left, track.top + row * height + 2, width, height - 3),
                controls.theme.verdict(won),
            )
        timeline.draw_playhead(painter, track, playback)
