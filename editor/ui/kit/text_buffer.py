"""Holds text that is being edited, with its cursor and selection, apart from how it is shown."""

import re

_WORD = re.compile(r"\W*\w*")
_MOST_UNDO_STEPS = 200


class TextBuffer:
    def __init__(self, text: str) -> None:
        self.text = text
        self.cursor = self.anchor = len(text)
        """The selection lies between the two."""
        self._undo: list[tuple[str, int, int]] = []
        self._redo: list[tuple[str, int, int]] = []

    @property
    def span(self) -> tuple[int, int]:
        return min(self.cursor, self.anchor), max(self.cursor, self.anchor)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def move(self, index: int, selecting: bool = False) -> None:
        self.cursor = max(0, min(len(self.text), index))
        if not selecting:
            self.anchor = self.cursor

    def select(self, start: int, end: int) -> None:
        self.move(start)
        self.move(end, selecting=True)

    def select_word(self) -> None:
        start = end = self.cursor
        while start > 0 and self.text[start - 1].isalnum():
            start -= 1
        while end < len(self.text) and self.text[end].isalnum():
            end += 1
        self.select(start, end)

    def word_before(self) -> int:
        word = _WORD.match(self.text[: self.cursor][::-1])
        assert word
        return self.cursor - word.end()

    def word_after(self) -> int:
        word = _WORD.match(self.text, self.cursor)
        assert word
        return word.end()

    def insert(self, text: str) -> None:
        """Replaces the selection with the text."""
        start, end = self.span
        if not text and start == end:
            return
        self._undo = [*self._undo[-_MOST_UNDO_STEPS:], (self.text, self.anchor, self.cursor)]
        self._redo = []
        self.text = self.text[:start] + text + self.text[end:]
        self.move(start + len(text))

    def delete_to(self, index: int) -> None:
        """Deletes the selection if there is one, and otherwise from the cursor to this index."""
        if self.cursor == self.anchor:
            self.move(index, selecting=True)
        self.insert("")

    def undo(self) -> None:
        self._restore(self._undo, self._redo)

    def redo(self) -> None:
        self._restore(self._redo, self._undo)

    def _restore(
        self, source: list[tuple[str, int, int]], other: list[tuple[str, int, int]]
    ) -> None:
        if source:
            other.append((self.text, self.anchor, self.cursor))
            self.text, self.anchor, self.cursor = source.pop()
