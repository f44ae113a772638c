"""Shows the generations of a benchmark experiment's run, or of a live evolution."""

from editor.feature_table import Feature

FEATURE = Feature(
    modes={"generations": "ui.screen:GenerationsScreen"},
    menus={"Research": "- level.evolve file.run"},
    extends={"window": "ui.plugin:Generations"},
)
