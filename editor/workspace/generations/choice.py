"""What the Generations mode shows. Other modes and lessons can set it up."""

from dataclasses import dataclass

from editor.workspace.generations.lineage import Lineage
from editor.workspace.generations.live_evolution import EvolutionCue


@dataclass(slots=True)
class GenerationsChoice:
    lineage: Lineage | None = None
    """The run or the evolution on screen."""
    cued_evolution: EvolutionCue | None = None
    """An evolution that the mode is to start playing. The mode clears this when it has."""
