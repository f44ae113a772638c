"""Joins the window's parts: it routes input, advances time and draws. It knows no feature."""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from pathlib import Path
from pkgutil import resolve_name
from random import Random

import pygame
from pygame import Event, Surface

from editor.drawing.painter import Painter, Point
from editor.ui.common.context import Context
from editor.ui.common.screen import Screen
from editor.ui.kit import keys
from editor.ui.kit.commands import Commands
from editor.ui.kit.controls import Controls
from editor.ui.kit.dialog import Dialog
from editor.ui.kit.layout import Layout
from editor.ui.kit.shell import Shell
from editor.ui.window import bars
from editor.ui.window.canvas import Canvas
from editor.ui.window.display import TextInput
from editor.ui.window.parts import MODES, Parts
from editor.workspace.editing.pack_document import PackDocument
from editor.workspace.editing.recovery import Recovery
from editor.workspace.editing.session import Session
from editor.workspace.jobs.worker import Worker
from editor.workspace.storage.settings import Settings
from editor.workspace.viewing.viewing import Viewing

_BUTTONS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_CHANGING_LAYOUT = (pygame.KEYDOWN, pygame.DROPFILE, *_BUTTONS)
_NEEDING_LAYOUT = (pygame.KEYDOWN, *_BUTTONS, *keys.TYPING, pygame.MOUSEWHEEL)


