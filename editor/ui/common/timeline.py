"""Draws playback buttons, and a track that the user can drag along."""

from collections.abc import Callable

from pygame import Rect

from editor.drawing.painter import Painter, Point
from editor.drawing.theme import Type, mix
from editor.game.rules import Run
from editor.game.tiles import MAX_HEALTH
from editor.ui.kit.column import PAD, cut_left, cut_right
from editor.ui.kit.controls import Controls, Look, Spot
from editor.workspace.viewing.playback import Playback


def draw_playback_buttons(controls: Controls, area: Rect, playback: Playback, prefix: str) -> Rect:
    """Draws the buttons of the commands with this prefix, and returns the room between them."""
    painter = controls.painter
    painter.box(area, controls.theme.panel)
    row = Rect(area.left + PAD, area.top + 5, area.width - 2 * PAD, 24)
    for name in ("first", "back", "toggle", "forward", "last"):
        icon = "pause" if name == "toggle" and playback.playing else ""
        look: Look = "primary" if name == "toggle" else "solid"
        controls.command(f"{prefix}.{name}", cut_left(row, 30, 3), look=look, icon=icon)
    controls.command(f"{prefix}.faster", cut_right(row, 24, 0), look="flat")
    painter.text(f"{playback.speed:,}/s", cut_right(row, 52, 0).center, Type.SMALL, anchor="center")
    controls.command(f"{prefix}.slower", cut_right(row, 24), look="flat")
    return row


def draw_timeline(
    controls: Controls, area: Rect, playback: Playback, caption: str, brief: str = ""
) -> Rect:
    """Draws the playback buttons and an empty track. `brief` replaces a caption that won't fit.

    Returns the track, for the caller to fill and then to pass to `draw_playhead`.
    """
    row = draw_playback_buttons(controls, area, playback, "playback")
    if brief and controls.painter.width_of(caption, Type.BODY) > row.width - 8:
        controls.painter.text(brief, row.center, Type.SMALL, anchor="center")
    else:
        controls.painter.text(caption, row.move(8, 0).midleft, width=row.width - 8)
    track = Rect(area.left + PAD, area.top + 36, area.width - 2 * PAD, area.height - 40)
    draw_track(controls, "timeline", track, playback, playback.seek)
    return track


def draw_track(
    controls: Controls, name: str, track: Rect, playback: Playback, seek: Callable[[int], object]
) -> None:
    controls.painter.box(track, controls.theme.backdrop, radius=4)

    def scrub(pointer: Point) -> None:
        seek(round((pointer[0] - track.left) / track.width * playback.length))

    controls.spot(Spot(name, track.inflate(PAD, max(8, 30 - track.height)), drag=scrub))


def x_of(track: Rect, playback: Playback, position: float) -> int:
    return track.left + round(track.width * position / max(1, playback.length))


def draw_playhead(painter: Painter, track: Rect, playback: Playback) -> None:
    x = x_of(track, playback, playback.position)
    painter.box(Rect(x - 1, track.top - 3, 2, track.height + 6), painter.theme.accent)
    painter.icon("dot", (x, track.top - 1), painter.theme.accent, 22)


def draw_health(painter: Painter, track: Rect, run: Run) -> None:
    """Plots the health along the route as a stepped line."""
    theme, count = painter.theme, max(1, len(run.moves))
    steps = [(0, run.states[0].health)]
    for index, state in enumerate(run.states):
        if state.health != steps[-1][1]:
            steps.append((index, state.health))
    outline: list[tuple[float, float]] = []
    for (start, health), (end, _) in zip(steps, [*steps[1:], (count, 0)], strict=True):
        left, right = (track.left + track.width * index // count for index in (start, end))
        top = track.bottom - (track.height - 3) * health // MAX_HEALTH
        painter.box(
            Rect(left, top, right - left, track.bottom - top), mix(theme.backdrop, theme.bad, 0.2)
        )
        outline += [(left, top), (right, top)]
    painter.line(outline, theme.bad, 2)
    painter.text("health", (track.left + 8, track.bottom - 9), Type.TINY, theme.muted)
