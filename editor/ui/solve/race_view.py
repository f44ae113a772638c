"""Solve's race: searches side by side, pop for pop."""

from functools import partial

from pygame import Rect

from editor.analysis.race import RACERS, Racer, race_length
from editor.drawing.legend import Key, draw_legend
from editor.search.budget import Won
from editor.ui.common import timeline
from editor.ui.kit.column import ROW, Column
from editor.ui.kit.controls import Controls
from editor.workspace.playback import SEARCH_SPEEDS, Playback
from editor.workspace.viewing import Viewing

_SECONDS_A_FINISH = 7


class RaceView:
    def __init__(self, viewing: Viewing) -> None:
        self._viewing = viewing
        self.playback = Playback(SEARCH_SPEEDS, 60)
        self._own_speed = self.playback.speed
        self.racers: tuple[Racer, ...] | None = None

    def update(self, elapsed: float, racers: tuple[Racer, ...] | None, autoplay: bool) -> None:
        if racers is not self.racers:
            self.racers = racers
            self.playback.load(race_length(racers) if racers else 0, autoplay)
            self._own_speed = self.playback.speed
        playback = self.playback
        ahead = [len(racer.tiles) for racer in racers or () if len(racer.tiles) > playback.index]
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

    def draw_panel(self, column: Column) -> None:
        column.heading("Two to four racers")
        for name, title in RACERS.items():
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
            "The benchmark's searches stop at their budget. Exact is A* on true distance, "
            "and its win is always a shortest one."
        )
        column.gap()
        column.controls.command("export.race", column.take(ROW), "Export as GIF…")

    def draw_timeline(self, controls: Controls, strip: Rect, racers: tuple[Racer, ...]) -> None:
        painter, playback = controls.painter, self.playback
        track = timeline.draw_transport(
            controls, strip, playback, f"Pop {playback.index:,} of {playback.length:,}"
        )
        height = track.height // len(racers)
        for row, racer in enumerate(racers):
            done = min(playback.index, len(racer.tiles))
            width = track.width * done // playback.length
            won = isinstance(racer.outcome, Won) if done == len(racer.tiles) else None
            painter.box(
                Rect(track.left, track.top + row * height + 2, width, height - 3),
                controls.theme.verdict(won),
            )
        timeline.draw_playhead(painter, track, playback)
