"""Runs the window of `minidungeons play`, which holds the game and nothing of the editor."""

import time
from collections.abc import Callable, Iterable

import pygame
from pygame import Event, Surface

from editor.drawing.painter import Painter, Point
from editor.features.playtests.campaign import Campaign
from editor.features.playtests.ui.pack_game import PackGame
from editor.ui.kit import keys
from editor.ui.kit.commands import Commands
from editor.ui.kit.controls import Controls
from editor.ui.kit.shell import Shell
from editor.ui.window import bars, loop
from editor.ui.window.appearance import theme_and_scale
from editor.ui.window.canvas import Canvas
from editor.ui.window.display import TextInput
from editor.workspace.jobs.scheduler import Scheduler
from editor.workspace.jobs.worker import ProcessWorker, Worker
from editor.workspace.storage.settings import Settings


class PlayerApp:
    def __init__(
        self, campaign: Campaign, settings: Settings, new_worker: Callable[[bool], Worker]
    ) -> None:
        self.shell, self.density, self._settings = Shell(["play"]), 1.0, settings
        self._scheduler = Scheduler(new_worker)
        self.game = PackGame(campaign, settings, self._scheduler.new_job())
        self.controls: Controls | None = None
        self._pointer: Point | None = None
        self._keys = keys.HeldKeys()
        self._text_input = TextInput()
        self._canvas = Canvas()

    @property
    def title(self) -> str:
        return self.game.window_title

    @property
    def busy(self) -> bool:
        return self.game.animating or self._scheduler.busy

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)

    def frame(self, window: Surface, events: Iterable[Event], elapsed: float) -> None:
        surface = self._canvas.surface_for(window, self.density)
        wanted = theme_and_scale(self._settings, surface.get_size(), self.density)
        if not self.controls or (self.controls.theme, self.controls.painter.scale) != wanted:
            self._keep_typed_name()
            self.controls = Controls(
                Painter(surface, *wanted), Commands(lambda: "play", lambda: None)
            )
        self.controls.painter.surface = surface
        for event in events:
            repeated = self._keys.repeats(event)
            self._pointer = event.dict.get("pos", self._pointer)
            if event.type == pygame.QUIT:
                self._keep_typed_name()
                self.game.close()
            elif not self.controls.handle(event) and event.type == pygame.KEYDOWN:
                (self.game.hold if repeated else self.game.press)(keys.chord(event))
        self.update(elapsed)
        self.game.draw(self.controls)
        self.controls.finish()
        bars.draw_tip(self.controls)
        self._canvas.show(window)
        self._text_input.follow(self.controls.entries.caret, self.density)

    def update(self, elapsed: float) -> None:
        self._scheduler.update(elapsed)
        if self.controls:
            self.controls.update(elapsed, self._pointer)
            self.game.update(self.controls)
        if self.game.closed:
            self.shell.quit()

    def _keep_typed_name(self) -> None:
        if self.controls:
            self.controls.entries.blur()

    def close(self) -> None:
        self._keep_typed_name()
        self.game.close()
        self._scheduler.close()


def run_pack(campaign: Campaign, settings: Settings) -> int:
    return loop.run_app(lambda _: PlayerApp(campaign, settings, ProcessWorker), settings)
