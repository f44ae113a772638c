"""Wraps the system's clipboard, which refuses some text and is missing on some systems."""

import contextlib

import pygame


class Clipboard:
    def __init__(self) -> None:
        self._copied = ""
        self._on_system = ""
        """The system held this after the last copy. While it still does, `_copied` is newest."""

    def put(self, text: str) -> None:
        with contextlib.suppress(pygame.error, ValueError):  # It refuses NUL and surrogates.
            pygame.scrap.put_text(text)
        self._copied, self._on_system = text, self._system_text()

    def get(self) -> str:
        text = self._system_text()
        return self._copied if text in ("", self._on_system) else text

    @staticmethod
    def _system_text() -> str:
        try:
            return pygame.scrap.get_text()
        except (pygame.error, ValueError):
            return ""


clipboard = Clipboard()
