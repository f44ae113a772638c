"""Holds what Generations shows, so that an opened folder or a lesson can set it."""

from pathlib import Path

from editor.features.generations.followed_run import FollowedRun
from editor.features.generations.lineage import Lineage
from editor.features.generations.live_evolution import EvolutionCue
from editor.features.generations.run_folders import is_run
from editor.ui.common.context import Context
from editor.ui.common.plugin import Plugin


class Generations(Plugin):
    def __init__(self, context: Context) -> None:
        self._shell = context.shell
        self.lineage: Lineage | None = None
        """The mode shows this run or evolution."""
        self.cued_evolution: EvolutionCue | None = None
        """The mode starts playing this evolution, and then clears the field."""

    def offers(self, mode: str) -> bool:
        return mode != "generations" or self.lineage is not None

    def open(self, path: Path) -> bool:
        if not is_run(path):
            return False
        self.lineage = FollowedRun(path)
        self._shell.switch("generations")
        return True
