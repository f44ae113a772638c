"""Notices when another program changes the file of the pack that the gallery shows."""

from collections.abc import Iterator

from editor.game.errors import InputError
from editor.workspace.editing.watcher import file_stamp
from editor.workspace.gallery.gallery import Gallery


class PackWatcher:
    def __init__(self, gallery: Gallery) -> None:
        self._gallery = gallery
        self._stamp: object = None

    def check(self) -> Iterator[str]:
        """Reloads the pack if its file has changed, and yields what to tell the user."""
        if not (file := self._gallery.packing.file):
            return
        before, self._stamp = self._stamp, (file.path, file_stamp(file.path))
        try:
            if before != self._stamp and self._gallery.read_again(file.path, by_others=True):
                yield f"Another program has changed {file.path.name}, and the gallery follows it."
        except InputError as error:
            yield f"The file of {file.path.name} can't be read: {error}. Save to keep the pack."
