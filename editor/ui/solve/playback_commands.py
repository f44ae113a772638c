"""The commands that move along a timeline."""

from collections.abc import Callable
from functools import partial

from editor.ui.kit.commands import Command
from editor.workspace.viewing.playback import Playback


def playback_commands(playback: Callable[[], Playback]) -> list[Command]:
    once = partial(Command, mode="solve", enabled=lambda: playback().length)
    held = partial(once, repeats=True)
    return [
        once("playback.toggle", "Play or pause", lambda: playback().toggle(), ("Space",), "play"),
        held("playback.back", "Step back", lambda: playback().step(-1), ("Left",), "left"),
        held("playback.forward", "Step forward", lambda: playback().step(1), ("Right",), "right"),
        once(
            "playback.first",
            "To the start",
            lambda: playback().seek(0),
            ("Home", "Shift+Left"),
            "first",
        ),
        once(
            "playback.last",
            "To the end",
            lambda: playback().seek(playback().length),
            ("End", "Shift+Right"),
            "last",
        ),
        held("playback.faster", "Faster", lambda: playback().change_speed(1), ("Up",), "plus"),
        held("playback.slower", "Slower", lambda: playback().change_speed(-1), ("Down",), "minus"),
    ]
