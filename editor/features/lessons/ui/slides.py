"""Makes a PDF of a lesson, by presenting each step in an app that has no window."""

import io
import os
import tempfile
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import pygame
from pygame import Surface

from editor.drawing.export import to_pillow
from editor.drawing.text import missing_characters
from editor.features.lessons.ui.presentation import Presentation
from editor.features.lessons.ui.teaching import Teaching
from editor.game.errors import InputError
from editor.game.level import Level
from editor.game.pulse import Pulse, keep_going
from editor.game.words import displayable
from editor.ui.window.app import App
from editor.workspace.editing.document import Document
from editor.workspace.editing.recovery import Recovery
from editor.workspace.editing.session import Session
from editor.workspace.jobs.worker import InlineWorker
from editor.workspace.storage.settings import Settings

_SIZE = (1920, 1080)
_DOTS_AN_INCH = 144  # This gives the page of a widescreen slide, 7.5 inches high.
_MOST_NAMED = 3
_SECONDS_A_TICK = 60
"""A tick is long, so that whatever a step plays is soon at its end."""


def slides(
    level: Level, title: str, light: bool, pulse: Pulse = keep_going, size: tuple[int, int] = _SIZE
) -> Iterator[tuple[Surface, list[str]]]:
    """Yields each step as it looks once it has played to its end, and the parts that are cut."""
    if not level.lesson:
        raise InputError("it has no lesson to make slides of")
    if not pygame.display.get_init():  # The controls need SDL's video, though not a screen.
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
    pygame.font.init()
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(Path(folder, "settings.json"))
        settings.light_theme, settings.muted = light, True
        surface, session = Surface(size, 0, 32), Session(Document(replace(level, name=title)))
        recovery = Recovery(Path(folder, "recovery"))
        app = App(surface, session, lambda _: InlineWorker(pulse), settings, recovery, Random(0))
        presentation = app.context.shared(Presentation)
        app.shell.presenting, presentation.on_paper = True, True
        try:
            for index in range(len(level.lesson)):
                app.context.shared(Teaching).go(index, finished=True)
                _play_to_the_end(app, pulse)
                for dialog in app.shell.dialogs:  # A step may have asked to invite the class.
                    dialog.close()
                app.frame(surface, (), 0)
                yield surface.copy(), presentation.cut_off
        finally:
            app.close()


def _play_to_the_end(app: App, pulse: Pulse) -> None:
    """Updates until two ticks in a row are idle, since one result may start the next job."""
    idle = 0
    while idle < 2:
        pulse()
        app.update(_SECONDS_A_TICK)
        idle = 0 if app.busy else idle + 1


def _boxes_in(part: str, text: str) -> list[str]:
    if not (missing := missing_characters(text)):
        return []
    # A message can't show them either, so it gives their names.
    names = [unicodedata.name(char, f"U+{ord(char):04X}").lower() for char in missing]
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return [f"{part} shows boxes, as no font has {', '.join(names[:_MOST_NAMED])}{more}"]


def slides_pdf(
    level: Level, title: str, light: bool, pulse: Pulse = keep_going
) -> tuple[bytes, list[str]]:
    """Returns the PDF, and a line for each thing that it couldn't draw or fit."""
    pages, flaws = [], _boxes_in("the title", title)
    for index, (surface, cut_off) in enumerate(slides(level, title, light, pulse)):
        pages.append(to_pillow(surface))
        found = [f"{part} doesn't fit, and is cut" for part in cut_off]
        found += _boxes_in("the caption", level.lesson[index].text)
        flaws += [f"step {index + 1}: {flaw}" for flaw in found]
    first, *rest = pages
    stream = io.BytesIO()
    first.save(
        stream,
        "PDF",
        save_all=True,
        append_images=rest,
        resolution=_DOTS_AN_INCH,
        title=displayable(title),
        quality=90,
        subsampling=0,  # The default would blur thin coloured lines.
    )
    return stream.getvalue(), flaws