class App:
    def __init__(
        self,
        surface: Surface,
        session: Session,
        new_worker: Callable[[bool], Worker],
        settings: Settings,
        recovery: Recovery,
        chance: Random,
        watching: Viewing | None = None,
    ) -> None:
        self.shell = Shell(list(MODES))
        self._screens: dict[str, Screen] = {}
        self.context = Context(
            session,
            settings,
            self.shell,
            new_worker,
            chance,
            watching or Viewing(),
            self._screen_of,
        )
        if watching:
            self.shell.switch("solve")
        self.commands = Commands(lambda: self.shell.mode, self._settle)
        self.parts = Parts(self.context, self.commands, recovery, self._screen_of)
        self.density = 1.0
        """This many pixels make one of the system's points."""
        self._dialogs: list[Dialog] = []
        self._canvas = Canvas()
        surface = self._canvas.surface_for(surface, self.density)
        self._size = surface.size
        self._apply_appearance(surface)
        self._last_screen = self.screen
        self._pointer: Point | None = None
        self._keys = keys.HeldKeys()
        self._command_w = keys.CommandW()
        self._text_input = TextInput()
        self._waiting: list[tuple[Path, PackDocument | None]] = []
        """Each file waits to be opened, with the pack that it was dropped on."""

    def _screen_of(self, mode: str) -> Screen:
        if mode not in self._screens:
            self._screens[mode] = resolve_name(MODES[mode])(self.context)
        return self._screens[mode]

    @property
    def screen(self) -> Screen:
        return self._screen_of(self.shell.mode)

    @property
    def busy(self) -> bool:
        """Returns whether the picture can change without input."""
        dialog = self.shell.dialog
        return (
            self.context.scheduler.busy
            or self.screen.animating
            or self.parts.pack_list.animating
            or bool(dialog and dialog.animating)
        )

    @property
    def title(self) -> str:
        if (dialog := self.shell.dialog) and dialog.window_title:
            return dialog.window_title
        document = self.context.session.tab
        return f"• {document.title}" if document.modified else document.title

    def wait(self, seconds: float) -> None:
        """Waits this long, or less if a score arrives meanwhile."""
        self.context.verdicts.score.wait(seconds)

    def frame(self, window: Surface, events: Iterable[Event], elapsed: float) -> None:
        surface = self._canvas.surface_for(window, self.density)
        events = self._command_w.without_its_quit(list(events), elapsed)
        resized = any(event.type == pygame.WINDOWSIZECHANGED for event in events)
        if resized or (surface, surface.size) != (self._painter.surface, self._size):
            self.controls.forget_regions()
        self._painter.surface, self._size = surface, surface.size
        outdated = False
        for event in events:
            # Input finds controls where they were last drawn, so that must be up to date.
            if outdated and event.type in _NEEDING_LAYOUT:
                self.update(0)
                self._draw()
            self._handle(event)
            outdated = outdated or event.type in _CHANGING_LAYOUT
        self.update(elapsed)
        self._draw()
        self._canvas.show(window)
        self._text_input.follow(self.top_controls.entries.caret, self.density)

    def _apply_appearance(self, surface: Surface) -> None:
        self._painter = Painter(
            surface, *self.parts.appearance.choose(surface.get_size(), self.density)
        )
        self.controls = Controls(self._painter, self.commands)
        self._layers = [self.controls]

    def _layer(self, depth: int) -> Controls:
        """Returns the controls of the editor at depth 0, and of each dialog above it."""
        while len(self._layers) <= depth:
            self._layers.append(Controls(self._painter, self.commands))
        return self._layers[depth]

    @property
    def top_controls(self) -> Controls:
        return self._layer(len(self._dialogs))

    def close(self) -> None:
        self.top_controls.entries.blur()
        self.parts.safekeeping.close()
        for plugin in self.context.plugins:
            plugin.close()
        self.context.scheduler.close()

    def _settle(self) -> None:
        self.controls.entries.blur()
        self.context.board.settle()
        self.screen.settle()

    def _handle(self, event: Event) -> None:
        repeated = self._track_input(event)
        if event.type in _BUTTONS and event.button > pygame.BUTTON_RIGHT:
            return  # The wheel also arrives as buttons 4 and 5.
        if event.type == pygame.QUIT:
            self._settle()
            self.top_controls.entries.blur()
            self.parts.safekeeping.before_closing()  # The system may not wait for an answer.
            self.shell.dismiss_messages()
            self.shell.confirm_dropping_words(self.parts.files.quit)
        elif event.type == pygame.DROPFILE:
            self.open_soon(Path(event.file), dropped=True)
        elif event.type in keys.LEAVING:
            for layer in self._layers:
                layer.cancel_press()
            self.context.board.settle()
            self.screen.settle()
        elif dialog := self.shell.dialog:
            controls = self._layer(len(self.shell.dialogs))
            dialog.take_keyboard(controls)
            if not controls.handle(event) and event.type == pygame.KEYDOWN:
                (dialog.hold if repeated else dialog.press)(keys.chord(event))
        elif event.type == pygame.KEYDOWN:
            self._press(event, repeated)
        elif not (self.controls.handle(event) or self.context.board.handle(event)):
            self.screen.handle(event)

    def open_soon(self, path: Path, dropped: bool = False) -> None:
        self._settle()
        self._waiting.append((path, self.context.navigator.pack if dropped else None))

    def _track_input(self, event: Event) -> bool:
        """Follows the pointer and the held keys. Returns whether this is a key repeating."""
        repeated = self._keys.repeats(event)
        if event.type in (pygame.MOUSEMOTION, *_BUTTONS):
            self._pointer = event.pos
            self._update_hover(0)
        elif event.type == pygame.WINDOWLEAVE:
            self._pointer = None
        self.context.board.space_held = pygame.K_SPACE in self._keys.down
        return repeated

    def _update_hover(self, elapsed: float) -> None:
        pointer = None if self.shell.dialog else self._pointer
        self.context.board.shown = self.screen.shows_board
        covered = pointer and self.controls.spot_at(self._painter.unscaled(pointer))
        self.context.board.update(elapsed, None if covered else pointer)

    def _press(self, event: Event, repeated: bool) -> None:
        command = self.commands.for_chord(keys.chord(event))
        captured = self.controls.popup or self.controls.entries.composing
        if (captured or not (command and command.while_typing)) and self.controls.handle(event):
            return
        if command and (command.repeats or not repeated):
            self.commands.run(command, repeated)
            if self.shell.presenting and not command.id.startswith("zoom."):
                # A teacher with a remote has left the mouse lying, and it shouldn't dim a route.
                self._pointer = None

    def update(self, elapsed: float) -> None:
        """Advances time. If that changes the mode or the level, all catch up before any drawing."""
        for seconds in elapsed, 0, 0:
            if self._advance(seconds) == self._on_show:
                break

    @property
    def _on_show(self) -> object:
        return self.shell.mode, self.context.tab_on_show()

    def _advance(self, elapsed: float) -> object:
        """Updates every part, and returns what was on show when the jobs were asked."""
        while self._waiting and not self.shell.dialog:  # A dialog may be about the present tab.
            self.parts.files.open(*self._waiting.pop(0))
        if (dialogs := self.shell.dialogs) != self._dialogs:
            self._settle()
            self.top_controls.cancel_press()
            for depth, (old, new) in enumerate(zip_longest(self._dialogs, dialogs), 1):
                if old is not new:
                    self._layer(depth).finish()  # Nothing is declared, so this empties it.
            self._dialogs = dialogs
        painter = self._painter
        wanted = self.parts.appearance.choose(painter.surface.get_size(), self.density)
        if (painter.theme, painter.scale) != wanted:
            self._settle()
            entries = [layer.entries for layer in self._layers]
            self._apply_appearance(painter.surface)
            for depth, kept in enumerate(entries):
                kept.change_painter(self._painter)
                self._layer(depth).entries = kept
        for plugin in self.context.plugins:
            plugin.update()
        if self.screen is not self._last_screen:
            self._last_screen.leave()
            self._last_screen = self.screen
        followed = self._on_show
        self.context.verdicts.follow(self.context.document)
        self.context.scheduler.update(elapsed)
        self.shell.update(elapsed)
        self.parts.safekeeping.update(elapsed)
        self._update_hover(elapsed)
        self.screen.update(elapsed)
        self.parts.pack_list.update(self.controls, elapsed)
        self.shell.run_deferred()
        for layer in self._layers[: len(dialogs)]:
            layer.update(elapsed, None)
        self.top_controls.update(elapsed, self._pointer)
        if dialogs:
            dialogs[-1].update(self.top_controls)
        return followed

    def _draw(self) -> None:
        if not any(dialog.covers_window for dialog in self._dialogs):
            self._draw_editor()
        self.controls.finish()
        for depth, dialog in enumerate(self._dialogs, 1):
            controls = self._layer(depth)
            dialog.draw(controls)
            controls.finish()
            dialog.take_keyboard(controls)
        bars.draw_tip(self.top_controls)
        if self._dialogs or self.controls.popup or self.controls.tip():
            self.controls.forget_regions()

    def _draw_editor(self) -> None:
        if self.shell.presenting:
            for plugin in self.context.plugins:
                plugin.draw_presentation(self.controls)
        else:
            controls, screen, pack = self.controls, self.screen, self.context.navigator.listed_pack
            layout = Layout.of(self._painter.area, lists_pack=pack is not None)
            if not screen.draws_regions or self.context.viewing.hides_figures:
                bars.clear_sides(controls, layout)
            with self._painter.clipped(layout.left.union(layout.right)):
                rest = layout
                for plugin in self.context.plugins:
                    rest = plugin.draw_card(controls, rest)
                screen.draw(controls, rest)
                if pack:
                    self.parts.pack_list.draw(controls, screen.list_area(controls, layout), pack)
            bars.draw_bars(controls, layout, self.context, self.parts.files, screen.status())
