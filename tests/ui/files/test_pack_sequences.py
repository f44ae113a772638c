"""Random edits, saves, outside changes and crashes, against a plain model of a pack's tab."""

import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from editor.formats import files
from editor.game.tiles import Tile
from editor.workspace.editing.session import last_session
from editor.workspace.storage.folders import recovery_folder
from tests.ui.files.packs import LEVELS, PATH, drop, listed, stored, write


class Trial:
    def __init__(self, start, chance):
        self.start, self.chance, self.made = start, chance, 0
        write(*"ABC")
        drop(app := start(), PATH)
        self.app, self.on_disk = app, stored()
        self.history, self.at = [stored()], 0
        self.last_read, self.is_behind, self.is_recovered = stored(), False, False

    @property
    def levels(self):
        return list(self.history[self.at])

    @property
    def is_unsaved(self):
        return self.levels != self.last_read or self.is_behind or self.is_recovered

    def expect(self, levels):
        if levels != self.levels:
            self.at += 1
            self.history[self.at :] = [levels]

    def new_level(self):
        self.made += 1
        return replace(self.chance.choice(list(LEVELS.values())), name=f"New {self.made}")

    def pick(self):
        self.app.session.pack.go_to(index := self.chance.randrange(len(self.levels)))
        return self.levels, index

    def paint(self):
        levels, index = self.pick()
        tiles = {(self.chance.randint(1, 3), 0): self.chance.choice([Tile.SOLID, Tile.EMPTY])}
        levels[index] = replace(levels[index], grid=levels[index].grid.painted(tiles))
        self.app.document.commit(levels[index], "paint")
        self.expect(levels)

    def add(self):
        levels, index = self.pick()
        files.save(level := self.new_level(), Path("new.json"))
        drop(self.app, "new.json")
        self.expect([*levels[: index + 1], level, *levels[index + 1 :]])

    def delete(self):
        levels, index = self.pick()
        self.app.press("Ctrl+Delete")
        self.expect(levels[:index] + levels[index + 1 :] or levels)

    def move(self):
        levels, index = self.pick()
        self.app.press("Ctrl+Down")
        levels.insert(index + 1, levels.pop(index))
        self.expect(levels)

    def undo(self):
        self.app.press("Ctrl+Z")
        self.at = max(0, self.at - 1)

    def redo(self):
        self.app.press("Ctrl+Y")
        self.at = min(len(self.history) - 1, self.at + 1)

    def save(self):
        self.app.press("Ctrl+S")
        assert bool(self.app.dialog) == self.is_behind
        if self.is_behind and self.chance.random() < 0.5:
            self.app.click("Cancel")
            return
        if self.is_behind:
            self.app.click("Overwrite")
        self.on_disk = self.levels
        self.caught_up()

    def caught_up(self):
        self.expect(self.on_disk)
        self.last_read, self.is_behind, self.is_recovered = self.on_disk, False, False

    def change_outside(self):
        kept = self.chance.sample(self.on_disk, self.chance.randint(0, len(self.on_disk)))
        self.on_disk = [*kept, self.new_level()]
        write(*self.on_disk)
        self.app.frame(1.1)
        if self.is_unsaved:
            self.is_behind = True
        else:
            self.caught_up()

    def reload(self):
        self.app.app.commands["file.reload"].run()
        self.caught_up()

    def crash(self):
        """Copies the recovery file as it stands, with no word to the editor that wrote it."""
        self.app.frame(1)
        for path in list(recovery_folder().glob("*.json")):
            shutil.move(path, path.with_name("crashed.json"))
        self.app = self.start(last_session(self.app.settings).document)
        assert bool(self.app.dialog) == self.is_unsaved
        if self.is_unsaved:
            self.app.click("Restore")
            self.is_recovered = True
        self.history, self.at = [self.levels], 0
        assert sum(tab.source == PATH.resolve() for tab in self.app.session.tabs) == 1


@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_loses_work_or_overwrites_unasked(start, seed):
    trial = Trial(start, chance := Random(seed))
    weights = {"paint": 4, "add": 2, "delete": 2, "move": 2, "undo": 4, "redo": 2, "save": 3}
    weights |= {"change_outside": 2, "reload": 1, "crash": 1}
    for act in chance.choices(list(weights), list(weights.values()), k=70):
        getattr(trial, act)()
        assert (listed(trial.app), stored()) == (trial.levels, trial.on_disk), act
        assert trial.app.session.tab.modified == trial.is_unsaved, act
    assert files.load(PATH).pack.foreign == '{"week": 3}'
