"""Holds what Generations mode shows, so that other modes and lessons can set it."""

from dataclasses import dataclass

from editor.workspace.generations.lineage import Lineage
from editor.workspace.generations.live_evolution import EvolutionCue


@dataclass(slots=True)
class GenerationsChoice:
    lineage: Lineage | None = None
    """The mode shows this run or evolution."""
    cued_evolution: EvolutionCue | None = None
    """The mode starts playing this evolution, and then clears the field."""
