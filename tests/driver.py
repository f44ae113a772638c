"""Drives the real app with posted events."""

import itertools
from random import Random

import pygame
from pygame import Event

from editor.game.errors import InputError
from editor.game.pulse import keep_going
from editor.ui.window.app import App
from editor.workspace.editing.recovery import Recovery
from editor.workspace.jobs.worker import TaskReply, perform
from editor.workspace.storage.folders import recovery_folder, settings_file
from editor.workspace.storage.settings import Settings

_KEY_NAMES = {"Enter": "return", "Esc": "escape", "PageUp": "page up", "PageDown": "page down"}
_MODIFIERS = {"Ctrl": pygame.KMOD_LCTRL, "Shift": pygame.KMOD_LSHIFT, "Alt": pygame.KMOD_LALT}
_ARROWS = {"L": "Left", "R": "Right", "U": "Up", "D": "Down"}


class HeldWorker:
    """Works only when told to, so that a test decides when results arrive."""

    def __init__(self):
        self.submit(None)

    def submit(self, task):
        self.task, self._replies = task, []

    def work(self, pulse):
        if self.task:
            task, self.task = self.task, None
            try:
                self._replies = list(perform(task, pulse))
            except InputError as error:
                self._replies = [TaskReply(finished=True, error=str(error))]

    def poll(self):
        replies, self._replies = self._replies, []
        return replies

    def close(self):
        pass


def _impatient():
    beats = itertools.count()

    def pulse():
        if next(beats) > 30:
            raise InputError("it took too long for this test")

    return pulse


class Driver:
    def __init__(self, session, size=(1024, 640), new_worker=None, first_start=False):
        self.workers = []
        self.waits_for_disk = True
        self.surface = pygame.Surface(size, 0, 32)
        self.settings = Settings(settings_file())
        if not first_start:
            self.settings.tour_offered = True
        self.recovery = Recovery(recovery_folder())
        self.app = App(
            self.surface,
            session,
            new_worker or self._held_worker,
            self.settings,
            self.recovery,
            Random(0),
        )
        self.session = session
        self._pointer = (0, 0)
        pygame.event.clear()
        pygame.key.set_mods(0)
        self.frame()

    def _held_worker(self, background):
        self.workers.append(HeldWorker())
        return self.workers[-1]

    @property
    def document(self):
        return self.session.document

    @property
    def dialog(self):
        return self.app.shell.dialog

    @property
    def controls(self):
        return self.app.top_controls

    def frame(self, elapsed=1 / 60):
        self.app.frame(self.surface, pygame.event.get(), elapsed)
        if self.waits_for_disk:
            self.recovery.wait()

    def run_for(self, seconds):
        for _ in range(round(seconds * 10)):
            self.frame(0.1)

    def finish_work(self, hurried=False):
        """In a hurry, a task that is at all long fails instead."""
        self.frame(0.05)
        for _ in range(2 if hurried else 1000):
            if not any(worker.task for worker in self.workers):
                break
            for worker in self.workers:
                worker.work(_impatient() if hurried else keep_going)
            self.frame()
            self.frame(0)
        self.frame()

    def resize(self, size):
        self.surface = pygame.Surface(size, 0, 32)
        self.frame()

    def post(self, kind, **attributes):
        pygame.event.post(Event(kind, attributes))

    def key_event(self, kind, chord):
        *held, name = [chord] if len(chord) == 1 else chord.replace("++", "+=").split("+")
        scancode = 30 + (int(name) - 1) % 10 if name.isdigit() else 0
        key = pygame.key.key_code(_KEY_NAMES.get(name, name.lower()))
        modifiers = sum(_MODIFIERS[each] for each in held)
        typed = name if len(name) == 1 else ""
        self.post(kind, key=key, mod=modifiers, scancode=scancode, unicode=typed)

    def press(self, *chords):
        for chord in chords:
            self.key_event(pygame.KEYDOWN, chord)
            self.key_event(pygame.KEYUP, chord)
            self.frame()
        self.frame()

    def walk(self, moves):
        self.press(*(_ARROWS[move] for move in moves))

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.frame()

    def fill(self, name, text):
        self.click(name)
        self.press("Ctrl+A", "Backspace")
        self.type(text)

    def point_of(self, target):
        """A control by name, or a cell of the board."""
        if isinstance(target, str):
            return self.controls.painter.point(self.controls.spots[target].area.center)
        return self.app.context.board.view.centre(target)

    def move_pointer(self, point):
        moved = point[0] - self._pointer[0], point[1] - self._pointer[1]
        self._pointer = point
        self.post(pygame.MOUSEMOTION, pos=point, rel=moved, buttons=(0, 0, 0))

    def hover(self, target):
        self.move_pointer(self.point_of(target))
        self.frame()

    def button(self, kind, button=1):
        self.post(kind, pos=self._pointer, button=button)
        self.frame()

    def hold(self, target, button=1):
        self.hover(target)
        self.button(pygame.MOUSEBUTTONDOWN, button)

    def release(self, button=1):
        self.button(pygame.MOUSEBUTTONUP, button)

    def drag(self, first, *rest, button=1):
        self.hold(first, button)
        for target in rest:
            self.hover(target)
        self.release(button)
        self.frame()

    def click(self, target, button=1):
        self.drag(target, button=button)

    def wheel(self, down, across=0.0):
        self.post(pygame.MOUSEWHEEL, x=int(across), y=int(down), precise_x=across, precise_y=down)
        self.frame()

    def menu(self, title, command_id):
        self.menu_item(f"menu.{title}", command_id)

    def menu_item(self, button, command_id):
        self.click(button)
        self.click(command_id)

    def text(self):
        """All the words that one frame draws."""
        from editor.drawing.painter import Painter

        said, original = [], Painter.text

        def listen(painter, text, *arguments, **options):
            said.append(text)
            return original(painter, text, *arguments, **options)

        self.app.controls.forget_regions()
        Painter.text = listen
        try:
            self.frame(0)
        finally:
            Painter.text = original
        return " ".join(filter(None, said))
