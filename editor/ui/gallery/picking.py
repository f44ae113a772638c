"""Moves the gallery's picked level with the arrow keys."""

from collections.abc import Callable
from functools import partial

from editor.ui.kit.commands import Command
from editor.workspace.gallery.gallery import Gallery

_STEPS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


def picking_commands(
    gallery: Gallery, pick: Callable[[int], None], row_length: Callable[[], int]
) -> list[Command]:
    def step(across: int, down: int) -> None:
        order = gallery.shown_indices
        at = order.index(gallery.picked) if gallery.picked in order else 0
        pick(order[max(0, min(len(order) - 1, at + across + down * row_length()))])

    return [
        Command(
            f"gallery.{key.lower()}",
            f"Pick {key.lower()}",
            partial(step, *by),
            (key,),
            enabled=lambda: gallery.shown_indices,
            mode="gallery",
            repeats=True,
        )
        for key, by in _STEPS.items()
    ]
